#include "models/combat/sim/engine/blows.h"

#include "models/combat/sim/engine/effects.h"
#include "models/combat/sim/engine/tactics.h"
#include "models/combat/sim/engine/triggers.h"

/** A skill has the game's formulas wherever it has none of its own. */
static inline PfCombatFormula formula_for(const PfCombatContext *context, PfCombatFormulaRole role)
{
    const PfCombatSkill *skill = context->blow.skill;
    return (skill != NULL ? skill->formulas : context->fight->tables->formulas)[role];
}

/** A stat that no formula names keeps its usual part, beside whatever formula there is. */
static inline bool applies(const PfCombatContext *context, PfCombatFormula formula,
                           PfCombatStat stat)
{
    return formula == 0 || !(context->fight->tables->mentioned >> stat & 1);
}

static inline PfCombatWord damage_type(PfCombatContext *context, PfCombatWord own)
{
    return own != 0
               ? own
               : pf_whole_points(pf_stat_in(context, context->units[PF_USER], PF_STAT_DAMAGE_TYPE));
}

PfCombatWord pf_damage_type(PfCombatContext *context)
{
    const PfCombatBlow *blow = &context->blow;
    return damage_type(context, blow->type != 0 || blow->skill == NULL || blow->rolled != NULL
                                    ? blow->type
                                    : blow->skill->type);
}

double pf_resistance(PfCombatContext *context, PfCombatUnit *unit, PfCombatWord type)
{
    const PfCombatTables *tables = context->fight->tables;
    if (type == 0 || type > tables->n_damage_types)
        return 0;
    if ((unit->stats.flags & PF_HAS_IMMUNITIES) && pf_is_immune(context->fight, unit, type))
        return 1;
    const double share = pf_stat_in(context, unit, tables->first_resistance + type - 1);
    return MIN(share, 1);
}

bool pf_is_critical(PfCombatContext *context)
{
    PfCombatFight *fight = context->fight;
    PfCombatBlow *blow = &context->blow;
    if (blow->critical != PF_CRITICAL_UNDECIDED || fight->dice == NULL)
        return blow->critical == PF_CRITICAL_YES;
    PfCombatUnit *user = context->units[PF_USER];
    const PfCombatFormula formula = formula_for(context, PF_FORMULA_CRITICAL);
    blow->critical = PF_CRITICAL_NO;
    const bool is_critical =
        formula != 0 ? pf_fight_chance(fight, pf_formula_of(context, formula))
                     : pf_fight_chance(fight, pf_stat_in(context, user, PF_STAT_CRIT_CHANCE));
    if (is_critical) {
        blow->critical = PF_CRITICAL_YES;
        PF_NARRATE(fight, "critical", user, context->units[PF_TARGET], 0,
                   "{actor} lands a critical hit");
    }
    return is_critical;
}

/** The value of an effect's amount. Notes whether dice went into it. */
static inline double roll_amount(PfCombatContext *context, const PfCombatEffect *effect,
                                 bool *is_steady)
{
    const bool varied = context->run.varies;
    context->run.varies = false;
    const double points = pf_amount_value(context, &effect->amount);
    *is_steady = !context->run.varies;
    context->run.varies |= varied;
    return points;
}

static inline double pass_through(PfCombatContext *context, const PfCombatAmount *formula,
                                  double points, bool is_steady)
{
    const double outer = context->blow.amount;
    context->blow.amount = points;
    context->blow.is_steady = is_steady;
    points = pf_blow_value(context, formula);
    context->blow.amount = outer;
    return points;
}

/** What the critical and the game's formula make of an effect's @points. */
static inline double direct_damage(PfCombatContext *context, const PfCombatEffect *effect,
                                   double points, bool is_steady)
{
    const PfCombatFormula formula = formula_for(context, PF_FORMULA_DAMAGE);
    const PfCombatAmount *own = &context->fight->tables->amounts[formula];
    if (context->blow.critical != PF_CRITICAL_NO && pf_is_critical(context) &&
        !((effect->amount.mentions | own->mentions) & PF_MENTIONS_CRITICAL))
        points *= pf_stat_in(context, context->units[PF_USER], PF_STAT_CRIT_MULTIPLIER);
    return formula != 0 ? pass_through(context, own, points, is_steady) : points;
}

