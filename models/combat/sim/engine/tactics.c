#include "models/combat/sim/engine/tactics.h"

#include "models/combat/sim/engine/blows.h"
#include "models/combat/sim/engine/effects.h"
#include "models/combat/sim/engine/motion.h"
#include "models/combat/sim/engine/paths.h"
#include "models/combat/sim/engine/resources.h"
#include "models/combat/sim/engine/triggers.h"

/** The first unit of the best tier, found without listing that tier. */
static PfCombatUnit *first_preferred(const PfCombatSelector *selector, const PfCombatSide *side)
{
    for (int32_t tier = 0; tier < selector->n_preferences; tier++)
        for (int32_t i = 0; i < side->n_alive; i++)
            if (side->alive[i]->stats.profile->tags & selector->preferences[tier])
                return side->alive[i];
    return side->alive[0];
}

G_NO_INLINE static PfCombatUnit *select_or_nearest(PfCombatFight *fight, PfCombatUnit *unit,
                                                   const PfCombatSelector *selector)
{
    PfCombatUnit *target = pf_select(&(PfCombatDecider){fight, unit, NULL, NULL}, selector);
    if (target == NULL)
        return pf_nearest_enemy(fight, unit);
    if (selector->keep)
        unit->is.kept = target;
    if (target->allies == unit->allies)
        target->is.tended = true;
    return target;
}

PfCombatUnit *pf_select_target(PfCombatFight *fight, PfCombatUnit *unit)
{
    if (unit->stats.behaviour->aim == PF_AIM_LOWEST_HP)
        return pf_with_lowest_hp(unit->enemies->alive, unit->enemies->n_alive);
    const PfCombatSelector *selector = &fight->tables->selectors[unit->stats.behaviour->target];
    if (unit->stats.behaviour->aim != PF_AIM_PREFERRED)
        return select_or_nearest(fight, unit, selector);
    PfCombatUnit *target = first_preferred(selector, unit->enemies);
    if (selector->keep)
        unit->is.kept = target;
    return target;
}

PfCombatUnit *pf_natural_target(PfCombatFight *fight, PfCombatUnit *unit,
                                const PfCombatSkill *skill)
{
    const int32_t selector = fight->tables->rules[skill->rule].selector;
    if (selector == PF_AT_SELF)
        return unit;
    if (selector == PF_AT_TARGET)
        return unit->enemies->n_alive > 0 ? pf_choose_target(fight, unit) : NULL;
    return pf_select(&(PfCombatDecider){fight, unit, NULL, skill},
                     &fight->tables->selectors[selector]);
}

bool pf_reaches(const PfCombatFight *fight, const PfCombatUnit *unit, const PfCombatSkill *skill,
                const PfCombatUnit *target)
{
    return target == unit || (target->is.hidden_until <= fight->now &&
                              pf_in_range(unit, target, pf_skill_reach(unit, skill), fight->now));
}

PfCombatUnit *pf_new_target(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill)
{
    PfCombatUnit *target = pf_natural_target(fight, unit, skill);
    if (target != NULL && skill->aim == PF_SCOPE_ENEMIES &&
        !pf_reaches(fight, unit, skill, target) && target->allies != unit->allies)
        target = pf_nearest_enemy(fight, unit);
    return target != NULL && pf_reaches(fight, unit, skill, target) ? target : NULL;
}

static inline double *own_cooldown(const PfCombatFight *fight, const PfCombatUnit *unit,
                                   const PfCombatSkill *skill)
{
    return &unit->supplies[fight->tables->n_resources +
                           unit->stats.profile->cooldowns[skill->index]];
}

static inline bool can_use(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                           PfCombatUnit *target)
{
    if (fight->tables->options.shared_cooldown
            ? fight->now < unit->is.ready_at && !pf_is_attack(fight, skill)
            : skill->has_cooldown && fight->now < *own_cooldown(fight, unit, skill))
        return false;
    if (G_UNLIKELY(unit->stats.flags & (PF_FORBIDS_SKILLS | PF_FORBIDS_SOME)) &&
        pf_is_forbidden(fight, unit, skill))
        return false;
    return !skill->has_conditions || pf_can_afford(fight, unit, skill, target);
}

