/* The parts of a tick. */
#pragma once

#include "models/arena/sim/match/match.h"

/** Brings the player in @seat to life at a spawn. */
void pf_match_spawn(PfArenaMatch *match, PfArenaSeat *seat);

/** Comes before anyone perceives or shoots. */
void pf_match_survey(PfArenaMatch *match);

void pf_match_perceive(const PfArenaMatch *match, PfArenaSeat *seat, PfArenaPercept *percept);

/* These two only note blows, which pf_match_settle_blows then turns into wounds and deaths. */
void pf_match_use_weapon(PfArenaMatch *match, PfArenaSeat *seat);
void pf_match_fly_missiles(PfArenaMatch *match);
void pf_match_settle_blows(PfArenaMatch *match, PfArenaSeat *seat);

void pf_match_collect(PfArenaMatch *match, PfArenaSeat *seat);

/** Gives @weapon, with @packs of its ammunition. */
void pf_fighter_arm(PfArenaFighter *fighter, const PfArenaSettings *settings, int weapon,
                    float packs);