static inline bool has_factors(const PfCombatContext *context)
{
    return (context->units[PF_USER]->stats.flags | context->units[PF_TARGET]->stats.flags) &
           PF_HAS_FACTORS;
}

/** Armour, resistance, and the factors on damage dealt and taken. */
G_NO_INLINE static double apply_factors(PfCombatContext *context, const PfCombatEffect *effect,
                                        double points)
{
    const PfCombatTables *tables = context->fight->tables;
    PfCombatUnit *victim = context->units[PF_TARGET];
    const PfCombatFormula formula = effect->is_direct ? formula_for(context, PF_FORMULA_DAMAGE) : 0;
    points *= pf_stat_in(context, context->units[PF_USER], PF_STAT_DAMAGE_DEALT);
    if (effect->is_direct && applies(context, formula, PF_STAT_ARMOUR)) {
        const double armour = pf_stat_in(context, victim, PF_STAT_ARMOUR);
        points -= MAX(armour, 0);
    }
    if (tables->n_damage_types > 0) {
        context->blow.type = damage_type(context, effect->subject);
        points = MAX(points, 0);
        if (!((effect->amount.mentions | tables->amounts[formula].mentions) & PF_MENTIONS_RESIST))
            points *= 1 - pf_resistance(context, victim, context->blow.type);
    }
    return points * pf_stat_in(context, victim, PF_STAT_DAMAGE_TAKEN);
}

/** What a status does to its bearer is the doing of whoever put it there. */
static inline PfCombatUnit *dealer_of(const PfCombatContext *context)
{
    return context
        ->units[context->units[PF_USER] == context->units[PF_TARGET] ? PF_SOURCE : PF_USER];
}

/** Before shields. Leaves the effect's type and what was rolled in the context. */
G_ALWAYS_INLINE static inline double damage_of(PfCombatContext *context,
                                               const PfCombatEffect *effect)
{
    PfCombatBlow *blow = &context->blow;
    const bool is_rich = context->fight->tables->rich_damage;
    blow->type = effect->subject;
    blow->rolled = &effect->amount;
    bool is_steady;
    double points = roll_amount(context, effect, &is_steady);
    points = MAX(points, 0);
    if (effect->is_direct && is_rich)
        points = direct_damage(context, effect, points, is_steady);
    return !is_rich || has_factors(context) ? apply_factors(context, effect, points) : points;
}

void pf_deal_damage(PfCombatContext *context, const PfCombatEffect *effect, double share)
{
    PfCombatBlow *blow = &context->blow;
    PfCombatUnit *victim = context->units[PF_TARGET];
    const PfCombatWord outer_type = blow->type;
    const PfCombatAmount *outer_rolled = blow->rolled;
    int32_t whole = pf_whole_points(damage_of(context, effect) * share);
    if (victim->is.statuses != NULL)
        whole = pf_pass_shields(context, victim, whole);
    pf_hurt(context, dealer_of(context), victim, whole);
    blow->type = outer_type;
    blow->rolled = outer_rolled;
}

static double healing_of(PfCombatContext *context, const PfCombatEffect *effect)
{
    bool is_steady;
    const double points = roll_amount(context, effect, &is_steady);
    const PfCombatFormula formula =
        effect->is_direct ? formula_for(context, PF_FORMULA_HEALING) : 0;
    return formula != 0
               ? pass_through(context, &context->fight->tables->amounts[formula], points, is_steady)
               : points;
}

void pf_deal_healing(PfCombatContext *context, const PfCombatEffect *effect, double share)
{
    pf_heal(context, context->units[PF_TARGET], healing_of(context, effect) * share);
}

double pf_estimate_skill(PfCombatContext *context)
{
    const PfCombatTables *tables = context->fight->tables;
    const PfCombatBlow outer = context->blow;
    if (outer.skill == NULL || outer.skill->main_effect < 0 || outer.is_estimate)
        return 0;
    const PfCombatEffect *effect = &tables->effects[outer.skill->main_effect];
    context->blow.skill = &tables->skills[outer.skill->main_skill];
    context->blow.critical = PF_CRITICAL_NO;
    context->blow.is_estimate = true;
    const double points = effect->type == PF_EFFECT_DAMAGE
                              ? pf_whole_points(damage_of(context, effect))
                              : -healing_of(context, effect);
    context->blow = outer;
    return points;
}

