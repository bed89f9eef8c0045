/* Which open tiles are connected, and which is nearest to a point in an obstacle. */
#pragma once

#include "models/level/sim/space/obstacles.h"

typedef struct {
    const PfObstacles *obstacles;
    uint32_t count;
    /* Per tile. Open: its region, from 1. Blocked: minus the index of an open tile, or 0. */
    int32_t *tiles;
} PfRegions;

/** Gates count as they stand in @obstacles, which has an open tile and outlives the result. */
PfRegions *pf_regions_new(const PfObstacles *obstacles);
void pf_regions_free(PfRegions *regions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRegions, pf_regions_free)

/** Returns 0 for a blocked tile. */
static inline uint32_t pf_region_of(const PfRegions *regions, PfTile tile)
{
    return (uint32_t)MAX(regions->tiles[pf_tile_index(regions->obstacles, tile)], 0);
}

/** The point of @tile that is nearest to @point, but keeps off its edges. */
PfVector pf_tile_nearest(const PfObstacles *obstacles, PfTile tile, PfVector point);

/** Returns @point if it is in an open tile, or else moves it to a near one. */
PfVector pf_nearest_open(const PfRegions *regions, PfVector point);
