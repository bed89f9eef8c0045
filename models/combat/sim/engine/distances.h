/* How far each tile is from a goal, around walls but through units. All who walk there share it. */
#pragma once

#include "models/combat/sim/engine/fight.h"

/** @arena must outlive them. */
PfCombatDistances *pf_distances_new(const PfCombatArena *arena);
void pf_distances_free(PfCombatDistances *distances);

/** By tile, with the border farthest of all. It holds until the next call. */
const uint16_t *pf_distances_to(PfCombatDistances *distances, PfCombatTile goal);

/** Whether walls make the way from @cell to @goal longer. */
bool pf_is_behind_walls(PfCombatDistances *distances, PfCombatTile cell, PfCombatTile goal);