G_ALWAYS_INLINE static inline bool connects(PfCombatContext *context)
{
    PfCombatFight *fight = context->fight;
    PfCombatUnit *user = context->units[PF_USER], *victim = context->units[PF_TARGET];
    const PfCombatFormula roll = formula_for(context, PF_FORMULA_ROLL);
    const PfCombatFormula hit = formula_for(context, PF_FORMULA_HIT);
    if (roll != 0)
        context->blow.roll = pf_formula_of(context, roll);
    const bool has_chances = has_factors(context);
    if ((hit != 0 && !pf_fight_chance(fight, pf_formula_of(context, hit))) ||
        (has_chances && applies(context, hit, PF_STAT_HIT_CHANCE) &&
         !pf_fight_chance(fight, pf_stat_in(context, user, PF_STAT_HIT_CHANCE)))) {
        PF_NARRATE(fight, "miss", user, victim, context->blow.roll, "{actor} misses {target}");
        return false;
    }
    if (has_chances && applies(context, hit, PF_STAT_DODGE_CHANCE) &&
        user->allies != victim->allies &&
        pf_fight_chance(fight, pf_stat_in(context, victim, PF_STAT_DODGE_CHANCE))) {
        PF_NARRATE(fight, "dodge", victim, user, 0, "{actor} dodges {target}");
        return false;
    }
    return true;
}

/** Lets the target and its allies turn the blow aside. Returns whether it still lands on anyone. */
G_NO_INLINE static bool survives_targeting(PfCombatContext *context)
{
    PfCombatUnit *user = context->units[PF_USER], *target = context->units[PF_TARGET];
    pf_trigger(context->fight, context, PF_ON_TARGETED, target, user, 0);
    pf_trigger_allies(context->fight, context, PF_ON_ALLY_TARGETED, target, user);
    context->units[PF_VICTIM] = context->units[PF_TARGET];
    return !context->blow.is_cancelled && context->units[PF_TARGET]->alive;
}

G_NO_INLINE static void react(PfCombatContext *context, bool hits)
{
    PfCombatFight *fight = context->fight;
    PfCombatUnit *user = context->units[PF_USER], *target = context->units[PF_TARGET];
    const double dealt = context->blow.dealt;
    pf_trigger(fight, context, hits ? PF_ON_HIT : PF_ON_MISS, user, target, dealt);
    if (hits && context->blow.critical == PF_CRITICAL_YES)
        pf_trigger(fight, context, PF_ON_CRITICAL, user, target, dealt);
    if (target->alive)
        pf_trigger(fight, context, hits ? PF_ON_STRUCK : PF_ON_MISSED, target, user, dealt);
}

/** Most blows are damage to their target and nothing else. */
static inline void take_effect(PfCombatContext *context, const PfCombatSkill *skill)
{
    if (skill->only_damage < 0)
        pf_run_effects(context, skill->effects);
    else if (context->units[PF_TARGET]->alive)
        pf_deal_damage(context, &context->fight->tables->effects[skill->only_damage], 1);
}

G_ALWAYS_INLINE static inline void land_richly(PfCombatContext *context, const PfCombatSkill *skill)
{
    enum {
        BEFORE = 1 << PF_ON_TARGETED | 1 << PF_ON_ALLY_TARGETED,
        BY_USER = 1 << PF_ON_HIT | 1 << PF_ON_MISS | 1 << PF_ON_CRITICAL,
        BY_TARGET = 1 << PF_ON_STRUCK | 1 << PF_ON_MISSED,
    };
    if (skill->is_blow && (context->fight->triggers & BEFORE) && !survives_targeting(context))
        return;
    const bool hits = skill->never_misses || connects(context);
    if (hits)
        take_effect(context, skill);
    else
        pf_run_effects_after_miss(context, skill->effects);
    if (skill->is_blow && ((context->units[PF_USER]->stats.flags & BY_USER) ||
                           (context->units[PF_TARGET]->stats.flags & BY_TARGET)))
        react(context, hits);
}

