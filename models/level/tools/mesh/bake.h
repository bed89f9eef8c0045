/*
 * Bakes a mesh into floors.
 *
 *   triangles.c    Assimp reads the file
 *   voxels.cpp     Recast finds where the body can stand
 *   storeys.c      that ground is dealt into floors
 *   floor_plan.c   each floor becomes tiles
 */
#pragma once

#include "models/level/sim/formats/mesh.h"

/** Works in a process of its own, so that no file can crash or stall the program. */
PfMeshBaker pf_bake_mesh;
