#include "models/combat/sim/engine/context.h"

#include "models/combat/sim/engine/stats.h"

static inline double roll(PfFormulaRun *run, const PfCombatAmount *amount)
{
    run->varies = true;
    if (run->without_dice)
        return 0;
    if (run->random == NULL)
        return amount->dice * (amount->sides + 1.0) / 2;
    int64_t sum = amount->dice;
    for (int32_t die = 0; die < amount->dice; die++)
        sum += pf_random_below(run->random, (uint32_t)amount->sides);
    return (double)sum;
}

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

G_NO_INLINE static double sum_of(PfCombatContext *context, const PfCombatAmount *amount)
{
    double sum = amount->flat;
    if (amount->dice > 0)
        sum += roll(&context->run, amount);
    if (amount->share != 0)
        sum += amount->share * context->units[PF_TARGET]->stats.full_hp;
    if (amount->times_attack != 0)
        sum += amount->times_attack * pf_stat_in(context, context->units[PF_USER], PF_STAT_ATTACK);
    return sum * amount->scale;
}

double pf_amount_value(PfCombatContext *context, const PfCombatAmount *amount)
{
    if (amount->formula == NULL)
        return sum_of(context, amount);
    const double value =
        (pf_formula_value(amount->formula, &context->run) + amount->flat) * amount->scale;
    return G_LIKELY(context->run.fault == NULL && fabs(value) <= G_MAXDOUBLE)
               ? value
               : report_fault(context, amount);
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
