/*
 * Deals ground into floors, none of which lies above itself.
 *
 * The ground is cut into pieces a few metres across. Pieces that meet are merged, the most level
 * pairs first, unless that would put ground above ground. So whole floors form before stairs join
 * them, and the seams between floors fall where the ground is steep and narrow.
 */
#pragma once

#include "models/level/tools/mesh/voxels.h"

enum { PF_NO_FLOOR = UINT8_MAX };

typedef struct {
    uint32_t count;    /* May pass PF_MESH_MAX_FLOORS, and then the rest is not set. */
    uint8_t *floor_of; /* By footing; PF_NO_FLOOR for an island too small to matter. */
    GArray *seams;     /* Of uint32_t[2]: footings side by side on two floors. */
} PfStoreys;

/** The floors of the largest stretch of ground come first, from the lowest up. */
void pf_storeys_find(PfStoreys *storeys, const PfVoxels *voxels, const PfVoxelSettings *settings);
void pf_storeys_clear(PfStoreys *storeys);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfStoreys, pf_storeys_clear)
