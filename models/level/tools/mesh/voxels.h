/* Triangles as columns of solid spans, and the ground that a body can stand on. Recast finds them.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

G_BEGIN_DECLS

#define PF_NO_FOOTING UINT32_MAX

typedef struct {
    int width, depth;          /* Columns east and south. */
    float tile_size, unit;     /* Metres across a column, and to a unit of height. */
    int radius, height, climb; /* Of the body, in tiles and in units. */
    float slope;               /* Degrees. */
    bool is_navigation;        /* All of it can be walked on, up to its edges. */
} PfVoxelSettings;

/** A place to stand in a column. */
typedef struct {
    uint32_t column;
    uint32_t neighbours[4]; /* West, south, east and north; or PF_NO_FOOTING. */
    uint16_t height;
} PfFooting;

typedef struct {
    uint16_t low, high;
} PfSolidSpan;

/** What column c holds lies from first[c] to first[c + 1], the lowest first. */
typedef struct {
    uint32_t *first_footing, *first_solid;
    PfFooting *footings;
    PfSolidSpan *solids;
} PfVoxels;

/** @corners are metres east, up and south of the grid's corner. Returns false if memory runs out.
 */
bool pf_voxels_build(PfVoxels *voxels, const PfVoxelSettings *settings, const float *corners,
                     int n_triangles);
void pf_voxels_clear(PfVoxels *voxels);

G_END_DECLS
