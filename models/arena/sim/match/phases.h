/* The parts of a tick. */
#pragma once

#include "models/arena/sim/match/match.h"

/** Brings the player in @seat to life at a spawn. */
void pf_deathmatch_spawn(PfDeathmatch *match, PfSeat *seat);

void pf_deathmatch_perceive(const PfDeathmatch *match, PfSeat *seat, PfPercept *percept);

/* These two only note blows, which pf_deathmatch_settle_blows then turns into wounds and deaths. */
void pf_deathmatch_use_weapon(PfDeathmatch *match, PfSeat *seat);
void pf_deathmatch_fly_missiles(PfDeathmatch *match);
void pf_deathmatch_settle_blows(PfDeathmatch *match, PfSeat *seat);

void pf_deathmatch_collect(PfDeathmatch *match, PfSeat *seat);

/** Gives @weapon, with @packs of its ammunition. */
void pf_fighter_arm(PfFighter *fighter, const PfArenaSettings *settings, int weapon, float packs);
