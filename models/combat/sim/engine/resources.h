/* Mana, and whatever else a game's units gain and spend. */
#pragma once

#include "models/combat/sim/engine/context.h"

void pf_settle_supplies(const PfCombatFight *fight, PfCombatProfile *profile);

/** Gives a unit that enters its starting resources. */
void pf_fill_resources(PfCombatFight *fight, PfCombatUnit *unit);

/** In real time, adds what the unit has regained since this was last called. */
void pf_regain(PfCombatFight *fight, PfCombatUnit *unit);

/** In turns, adds what it regains in one. */
void pf_regain_turn(PfCombatFight *fight, PfCombatUnit *unit);

/** A side's first unit holds what the side shares. */
static inline PfCombatUnit *pf_holder_of(const PfCombatFight *fight, PfCombatUnit *unit,
                                         int32_t resource)
{
    return fight->tables->is_shared[resource] ? unit->allies->first : unit;
}

static inline double pf_resource(PfCombatFight *fight, PfCombatUnit *unit, int32_t resource)
{
    PfCombatUnit *holder = pf_holder_of(fight, unit, resource);
    if (G_UNLIKELY(!fight->tables->takes_turns) && fight->tables->has_regen)
        pf_regain(fight, holder);
    return holder->supplies[resource];
}

/** Stays within 0 and the most. Returns the change. */
double pf_add_resource(PfCombatFight *fight, PfCombatUnit *unit, int32_t resource, double points);

/** Whether some cost of @skill that is a plain number is more than the user has. */
static inline bool pf_lacks_resources(PfCombatFight *fight, PfCombatUnit *user,
                                      const PfCombatSkill *skill)
{
    const PfCombatCost *cost = &fight->tables->costs[skill->costs.first];
    for (int32_t left = skill->costs.count; left > 0; left--, cost++)
        if (pf_resource(fight, user, cost->resource) + 1e-9 < cost->amount.value)
            return true;
    return false;
}

/** Whether the user meets the requirement of @skill, and has what that costs. */
bool pf_can_afford(PfCombatFight *fight, PfCombatUnit *user, const PfCombatSkill *skill,
                   PfCombatUnit *target);
void pf_pay_costs(PfCombatFight *fight, PfCombatUnit *user, const PfCombatSkill *skill,
                  PfCombatUnit *target);
