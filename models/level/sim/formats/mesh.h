/* Meshes. The client bakes one into floors, and only those travel with the job. */
#pragma once

#include "models/level/sim/formats/map.h"
#include "models/level/sim/settings.h"

enum { PF_MESH_MAX_FLOORS = 64 };

/*
 * A baked mesh, as a GVariant that zstd has packed. Its places are tiles in one frame, seen from
 * above.
 *
 *   up axis; tile size; east and north of the frame's corner; lowest height; unit of height; eye
 * height floors   left, top, width, height; each tile's flags; each tile's height in units seams
 * floor, x, y; and the same for the tile where its ground goes on nodes    name; whether it was
 * baked; x, y, z; its size across and down; its properties
 */
#define PF_BAKED_FLOOR "(uuuuayaq)"
#define PF_BAKED_NODE "(sbddddda{ss})"
#define PF_BAKED_MESH "(udddddda" PF_BAKED_FLOOR "a(uuuuuu)a" PF_BAKED_NODE ")"

typedef struct {
    const char *path;
    PfMeshSettings settings;
    double tile_size; /* NAN to follow from the body. */

    /** Whether the node of this name, with all below it, is part of the ground. */
    bool (*is_ground)(const char *name, const void *data);
    const void *data;
} PfBakeRequest;

/** Returns the unpacked bytes of a PF_BAKED_MESH. */
typedef GBytes *PfMeshBaker(const PfBakeRequest *request, GError **error);

/** A worker has none. */
void pf_set_mesh_baker(PfMeshBaker *baker);

bool pf_is_mesh_name(const char *path);

/** Reads `level.map`, with the floors that have a bit in @floors. The map's `baked` is set. */
PfMap *pf_mesh_open(PfInputs *inputs, const PfLevelSettings *settings,
                    const PfLevelRequest *request, uint64_t floors, GError **error);