bool pf_can_use(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                PfCombatUnit *target)
{
    return can_use(fight, unit, skill, target);
}

static inline bool suits(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                         PfCombatUnit *target)
{
    if (skill->aim == PF_SCOPE_SELF)
        return unit->is.statuses == NULL || pf_stacks_of(fight, unit, -skill->index) == 0 ||
               skill->adds_stacks;
    if (skill->needs_room &&
        !pf_has_room_around(fight, pf_cell_at(pf_position(target, fight->now))))
        return false;
    return !skill->instant || pf_reaches(fight, unit, skill, target);
}

static inline bool can_choose(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                              PfCombatUnit *target)
{
    return can_use(fight, unit, skill, target) && suits(fight, unit, skill, target);
}

bool pf_can_choose(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                   PfCombatUnit *target)
{
    return can_choose(fight, unit, skill, target);
}

G_NO_INLINE static void pay_richly(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                                   const PfCombatSkill *skill, PfCombatUnit *target)
{
    if (skill->has_conditions)
        pf_pay_costs(fight, unit, skill, target);
    if (fight->tally != NULL)
        fight->tally->uses[pf_tally_place(fight, unit, skill)]++;
    if (!(unit->stats.flags & 1 << PF_ON_USE))
        return;
    PfCombatContext context;
    pf_context_init(&context, fight, cause, unit, target);
    context.blow.skill = skill;
    context.blow.is_reaction = cause != NULL && pf_is_triggered(cause);
    if (pf_enter_chain(&context, pf_skill_name(fight, skill), -1))
        pf_trigger(fight, &context, PF_ON_USE, unit, target, 0);
}

void pf_pay_for_skill(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                      const PfCombatSkill *skill, PfCombatUnit *target)
{
    if (!pf_is_attack(fight, skill)) {
        PF_NARRATE(fight, "skill", unit, target, 0,
                   target == unit || skill->hits_all ? "{actor} uses %s"
                                                     : "{actor} uses %s on {target}",
                   pf_skill_name(fight, skill));
        PfCombatTime ready = pf_counting_from(fight) + skill->cooldown.time;
        if (G_UNLIKELY(skill->cooldown.formula != 0))
            ready +=
                pf_time_of(pf_formula_between(fight, skill->cooldown.formula, unit, target, skill));
        if (fight->tables->options.shared_cooldown)
            unit->is.ready_at = ready;
        else if (skill->has_cooldown)
            *own_cooldown(fight, unit, skill) = ready;
    }
    if (skill->has_conditions || fight->tally != NULL || (unit->stats.flags & 1 << PF_ON_USE))
        pay_richly(fight, cause, unit, skill, target);
}

bool pf_pay_for_attack(PfCombatFight *fight, PfCombatUnit *unit, PfCombatUnit *target)
{
    if (!can_use(fight, unit, fight->attack, target))
        return false;
    pay_richly(fight, NULL, unit, fight->attack, target);
    return target->alive;
}

PfCombatTime pf_wait_of(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatRule *rule)
{
    if (rule->wait.formula == 0)
        return rule->wait.time;
    const PfCombatTime time =
        pf_time_of(pf_formula_between(fight, rule->wait.formula, unit, unit, NULL));
    return MAX(time, 1);
}

bool pf_use_at_once(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                    PfCombatUnit *target)
{
    pf_pay_for_skill(fight, NULL, unit, skill, target);
    if (target == unit)
        pf_halt(fight, unit);
    pf_land_skill(fight, NULL, unit, skill, target);
    return fight->end == PF_FIGHT_ON && unit->alive && fight->now >= unit->is.disabled_until;
}

static double number_for(const PfCombatDecider *view, const PfCombatNumber *number,
                         PfCombatUnit *target)
{
    return number->formula == 0
               ? number->value
               : pf_formula_between(view->fight, number->formula, view->unit, target, view->skill);
}

