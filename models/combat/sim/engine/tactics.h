/* A unit's decision: whom it is after, and the first of its rules that applies. */
#pragma once

#include "models/combat/sim/engine/conditions.h"
#include "models/combat/sim/engine/statuses.h"

/** For all but the plainest cases, which pf_choose_target keeps to itself. */
PfCombatUnit *pf_select_target(PfCombatFight *fight, PfCombatUnit *unit);

/** Some enemy must stand. */
G_ALWAYS_INLINE static inline PfCombatUnit *pf_choose_target(PfCombatFight *fight,
                                                             PfCombatUnit *unit)
{
    if (G_UNLIKELY(unit->is.n_forcings != 0)) {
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

/** Whom @skill suits now, wherever that one stands; or NULL. */
PfCombatUnit *pf_natural_target(PfCombatFight *fight, PfCombatUnit *unit,
                                const PfCombatSkill *skill);

/** Likewise, but only if it is in range and in sight. */
PfCombatUnit *pf_new_target(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill);

/** A unit's way down its rules. */
typedef struct {
    uint64_t rules;  /* Still to be tried. */
    uint64_t rolled; /* The group that @roll was drawn for. */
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
    way->roll -= rule->chance.value;
    return way->roll < 0 && before >= 0;
}

static inline bool pf_may_apply(const PfCombatUnit *unit, const PfCombatRule *rule)
{
    if (rule->asks_first == PF_ASKS_HP_BELOW)
        return pf_hp_share(unit) < rule->hp_below;
    return rule->asks_first != PF_ASKS_STATUS || unit->is.statuses != NULL;
}

/** Passes over the rules that fail at a glance, as most do, and returns the next; or NULL. */
G_ALWAYS_INLINE static inline const PfCombatRule *
pf_next_rule(PfCombatFight *fight, const PfCombatUnit *unit, PfCombatRuleScan *way)
{
    while (way->rules != 0) {
        const PfCombatRule *rule = unit->stats.rules + (uint32_t)__builtin_ctzll(way->rules);
        way->rules &= way->rules - 1;
        if (rule->roll != 0 ? pf_wins_roll(fight, way, rule) : pf_may_apply(unit, rule))
            return rule;
    }
    return NULL;
}

/** Goes on from @rule, using instant skills on the way. It waits if they ended its fight. */
PfCombatDecision pf_follow_rules(PfCombatFight *fight, PfCombatUnit *unit, PfCombatUnit *target,
                                 const PfCombatRule *rule, PfCombatRuleScan *way);

G_ALWAYS_INLINE static inline PfCombatDecision pf_decide(PfCombatFight *fight, PfCombatUnit *unit)
{
    PfCombatUnit *target = pf_choose_target(fight, unit);
    const PfCombatBehaviour *behaviour = unit->stats.behaviour;
    PfCombatRuleScan way = {.rules = fight->now < unit->is.ready_at ? behaviour->cooling_rules
                                                                    : behaviour->rules};
    if (way.rules == 0)
        return (PfCombatDecision){NULL, target};
    const PfCombatRule *rule = pf_next_rule(fight, unit, &way);
    if (rule == NULL)
        return (PfCombatDecision){NULL, target};
    PfCombatRuleScan rest = way; /* So that the loop above can keep its own in registers. */
    return pf_follow_rules(fight, unit, target, rule, &rest);
}

/** The skill of a decision whose rule is to use one. */
static inline const PfCombatSkill *
pf_decided_skill(const PfCombatFight *fight, const PfCombatUnit *unit, PfCombatDecision decision)
{
    const PfCombatRule *rule = decision.rule;
    return &fight->tables
                ->skills[decision.target == unit && rule->self_skill != 0 ? rule->self_skill
                                                                          : rule->skill];
}

/** Whether @skill is off cooldown, affordable and not forbidden. */
bool pf_can_use(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                PfCombatUnit *target);

/** Whether it is also worth deciding on now: not in force already, and in range if it is instant.
 */
bool pf_can_choose(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                   PfCombatUnit *target);

/** Whether @target is in range and in sight. */
bool pf_reaches(const PfCombatFight *fight, const PfCombatUnit *unit, const PfCombatSkill *skill,
                const PfCombatUnit *target);

/** Starts the skill's cooldown, spends what it costs and fires the user's triggers. */
void pf_pay_for_skill(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                      const PfCombatSkill *skill, PfCombatUnit *target);

/** Likewise for a basic attack in a game with rich damage. Returns whether it goes ahead. */
bool pf_pay_for_attack(PfCombatFight *fight, PfCombatUnit *unit, PfCombatUnit *target);

/** Uses an instant skill. Returns whether the unit can still go on deciding. */
bool pf_use_at_once(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                    PfCombatUnit *target);

PfCombatTime pf_wait_of(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatRule *rule);
