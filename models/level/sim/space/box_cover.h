/* Obstacles as a few large boxes of tiles. */
#pragma once

#include "models/level/sim/space/obstacles.h"

typedef struct {
    PfTile first, last;
} PfTileBox;

/**
 * Returns PfTileBoxes that hold every blocked tile and no other, the largest first; or NULL if that
 * takes more than @most. They may overlap.
 */
GArray *pf_box_cover(const PfObstacles *obstacles, guint most);
