/* Mana, and whatever else a game's units gain and spend. */
#pragma once

#include "models/combat/sim/engine/context.h"

/** Gives a unit that enters its starting resources. */
void pf_fill_resources(PfCombatFight *fight, PfCombatUnit *unit);

/** In real time, adds what the unit has regained since this was last called. */
void pf_regain(PfCombatFight *fight, PfCombatUnit *unit);

/** In turns, adds what it regains in one. */
void pf_regain_turn(PfCombatFight *fight, PfCombatUnit *unit);

double pf_resource(PfCombatFight *fight, PfCombatUnit *unit, int32_t resource);

/** Stays within 0 and the most. Returns the change. */
double pf_add_resource(PfCombatFight *fight, PfCombatUnit *unit, int32_t resource, double points);

/** Whether some cost of @skill that is a plain number is more than the user has. */
bool pf_lacks_resources(PfCombatFight *fight, PfCombatUnit *user, const PfCombatSkill *skill);

/** Whether the user meets the requirement of @skill, and has what that costs. */
bool pf_can_afford(PfCombatFight *fight, PfCombatUnit *user, const PfCombatSkill *skill,
                   PfCombatUnit *target);
void pf_pay_costs(PfCombatFight *fight, PfCombatUnit *user, const PfCombatSkill *skill,
                  PfCombatUnit *target);
