/* Keeps a match's measures as it is played, and tells a replay what happens. */
#pragma once

#include "models/arena/sim/match/match.h"
#include "models/arena/sim/record/measures.h"

/** Counts go straight into the run's values. These are what the ratios need besides. */
typedef struct {
    int landed, hits;
    int first_spawn;
    int transitions[PF_BOT_DEAD][PF_BOT_DEAD];
} PfPlayerTally;

struct PfScorecard {
    const PfArenaMeasures *measures;
    double *values[PF_AM_N_VALUED]; /* Times are in ticks until the match ends. */
    PfPlayerTally players[PF_ARENA_MAX_PLAYERS];
    int presence[PF_ATLAS_MAX_SPOTS];
};

void pf_score_begin(PfDeathmatch *match);
void pf_score_tick(PfDeathmatch *match);
void pf_score_spawn(PfDeathmatch *match, const PfSeat *seat);
void pf_score_change(PfDeathmatch *match, const PfSeat *seat, PfBotState before);
void pf_score_shot(PfDeathmatch *match, const PfSeat *seat);
void pf_score_landing(PfDeathmatch *match, const PfMissile *missile, bool has_hit);
void pf_score_damage(PfDeathmatch *match, const PfSeat *shooter, const PfSeat *victim, int weapon,
                     float damage);
void pf_score_death(PfDeathmatch *match, const PfSeat *victim, const PfSeat *killer,
                    const PfBlow *blow);
void pf_score_pickup(PfDeathmatch *match, const PfSeat *seat, int pickup);

/** Turns the counts into the run's measures. */
void pf_score_end(PfDeathmatch *match);
