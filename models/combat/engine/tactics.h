/* A unit's decision: whom it is after, and the first of its rules that applies. */
#pragma once

#include "models/combat/engine/senses.h"
#include "models/combat/engine/statuses.h"

typedef struct {
    const PfRule *rule; /* NULL for a basic attack on the unit's target. */
    PfUnit *target;
} PfDecision;

/** For all but the plainest case, which pf_choose_target keeps to itself. */
PfUnit *pf_select_target(PfFight *fight, PfUnit *unit);

static inline PfUnit *pf_choose_target(PfFight *fight, PfUnit *unit)
{
    if (unit->is.n_forcings > 0) {
        PfUnit *forced = pf_forced_target(fight, unit);
        if (forced != NULL)
            return forced;
        unit->is.n_forcings = 0;
    }
    if (unit->behaviour->targets_nearest)
        return pf_nearest_enemy(fight, unit);
    if (unit->is.kept != NULL && unit->is.kept->alive)
        return unit->is.kept;
    return pf_select_target(fight, unit);
}

/** Goes down @rules, using instant skills on the way. Has no target if they ended its fight. */
PfDecision pf_follow_rules(PfFight *fight, PfUnit *unit, PfUnit *target, uint32_t rules);

static inline PfDecision pf_decide(PfFight *fight, PfUnit *unit)
{
    PfUnit *target = pf_choose_target(fight, unit);
    const uint32_t rules =
        fight->now < unit->is.ready_at ? unit->behaviour->cooling_rules : unit->behaviour->rules;
    return rules == 0 ? (PfDecision){NULL, target} : pf_follow_rules(fight, unit, target, rules);
}

static inline bool pf_uses_self_skill(const PfUnit *unit, PfDecision decision)
{
    return decision.target == unit && decision.rule->self_skill != 0;
}

/** The skill of a decision whose rule is to use one. */
static inline const PfSkill *pf_decided_skill(const PfFight *fight, const PfUnit *unit,
                                              PfDecision decision)
{
    const PfRule *rule = decision.rule;
    return &fight->tables
                .skills[pf_uses_self_skill(unit, decision) ? rule->self_skill : rule->skill];
}

/** Starts that skill's cooldown, and spends its mana. */
void pf_pay_for_skill(PfFight *fight, PfUnit *unit, PfDecision decision);