/** Whom @rule would act on, or NULL if it does not apply now. */
G_ALWAYS_INLINE static inline PfCombatUnit *try_rule(PfCombatDecider *view,
                                                     const PfCombatRule *rule)
{
    PfCombatFight *fight = view->fight;
    const PfCombatSkill *skill = view->skill = &fight->tables->skills[rule->skill];
    /* Not being able to pay is the most common reason, and the quickest to find. */
    if (G_UNLIKELY(skill->has_conditions) && rule->self_skill == 0 && rule->type == PF_RULE_USE &&
        pf_lacks_resources(fight, view->unit, skill))
        return NULL;
    if ((rule->tests.count > 0 && !pf_passes(view, rule->tests, view->unit)) ||
        (G_UNLIKELY(rule->chance.formula != 0) &&
         !pf_fight_chance(fight, number_for(view, &rule->chance, view->target))))
        return NULL;
    PfCombatUnit *target = rule->selector == PF_AT_TARGET ? view->target
                           : rule->selector == PF_AT_SELF
                               ? view->unit
                               : pf_select(view, &fight->tables->selectors[rule->selector]);
    if (target == NULL || rule->type >= PF_RULE_WAIT)
        return target;
    if (rule->type == PF_RULE_MOVE)
        return pf_distance_square(fight, view->unit, target) > pf_square(rule->within) ? target
                                                                                       : NULL;
    return can_choose(fight, view->unit,
                      pf_decided_skill(fight, view->unit, (PfCombatDecision){rule, target}), target)
               ? target
               : NULL;
}

G_NO_INLINE static PfCombatUnit *try_other_rule(PfCombatDecider *view, const PfCombatRule *rule)
{
    const bool is_for_unit =
        rule->only_for == 0 || (rule->only_for & view->unit->stats.profile->tags);
    return is_for_unit ? try_rule(view, rule) : NULL;
}

G_NO_INLINE static PfCombatDecision draw_member(PfCombatDecider *view, const PfCombatRule *group)
{
    PfCombatDecision members[PF_COMBAT_MAX_KNOWN];
    double weights[PF_COMBAT_MAX_KNOWN], highest = 0, total = 0;
    int32_t count = 0;
    const PfCombatRule *rule = &view->fight->tables->rules[group->members.first];
    for (const PfCombatRule *end = rule + group->members.count; rule < end; rule++) {
        members[count] = (PfCombatDecision){rule, try_other_rule(view, rule)};
        if (members[count].target == NULL)
            continue;
        weights[count] = number_for(view, &rule->weight, members[count].target);
        highest = MAX(highest, weights[count]);
        count++;
    }
    const double base = group->spread > 0 ? highest - group->spread : 0;
    for (int32_t i = 0; i < count; i++)
        weights[i] = total += MAX(weights[i] - base, 0);
    const double draw = count > 1 ? pf_random_unit(&view->fight->random) * total : 0;
    for (int32_t i = 0; i < count; i++)
        if (draw < weights[i])
            return members[i];
    return (PfCombatDecision){0};
}

/** The score of @skill on its best target, which it notes; or the sum, if it hits all. */
static double score_skill(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                          PfCombatUnit **best)
{
    if (!skill->is_priced_by_target && !can_use(fight, unit, skill, unit))
        return 0;
    PfCombatUnit *targets[PF_COMBAT_MAX_UNITS];
    targets[0] = unit;
    const int32_t count =
        skill->aim == PF_SCOPE_SELF ? 1 : pf_list_units(fight, unit, skill->aim, targets);
    double most = 0;
    for (int32_t i = 0; i < count; i++) {
        if ((i == 0 || !skill->hits_all) &&
            !(skill->is_priced_by_target ? can_choose : suits)(fight, unit, skill, targets[i]))
            continue;
        PfCombatContext context;
        pf_context_init(&context, fight, NULL, unit, targets[i]);
        context.blow.skill = skill;
        if (G_UNLIKELY(skill->on_scored.count > 0))
            pf_run_effects(&context, skill->on_scored);
        const double score = pf_formula_of(&context, skill->formulas[PF_FORMULA_SCORE]);
        if (skill->hits_all ? i == 0 : score > most)
            *best = targets[i];
        most = skill->hits_all ? most + score : MAX(most, score);
    }
    return *best != NULL ? most : 0;
}

