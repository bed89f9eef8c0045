/* The measures that say why: by skill, by status and by monster. */
#pragma once

#include "models/combat/sim/battle.h"
#include "models/combat/sim/sides.h"

void pf_breakdown_declare(const PfCombatGame *game, PfSetup *setup);

/** One thread's part. */
typedef struct {
    PfCombatBattle *battle;
    PfCombatTally tally;
    size_t n_values;
    bool *is_absent; /* By value: nobody on that side has the skill, or the monster is not there. */
    PfCombatBattleSize size;
} PfCombatBreakdown;

void pf_breakdown_init(PfCombatBreakdown *breakdown, const PfCombatGame *game,
                       PfCombatBattle *battle);
void pf_breakdown_clear(PfCombatBreakdown *breakdown);

/** Comes after the battle's own bind. */
void pf_breakdown_bind(PfCombatBreakdown *breakdown);

/* @values and @bounds start at the first of these measures. */
void pf_breakdown_begin(PfCombatBreakdown *breakdown, double *values);
void pf_breakdown_end(const PfCombatBreakdown *breakdown, double *values);
void pf_breakdown_bounds(const PfCombatBreakdown *breakdown, PfBounds *bounds);
