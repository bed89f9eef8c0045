/* Searches over all of a level's tiles, for tools. Tiles are numbered row by row. */
#pragma once

#include "models/level/sim/space/reach.h"

/** Metres of walking from the nearest of the @sources, as far as @limit; INFINITY beyond. */
float *pf_walking_distances(const PfTerrain *terrain, const size_t *sources, size_t count,
                            double limit);

/** Marks and returns the tiles joined to @seed that are not yet @taken, as an array of size_t. */
GArray *pf_flood_tiles(uint32_t width, uint32_t height, size_t seed, bool *taken);
