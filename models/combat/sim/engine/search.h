/* Finding a route, for when no simple step leads on. */
#pragma once

#include "models/combat/sim/engine/geometry.h"

/** What follows the last move of a route. Neither is a move. */
enum { PF_ROUTE_ENDS = 0, PF_ROUTE_GOES_ON = 2 };

void pf_search_init(PfCombatFight *fight);

/** Gives the unit the shortest route to a cell that has its goal in reach, if one is open. */
bool pf_search(const PfCombatFight *fight, PfCombatUnit *unit);
