/* Who goes first in a round. */
#pragma once

#include "models/combat/sim/engine/fight.h"

/** Fills the fight's order, by what its units have declared if they do that. */
void pf_roll_order(PfCombatFight *fight);
