/* Keeps a match's measures as it is played, and tells a replay what happens. */
#pragma once

#include "models/arena/sim/match/match.h"
#include "models/arena/sim/record/measures.h"

/** Counts go straight into the run's values. These are what the ratios need besides. */
typedef struct {
    int landed, hits;
    int first_spawn;
    int transitions[PF_BOT_DEAD][PF_BOT_DEAD];
} PfArenaPlayerTally;

struct PfArenaRecorder {
    const PfArenaMeasures *measures;
    double *values[PF_AM_N_VALUED]; /* Times are in ticks until the match ends. */
    PfArenaPlayerTally players[PF_ARENA_MAX_PLAYERS];
    int presence[PF_WAYPOINT_MAX_SPOTS];
};

void pf_arena_record_begin(PfArenaMatch *match);
void pf_arena_record_tick(PfArenaMatch *match);
void pf_arena_record_spawn(PfArenaMatch *match, const PfArenaSeat *seat);
void pf_arena_record_change(PfArenaMatch *match, const PfArenaSeat *seat, PfArenaBotState before);
void pf_arena_record_shot(PfArenaMatch *match, const PfArenaSeat *seat);
void pf_arena_record_landing(PfArenaMatch *match, const PfArenaMissile *missile, bool has_hit);
void pf_arena_record_damage(PfArenaMatch *match, const PfArenaSeat *shooter,
                            const PfArenaSeat *victim, int weapon, float damage);
void pf_arena_record_death(PfArenaMatch *match, const PfArenaSeat *victim,
                           const PfArenaSeat *killer, const PfArenaBlow *blow);
void pf_arena_record_pickup(PfArenaMatch *match, const PfArenaSeat *seat, int pickup);

/** Turns the counts into the run's measures. */
void pf_arena_record_end(PfArenaMatch *match);
