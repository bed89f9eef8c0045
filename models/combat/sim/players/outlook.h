/* Trying things on a copy of a fight, and judging how they came out. */
#pragma once

#include "models/combat/sim/engine/snapshot.h"
#include "models/combat/sim/players/choices.h"

/** What a player looks ahead from. Its dice follow from what it can see, never from the fight's. */
typedef struct {
    PfCombatFight *fight;
    PfCombatSnapshot *present;
    PfTrace *trace;
    PfCombatTally *tally;
    uint64_t seed;
} PfCombatOutlook;

/** Until pf_outlook_close, nothing that happens is told or counted. */
void pf_outlook_open(PfCombatOutlook *outlook);
void pf_outlook_close(PfCombatOutlook *outlook);

/** Goes back to the present. */
static inline void pf_outlook_rewind(const PfCombatOutlook *outlook)
{
    pf_combat_snapshot_restore(outlook->present, outlook->fight);
}

/** Gives the fight the dice of one @sample at one @moment, so that rival choices have equal luck.
 */
static inline void pf_outlook_roll(const PfCombatOutlook *outlook, int32_t sample, uint64_t moment)
{
    const uint64_t key = pf_hash_pair(outlook->seed + (uint64_t)sample, moment);
    outlook->fight->random = (PfRandom){{key, key * 0x9e3779b97f4a7c15 | 1}};
}

/** How well @side stands against the other, from -1 to 1. */
double pf_standing(const PfCombatFight *fight, const PfCombatSide *side);
