/* What the headers of a play's parts have in common. */
#pragma once

#include "models/explore/sim/world/world.h"
#include "models/level/sim/space/walk.h"

typedef struct PfExplorePlay PfExplorePlay;

/** In place of an entity's index. */
#define PF_NO_ENTITY UINT32_MAX

/** A tick before any run. */
#define PF_NEVER (-2)
