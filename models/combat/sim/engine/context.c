#include "models/combat/sim/engine/context.h"

#include "models/combat/sim/engine/stats.h"

/** Outside a fight, what depends on one has no true value, and so no fault either. */
double pf_report_fault(PfCombatContext *context, const PfCombatAmount *amount)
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

G_NO_INLINE double pf_sum_value(PfCombatContext *context, const PfCombatAmount *amount)
{
    double sum = amount->flat;
    if (amount->dice > 0)
        sum += pf_formula_roll(amount->dice, amount->sides, &context->run);
    if (amount->share != 0)
        sum += amount->share * context->units[PF_TARGET]->stats.full_hp;
    if (amount->times_attack != 0)
        sum += amount->times_attack * pf_stat_in(context, context->units[PF_USER], PF_STAT_ATTACK);
    return sum * amount->scale;
}

G_NO_INLINE double pf_uncached_value(PfCombatContext *context, const PfCombatAmount *amount, uint64_t key)
{
    const PfCombatCachedFormula *entry = pf_cache_find(context, amount, key);
    if (entry != NULL && entry->program == NULL)
        return entry->value;
    return pf_program_value(context, amount, entry != NULL ? entry->program : amount->formula->program);
}

G_NO_INLINE static double run_program(PfCombatContext *context, const PfCombatAmount *amount, const PfFormulaStep *program)
{
    return pf_program_value(context, amount, program);
}

double pf_amount_value(PfCombatContext *context, const PfCombatAmount *amount)
{
    if (amount->formula == NULL)
        return pf_sum_value(context, amount);
    const uint64_t key = pf_cache_key(amount, context->units[PF_USER], context->units[PF_TARGET], context->blow.skill);
    const PfCombatCachedFormula *entry = pf_cache_place(context->fight, key);
    if (G_UNLIKELY(entry->key != key))
        return pf_uncached_value(context, amount, key);
    return entry->program == NULL ? entry->value : run_program(context, amount, entry->program);
}

double pf_formula_between(PfCombatFight *fight, PfCombatFormula formula, PfCombatUnit *user,
                          PfCombatUnit *target, const PfCombatSkill *skill)
{
    PfCombatContext context;
    const uint32_t effort = fight->effort;
    pf_context_init(&context, fight, NULL, user, target);
    context.blow.skill = skill;
    const double value = pf_formula_of(&context, formula);
    fight->effort = effort;
    return value;
}
