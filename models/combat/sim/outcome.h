/* How a fight came out. */
#pragma once

#include "models/combat/sim/engine/fight.h"

typedef struct {
    bool fought, has_fallen;
    int32_t start_hp;
    int32_t hp, max_hp; /* At the end; max_hp is 0 for the dead. */
    int64_t damage_dealt, damage_taken;
} PfCombatHeroOutcome;

/** Of a fight, or of a whole day. In a match it is the team's, and has no heroes. */
typedef struct {
    bool won, wiped, timed_out;
    int32_t fights_won;
    double duration;      /* In seconds, or rounds begun. */
    double difficulty;    /* The lasting harm: each hero adds 0 to 1. A team has its mean. */
    double hp_lost;       /* Likewise for HP, which may heal. */
    double enemy_hp_left; /* As a share of all that the monsters of the last fight had. */
    PfCombatHeroOutcome heroes[PF_COMBAT_MAX_HEROES];
} PfCombatOutcome;

/** Adds a fight that has ended to @outcome. Those who are down when their side is wiped out die. */
void pf_judge(const PfCombatFight *fight, PfCombatOutcome *outcome);
