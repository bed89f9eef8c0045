/* Skills that cost more than any of their users can ever hold. */
#pragma once

#include "models/combat/sim/battle.h"

/** Adds a sentence for each that is so both as written and as @values bind it, at any level. */
void pf_find_unaffordable(const PfCombatGame *game, const double *values, GPtrArray *sentences);