G_NO_INLINE static void land_on(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *user,
                                const PfCombatSkill *skill, PfCombatUnit *target)
{
    PfCombatContext context;
    pf_context_init(&context, fight, cause, user, target);
    context.blow.skill = skill;
    if (cause != NULL) {
        context.blow.is_reaction = pf_is_triggered(cause);
        if (!pf_enter_chain(&context, pf_skill_name(fight, skill), -1))
            return;
    }
    if (fight->tables->rich_damage)
        land_richly(&context, skill);
    else
        take_effect(&context, skill);
}

G_NO_INLINE static void land_on_all(PfCombatFight *fight, PfCombatContext *cause,
                                    PfCombatUnit *user, const PfCombatSkill *skill,
                                    const PfCombatSide *side)
{
    for (PfCombatUnit *unit = fight->units, *end = unit + fight->n_units; unit < end; unit++)
        if (unit->allies == side && pf_is_there_for(skill, unit))
            land_on(fight, cause, user, skill, unit);
}

void pf_land_skill(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *user,
                   const PfCombatSkill *skill, PfCombatUnit *target)
{
    if (G_UNLIKELY(skill->hits_all))
        land_on_all(fight, cause, user, skill, target->allies);
    else
        land_on(fight, cause, user, skill, target);
}

static int32_t count_blows(PfCombatFight *fight, PfCombatUnit *user, const PfCombatSkill *skill,
                           PfCombatUnit *target)
{
    double count = skill->repeat.formula != 0
                       ? pf_formula_between(fight, skill->repeat.formula, user, target, skill)
                       : skill->repeat.value;
    if (pf_is_attack(fight, skill))
        count *= pf_stat(fight, user, PF_STAT_ATTACKS);
    return pf_whole_points(MIN(count, PF_COMBAT_MAX_REPEATS));
}

G_NO_INLINE static void land_several(PfCombatFight *fight, PfCombatContext *cause,
                                     PfCombatUnit *user, const PfCombatSkill *skill,
                                     PfCombatUnit *target)
{
    const bool stood = user->alive;
    const int32_t count = count_blows(fight, user, skill, target);
    for (int32_t blow = 0; blow < count; blow++) {
        if (blow > 0) {
            if (user->alive != stood || fight->end != PF_FIGHT_ON)
                return;
            if (skill->retarget == PF_RETARGET_EACH ||
                (skill->retarget == PF_RETARGET_IF_FALLEN && !pf_is_there_for(skill, target)))
                target = pf_new_target(fight, user, skill);
            if (target == NULL || !(skill->hits_all || pf_is_there_for(skill, target)))
                return;
        }
        pf_land_skill(fight, cause, user, skill, target);
    }
}

void pf_land_blows(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *user,
                   const PfCombatSkill *skill, PfCombatUnit *target)
{
    const bool is_one = skill->repeat.formula == 0 && skill->repeat.value == 1 &&
                        (!pf_is_attack(fight, skill) || user->stats.values[PF_STAT_ATTACKS] == 1);
    (is_one ? pf_land_skill : land_several)(fight, cause, user, skill, target);
}

G_NO_INLINE static void land_costly_attack(PfCombatFight *fight, PfCombatUnit *user,
                                           PfCombatUnit *victim)
{
    if (pf_pay_for_attack(fight, user, victim))
        pf_land_blows(fight, NULL, user, fight->attack, victim);
}

void pf_land_modified_attack(PfCombatFight *fight, PfCombatUnit *user, PfCombatUnit *victim)
{
    const PfCombatSkill *attack = fight->attack;
    if (!fight->tables->rich_damage) {
        const double *own = user->stats.values;
        pf_hurt_plainly(fight, user, victim,
                        pf_whole_points(own[PF_STAT_ATTACK] * own[PF_STAT_DAMAGE_DEALT] *
                                        victim->stats.values[PF_STAT_DAMAGE_TAKEN]));
    } else if (attack->has_conditions || attack->has_cooldown || fight->tally != NULL ||
               (user->stats.flags & (PF_FORBIDS_SOME | 1 << PF_ON_USE))) {
        land_costly_attack(fight, user, victim);
    } else if (victim->alive) {
        pf_land_blows(fight, NULL, user, attack, victim);
    }
}
