#include "models/combat/sim/engine/resources.h"

#include "models/combat/sim/engine/stats.h"

#include <string.h>

static double add(PfCombatFight *fight, PfCombatUnit *holder, int32_t resource, double points)
{
    const double before = holder->supplies[resource];
    double after = MAX(before + points, 0);
    if (points > 0) {
        const double most = pf_stat(fight, holder, pf_resource_stat(resource, PF_RESOURCE_MAX));
        after = MAX(MIN(after, most), 0);
    }
    holder->supplies[resource] = after;
    return after - before;
}

static inline double starting_supply(double most, double start)
{
    return start < 0 || start > most ? most : start;
}

void pf_settle_supplies(const PfCombatFight *fight, PfCombatProfile *profile)
{
    bool are_rolled = false;
    for (int32_t i = 0; i < fight->tables->n_resources; i++) {
        const double most = profile->stats.values[pf_resource_stat(i, PF_RESOURCE_MAX)];
        const double start = profile->stats.values[pf_resource_stat(i, PF_RESOURCE_START)];
        profile->supplies[i] = most > 0 ? starting_supply(most, start) : 0;
        are_rolled |= isnan(most) || isnan(profile->supplies[i]);
    }
    profile->supplies[0] = are_rolled ? NAN : profile->supplies[0];
}

G_NO_INLINE static void roll_supplies(PfCombatFight *fight, PfCombatUnit *unit)
{
    for (int32_t i = 0; i < fight->tables->n_resources; i++)
        unit->supplies[i] = 0;
    for (int32_t i = 0; i < fight->tables->n_resources; i++) {
        const double most = pf_stat(fight, unit, pf_resource_stat(i, PF_RESOURCE_MAX));
        if (most > 0)
            unit->supplies[i] =
                starting_supply(most, pf_stat(fight, unit, pf_resource_stat(i, PF_RESOURCE_START)));
    }
}

void pf_fill_resources(PfCombatFight *fight, PfCombatUnit *unit)
{
    const double *supplies = unit->stats.profile->supplies;
    if (isnan(supplies[0]))
        roll_supplies(fight, unit);
    else
        memcpy(unit->supplies, supplies, sizeof *supplies * (size_t)fight->tables->n_resources);
}

static void regain_for(PfCombatFight *fight, PfCombatUnit *unit, double time)
{
    const double *values = unit->stats.values;
    for (int32_t i = 0, count = fight->tables->n_resources; i < count; i++) {
        const int32_t regen = pf_resource_stat(i, PF_RESOURCE_REGEN);
        if (values[regen] != 0 && values[pf_resource_stat(i, PF_RESOURCE_MAX)] != 0)
            add(fight, unit, i, pf_stat(fight, unit, regen) * time);
    }
}

void pf_regain(PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatTime elapsed = fight->now - unit->regained_at;
    if (elapsed == 0 || fight->tables->takes_turns)
        return;
    unit->regained_at = fight->now;
    regain_for(fight, unit, (double)elapsed / PF_SECOND);
}

void pf_regain_turn(PfCombatFight *fight, PfCombatUnit *unit)
{
    regain_for(fight, unit, 1);
}

double pf_add_resource(PfCombatFight *fight, PfCombatUnit *unit, int32_t resource, double points)
{
    pf_resource(fight, unit, resource);
    return add(fight, pf_holder_of(fight, unit, resource), resource, points);
}

static double price_of(PfCombatFight *fight, const PfCombatCost *cost, PfCombatUnit *user,
                       const PfCombatSkill *skill, PfCombatUnit *target)
{
    return cost->amount.formula == 0
               ? cost->amount.value
               : pf_formula_between(fight, cost->amount.formula, user, target, skill);
}

bool pf_can_afford(PfCombatFight *fight, PfCombatUnit *user, const PfCombatSkill *skill,
                   PfCombatUnit *target)
{
    const PfCombatCost *cost = &fight->tables->costs[skill->costs.first];
    for (int32_t left = skill->costs.count; left > 0; left--, cost++)
        if (pf_resource(fight, user, cost->resource) + 1e-9 <
            price_of(fight, cost, user, skill, target))
            return false;
    return skill->requirement == 0 ||
           pf_formula_between(fight, skill->requirement, user, target, skill) != 0;
}

void pf_pay_costs(PfCombatFight *fight, PfCombatUnit *user, const PfCombatSkill *skill,
                  PfCombatUnit *target)
{
    const PfCombatCost *cost = &fight->tables->costs[skill->costs.first];
    for (int32_t left = skill->costs.count; left > 0; left--, cost++)
        pf_add_resource(fight, user, cost->resource, -price_of(fight, cost, user, skill, target));
}
