/* Finding a route, for when no simple step leads on. */
#pragma once

#include "models/combat/sim/engine/geometry.h"

/** What follows the last move of a route. Neither is a move. */
enum { PF_ROUTE_ENDS = 0, PF_ROUTE_GOES_ON = 2 };

void pf_search_init(PfCombatFight *fight);

/** Starts the unit on a route to the reachable cell that is nearest to its goal. */
void pf_search(const PfCombatFight *fight, PfCombatUnit *unit);