G_NO_INLINE static PfCombatDecision choose_by_score(PfCombatDecider *view, const PfCombatRule *rule)
{
    PfCombatFight *fight = view->fight;
    const PfCombatProfile *profile = view->unit->stats.profile;
    PfCombatDecision best = {0};
    double most = 0;
    if (try_other_rule(view, rule) == NULL)
        return best;
    for (int32_t known = -1; known < profile->n_skills; known++) {
        const PfCombatSkill *skill =
            known < 0 ? fight->attack : &fight->tables->skills[profile->skills[known]];
        const PfCombatAmount *formula = &fight->tables->amounts[skill->formulas[PF_FORMULA_SCORE]];
        if (formula->formula == NULL && formula->dice == 0 && formula->flat <= 0)
            continue;
        PfCombatUnit *target = NULL;
        double score = score_skill(fight, view->unit, skill, &target);
        score += score > 0 ? rule->by_score * pf_random_unit(&fight->random) : 0;
        if (score > most) {
            most = score;
            best = (PfCombatDecision){&fight->tables->rules[skill->rule], target};
        }
    }
    return best;
}

static const PfCombatRule stand_down = {.type = PF_RULE_WAIT, .wait = {.time = 1}};

/** Returns the decision that ends the unit's deciding, or one with no target if it goes on. */
static inline PfCombatDecision settle(PfCombatDecider *view, PfCombatDecision decision)
{
    if (decision.target == NULL || decision.rule->type != PF_RULE_USE)
        return decision;
    const PfCombatSkill *skill = pf_decided_skill(view->fight, view->unit, decision);
    if (!skill->instant)
        return decision;
    if (!pf_use_at_once(view->fight, view->unit, skill, decision.target))
        return (PfCombatDecision){&stand_down, view->unit};
    if (!view->target->alive)
        view->target = pf_choose_target(view->fight, view->unit);
    return (PfCombatDecision){0};
}

G_NO_INLINE static PfCombatDecision follow_group(PfCombatDecider *view, const PfCombatRule *group)
{
    if (group->type != PF_RULE_KNOWN) {
        const PfCombatDecision decision =
            (group->type == PF_RULE_WEIGHTED ? draw_member : choose_by_score)(view, group);
        return view->unit->alive && view->fight->end == PF_FIGHT_ON
                   ? settle(view, decision)
                   : (PfCombatDecision){&stand_down, view->unit};
    }
    const PfCombatTables *tables = view->fight->tables;
    const PfCombatProfile *profile = view->unit->stats.profile;
    PfCombatDecision decision = {0};
    for (int32_t i = profile->n_named_skills; i < profile->n_skills && decision.target == NULL;
         i++) {
        const PfCombatRule *rule = &tables->rules[tables->skills[profile->skills[i]].rule];
        decision = settle(view, (PfCombatDecision){rule, try_other_rule(view, rule)});
    }
    return decision;
}

PfCombatDecision pf_follow_rules(PfCombatFight *fight, PfCombatUnit *unit, PfCombatUnit *target,
                                 const PfCombatRule *rule, PfCombatRuleScan *way)
{
    PfCombatDecider view = {fight, unit, target, NULL};
    const PfCombatRule *rules = unit->stats.rules;
    do {
        const PfCombatDecision decision =
            G_UNLIKELY(rule->type >= PF_RULE_WEIGHTED)
                ? follow_group(&view, rule)
                : settle(&view, (PfCombatDecision){rule, try_rule(&view, rule)});
        if (decision.target != NULL)
            return decision;
        /* An instant skill may have given the unit a status with rules of its own. */
    } while (rules == unit->stats.rules && (rule = pf_next_rule(fight, unit, way)) != NULL);
    return (PfCombatDecision){NULL, view.target};
}
