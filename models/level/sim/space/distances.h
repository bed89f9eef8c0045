/* Searches over all of a level's tiles, for tools. Tiles are numbered row by row. */
#pragma once

#include "models/level/sim/space/reach.h"

typedef enum { PF_FROM_SOURCES, PF_TO_SOURCES } PfWalkSense;

/** Metres of walking from or to the nearest source, up to @limit; INFINITY beyond. A link is a
 * step. */
float *pf_walking_distances(const PfTerrain *terrain, const size_t *sources, size_t count,
                            PfWalkSense sense, double limit);

/** Marks and returns the tiles joined to @seed that are not yet @taken, as an array of size_t. */
GArray *pf_flood_tiles(uint32_t width, uint32_t height, size_t seed, bool *taken);
