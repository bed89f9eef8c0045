/* A unit's decision: whom it is after, and the first of its rules that applies. */
#pragma once

#include "models/combat/sim/engine/senses.h"
#include "models/combat/sim/engine/statuses.h"

typedef struct {
    const PfCombatRule *rule; /* NULL for a basic attack on the unit's target. */
    PfCombatUnit *target;
} PfCombatDecision;

/** For all but the plainest cases, which pf_choose_target keeps to itself. */
PfCombatUnit *pf_select_target(PfCombatFight *fight, PfCombatUnit *unit);

G_ALWAYS_INLINE static inline PfCombatUnit *pf_choose_target(PfCombatFight *fight,
                                                             PfCombatUnit *unit)
{
    if (unit->is.n_forcings > 0) {
        PfCombatUnit *forced = pf_forced_target(fight, unit);
        if (forced != NULL)
            return forced;
        unit->is.n_forcings = 0;
    }
    if (unit->stats.behaviour->aim == PF_AIM_NEAREST)
        return pf_nearest_enemy(fight, unit);
    if (unit->stats.behaviour->aim == PF_AIM_RANDOM)
        return unit->enemies
            ->alive[pf_random_below(&fight->random, (uint32_t)unit->enemies->n_alive)];
    if (unit->is.kept != NULL && unit->is.kept->alive)
        return unit->is.kept;
    return pf_select_target(fight, unit);
}

/** A unit's way down its rules. */
typedef struct {
    uint32_t rules;  /* Still to be tried. */
    uint32_t rolled; /* The group that @roll was drawn for. */
    double roll;     /* What its rules so far have left of the draw. */
} PfCombatRuleScan;

static inline bool pf_wins_roll(PfCombatFight *fight, PfCombatRuleScan *way,
                                const PfCombatRule *rule)
{
    if (rule->roll != way->rolled) {
        const double roll = pf_random_unit(&fight->random);
        if (roll >= rule->losing_roll) {
            way->rules &= ~rule->roll;
            return false;
        }
        way->roll = roll;
        way->rolled = rule->roll;
    }
    const double before = way->roll;
    way->roll -= rule->chance;
    return way->roll < 0 && before >= 0;
}

static inline bool pf_may_apply(const PfCombatFight *fight, const PfCombatUnit *unit,
                                const PfCombatRule *rule)
{
    if (rule->asks_first == PF_ASKS_HP_BELOW)
        return pf_hp_share(unit) < fight->tables.tests[rule->tests.first].number;
    return rule->asks_first != PF_ASKS_STATUS || unit->is.n_statuses > 0;
}

/** Passes over the rules that fail at a glance, as most do, and returns the next; or NULL. */
G_ALWAYS_INLINE static inline const PfCombatRule *
pf_next_rule(PfCombatFight *fight, const PfCombatUnit *unit, PfCombatRuleScan *way)
{
    while (way->rules != 0) {
        const PfCombatRule *rule = unit->stats.rules + (uint32_t)__builtin_ctz(way->rules);
        way->rules &= way->rules - 1;
        if (rule->roll != 0 ? pf_wins_roll(fight, way, rule) : pf_may_apply(fight, unit, rule))
            return rule;
    }
    return NULL;
}

/** Goes on from @rule, using instant skills on the way. It waits if they ended its fight. */
PfCombatDecision pf_follow_rules(PfCombatDecider view, const PfCombatRule *rule,
                                 PfCombatRuleScan way);

G_ALWAYS_INLINE static inline PfCombatDecision pf_decide(PfCombatFight *fight, PfCombatUnit *unit)
{
    PfCombatUnit *target = pf_choose_target(fight, unit);
    const PfCombatBehaviour *behaviour = unit->stats.behaviour;
    PfCombatRuleScan way = {.rules = fight->now < unit->is.ready_at ? behaviour->cooling_rules
                                                                    : behaviour->rules};
    if (way.rules == 0)
        return (PfCombatDecision){NULL, target};
    const PfCombatRule *rule = pf_next_rule(fight, unit, &way);
    return rule == NULL ? (PfCombatDecision){NULL, target}
                        : pf_follow_rules((PfCombatDecider){fight, unit, target}, rule, way);
}

static inline bool pf_uses_self_skill(const PfCombatUnit *unit, PfCombatDecision decision)
{
    return decision.target == unit && decision.rule->self_skill != 0;
}

/** The skill of a decision whose rule is to use one. */
static inline const PfCombatSkill *
pf_decided_skill(const PfCombatFight *fight, const PfCombatUnit *unit, PfCombatDecision decision)
{
    const PfCombatRule *rule = decision.rule;
    return &fight->tables
                .skills[pf_uses_self_skill(unit, decision) ? rule->self_skill : rule->skill];
}

/** Starts that skill's cooldown, and spends its mana. */
void pf_pay_for_skill(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision);
