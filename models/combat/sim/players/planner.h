/*
 * Looks ahead: plays a few choices out on copies of the fight, with everyone following a routine
 * from there on. It leaves its routine only for a choice that has clearly done better.
 */
#pragma once

#include "models/combat/sim/players/greedy.h"

enum { PF_HABITS = 6, PF_BY_HABIT = -1, PF_GREEDILY = -2 };

/** What a unit found best when it last weighed its options. */
typedef struct {
    int32_t count;
    PfCombatChoice choices[PF_HABITS];
} PfCombatHabits;

typedef struct {
    PfCombatOutlook *outlook;
    PfCombatOutlook *trial; /* For greedy choices within what it tries. */
    bool has_routine[2];    /* By side. Clear them before each fight. */
    int32_t routines[2];    /* One of the game's scripts, or PF_BY_HABIT. */
    PfCombatHabits habits[PF_COMBAT_MAX_UNITS];
} PfCombatPlanner;

/** Answers the unit that asks. */
void pf_plan(PfCombatPlanner *planner);
