/* One floor of a mesh as tiles: its ground, and what blocks sight around it. */
#pragma once

#include "models/level/tools/mesh/storeys.h"

/** Returns a floating PF_BAKED_FLOOR. @eye is in units of height. */
GVariant *pf_bake_floor(const PfVoxels *voxels, const PfVoxelSettings *settings,
                        const PfStoreys *storeys, uint8_t number, int eye);
