#include "models/combat/sim/engine/context.h"

#include "models/combat/sim/engine/stats.h"

#include <string.h>

/** Outside a fight, what depends on one has no true value, and so no fault either. */
__attribute__((cold)) static double report_fault(PfCombatContext *context,
                                                 const PfCombatAmount *amount)
{
    const char *fault = g_steal_pointer(&context->run.fault) ?: "gives no finite number";
    const char *user = context->units[PF_USER]->stats.profile->kind->name;
    const char *target = context->units[PF_TARGET]->stats.profile->kind->name;
    const bool is_pair = context->units[PF_USER] != context->units[PF_TARGET];
    if (context->fight->dice != NULL || !context->run.varies)
        pf_fight_fail(context->fight, "%s %s, for %s%s%s", amount->origin, fault, user,
                      is_pair ? " against " : "", is_pair ? target : "");
    return 0;
}

G_NO_INLINE static double add_attack(PfCombatContext *context, const PfCombatAmount *amount,
                                     double sum)
{
    return (sum +
            amount->times_attack * pf_stat_in(context, context->units[PF_USER], PF_STAT_ATTACK)) *
           amount->scale;
}

G_NO_INLINE static double add_terms(PfCombatContext *context, const PfCombatAmount *amount)
{
    double sum = amount->flat;
    if (amount->dice > 0)
        sum += pf_formula_roll(amount->dice, amount->sides, &context->run);
    if (G_UNLIKELY(amount->share != 0))
        sum += amount->share * context->units[PF_TARGET]->stats.full_hp;
    return amount->times_attack != 0 ? add_attack(context, amount, sum) : sum * amount->scale;
}

static inline double sum_of(PfCombatContext *context, const PfCombatAmount *amount)
{
    if (amount->dice > 0 || amount->share != 0)
        return add_terms(context, amount);
    return amount->times_attack != 0 ? add_attack(context, amount, amount->flat)
                                     : amount->flat * amount->scale;
}

G_ALWAYS_INLINE static inline double
run_program(PfCombatContext *context, const PfCombatAmount *amount, const PfFormulaStep *program)
{
    const double value = (pf_formula_value(program, &context->run) + amount->flat) * amount->scale;
    return G_LIKELY(context->run.fault == NULL && !isnan(value - value))
               ? value
               : report_fault(context, amount);
}

G_NO_INLINE static double look_for_value(PfCombatContext *context, const PfCombatAmount *amount,
                                         uint64_t key, uint64_t blow)
{
    const PfCombatCachedFormula *entry = pf_cache_find(context, amount, key, blow);
    if (entry != NULL && entry->program == NULL)
        return entry->value;
    return run_program(context, amount, entry != NULL ? entry->program : amount->formula->program);
}

G_NO_INLINE static double cached_value(PfCombatContext *context, const PfCombatAmount *amount,
                                       const PfFormulaStep *program)
{
    return run_program(context, amount, program);
}

static inline double value_for(PfCombatContext *context, const PfCombatAmount *amount,
                               uint64_t blow)
{
    if (amount->formula == NULL)
        return sum_of(context, amount);
    const uint64_t key =
        blow + pf_cache_key(amount, context->units[PF_USER]->stats.stamp,
                            context->units[PF_TARGET]->stats.stamp, context->blow.skill);
    const PfCombatCachedFormula *entry = pf_cache_place(context->fight, key);
    if (G_UNLIKELY(entry->key != key))
        return look_for_value(context, amount, key, blow);
    if (entry->is_bare)
        return entry->program->evaluate(entry->program, &context->run, NULL, 0);
    return entry->program == NULL ? entry->value : cached_value(context, amount, entry->program);
}

double pf_amount_value(PfCombatContext *context, const PfCombatAmount *amount)
{
    return value_for(context, amount, 0);
}

double pf_blow_value(PfCombatContext *context, const PfCombatAmount *formula)
{
    uint64_t blow = (context->blow.critical + 1) * 0xd1342543de82ef95;
    if (context->blow.is_steady) {
        uint64_t bits;
        memcpy(&bits, &context->blow.amount, sizeof bits);
        blow += ~(bits ^ bits >> 32) * 0x9e3779b97f4a7c15;
    }
    return value_for(context, formula, blow);
}

G_NO_INLINE static double evaluate_between(PfCombatFight *fight, const PfCombatAmount *amount,
                                           PfCombatUnit *user, PfCombatUnit *target,
                                           const PfCombatSkill *skill, const PfFormulaStep *program)
{
    PfCombatContext context;
    const uint32_t effort = fight->effort;
    pf_context_init(&context, fight, NULL, user, target);
    context.blow.skill = skill;
    const double value = program != NULL ? run_program(&context, amount, program)
                                         : pf_amount_value(&context, amount);
    fight->effort = effort;
    return value;
}

/** A known value needs no context. The key of a plain sum is 0. */
double pf_formula_between(PfCombatFight *fight, PfCombatFormula formula, PfCombatUnit *user,
                          PfCombatUnit *target, const PfCombatSkill *skill)
{
    const PfCombatAmount *amount = &fight->tables->amounts[formula];
    const uint64_t key = pf_cache_key(amount, user->stats.stamp, target->stats.stamp, skill);
    const PfCombatCachedFormula *entry = pf_cache_place(fight, key);
    if (G_UNLIKELY(entry->key != key || key == 0))
        return evaluate_between(fight, amount, user, target, skill, NULL);
    return entry->program == NULL
               ? entry->value
               : evaluate_between(fight, amount, user, target, skill, entry->program);
}
