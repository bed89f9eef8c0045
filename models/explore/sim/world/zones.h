/* Cuts a world into zones at its doors, and lists the links between them. */
#pragma once

#include "models/explore/sim/world/world.h"

void pf_zones_lay(PfExploreWorld *world);
void pf_zones_clear(PfExploreWorld *world);
