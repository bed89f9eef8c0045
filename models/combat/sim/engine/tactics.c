#include "models/combat/sim/engine/tactics.h"

#include "models/combat/sim/engine/effects.h"
#include "models/combat/sim/engine/motion.h"
#include "models/combat/sim/engine/paths.h"

/** The first unit of the best tier, found without listing that tier. */
static PfCombatUnit *first_preferred(const PfCombatSelector *selector, const PfCombatSide *side)
{
    for (int32_t tier = 0; tier < selector->n_preferences; tier++)
        for (int32_t i = 0; i < side->n_alive; i++)
            if (side->alive[i]->stats.kind->tags & selector->preferences[tier])
                return side->alive[i];
    return side->alive[0];
}

G_NO_INLINE static PfCombatUnit *select_or_nearest(PfCombatFight *fight, PfCombatUnit *unit,
                                                   const PfCombatSelector *selector)
{
    PfCombatUnit *target = pf_select(&(PfCombatDecider){fight, unit, NULL}, selector);
    if (target == NULL)
        return pf_nearest_enemy(fight, unit);
    if (selector->keep)
        unit->is.kept = target;
    return target;
}

PfCombatUnit *pf_select_target(PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatSelector *selector = &fight->tables.selectors[unit->stats.behaviour->target];
    if (unit->stats.behaviour->aim != PF_AIM_PREFERRED)
        return select_or_nearest(fight, unit, selector);
    PfCombatUnit *target = first_preferred(selector, unit->enemies);
    if (selector->keep)
        unit->is.kept = target;
    return target;
}

static PfCombatTime *cooldown_of(const PfCombatFight *fight, PfCombatUnit *unit,
                                 PfCombatDecision decision)
{
    if (fight->tables.options.shared_cooldown)
        return &unit->is.ready_at;
    const PfCombatRule *rule = decision.rule;
    return &unit->reserves
                ->ready_at[pf_uses_self_skill(unit, decision) ? rule->self_timer : rule->timer];
}

void pf_pay_for_skill(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision)
{
    const PfCombatSkill *skill = pf_decided_skill(fight, unit, decision);
    if (pf_is_attack(fight, skill))
        return;
    PF_NARRATE(fight, "skill", unit, decision.target, 0,
               decision.target == unit ? "{actor} uses %s" : "{actor} uses %s on {target}",
               pf_skill_name(fight, skill));
    *cooldown_of(fight, unit, decision) = fight->now + skill->cooldown;
    if (skill->mana > 0)
        pf_add_mana(fight, unit, -skill->mana);
}

static bool can_use(const PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision)
{
    const PfCombatSkill *skill = pf_decided_skill(fight, unit, decision);
    const PfCombatUnit *target = decision.target;
    if (pf_is_attack(fight, skill))
        return true;
    if (fight->now < *cooldown_of(fight, unit, decision) ||
        (skill->mana > 0 && pf_mana(fight, unit) + 1e-9 < skill->mana))
        return false;
    if (skill->aim == PF_SCOPE_SELF)
        return !pf_has_status(fight, unit, (int32_t)(skill - fight->tables.skills));
    if (skill->needs_room &&
        !pf_has_room_around(fight, pf_cell_at(pf_position(target, fight->now))))
        return false;
    return !skill->instant || (target->is.hidden_until <= fight->now &&
                               pf_in_range(unit, target, pf_skill_range(unit, skill), fight->now));
}

/** Whom @rule would act on, or NULL if it does not apply now. */
static PfCombatUnit *try_rule(const PfCombatDecider *view, const PfCombatRule *rule)
{
    const PfCombatFight *fight = view->fight;
    if (rule->tests.count > 0 && !pf_passes(view, rule->tests, view->unit))
        return NULL;
    PfCombatUnit *target = rule->selector == PF_ON_TARGET ? view->target
                           : rule->selector == PF_ON_SELF
                               ? view->unit
                               : pf_select(view, &fight->tables.selectors[rule->selector]);
    if (target == NULL || rule->type == PF_RULE_WAIT)
        return target;
    if (rule->type == PF_RULE_MOVE)
        return pf_distance_square(fight, view->unit, target) > pf_square(rule->within) ? target
                                                                                       : NULL;
    return can_use(fight, view->unit, (PfCombatDecision){rule, target}) ? target : NULL;
}

/** Returns whether the unit still has a fight to go on with. */
static bool use_at_once(PfCombatDecider *view, PfCombatDecision decision)
{
    PfCombatFight *fight = view->fight;
    PfCombatUnit *unit = view->unit;
    pf_pay_for_skill(fight, unit, decision);
    if (decision.target == unit)
        pf_halt(fight, unit);
    pf_land_skill(fight, unit, pf_decided_skill(fight, unit, decision), decision.target);
    if (fight->end != PF_FIGHT_ON || !unit->alive || fight->now < unit->is.disabled_until)
        return false;
    if (!view->target->alive)
        view->target = pf_choose_target(fight, unit);
    return true;
}

PfCombatDecision pf_follow_rules(PfCombatDecider view, const PfCombatRule *rule,
                                 PfCombatRuleScan way)
{
    static const PfCombatRule stand_down = {.type = PF_RULE_WAIT, .wait = 1};
    for (; rule != NULL; rule = pf_next_rule(view.fight, view.unit, &way)) {
        const PfCombatDecision decision = {rule, try_rule(&view, rule)};
        if (decision.target == NULL)
            continue;
        if (rule->type != PF_RULE_USE ||
            !pf_decided_skill(view.fight, view.unit, decision)->instant)
            return decision;
        if (!use_at_once(&view, decision))
            return (PfCombatDecision){&stand_down, view.unit};
    }
    return (PfCombatDecision){NULL, view.target};
}
