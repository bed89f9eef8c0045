/*
 * Shortest paths between tiles, in eight directions and never across an obstacle's corner. This is
 * jump point search (Harabor and Grastien), scanning a machine word of tiles at a time.
 */
#pragma once

#include "models/level/sim/space/obstacles.h"

/** Working memory for one thread. */
typedef struct PfPathSearch PfPathSearch;

/** Serves any obstacles of this size. */
PfPathSearch *pf_path_search_new(const PfObstacles *obstacles);
void pf_path_search_free(PfPathSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPathSearch, pf_path_search_free)

/** Returns the length in tiles of a shortest path, or -1 if there is none. */
double pf_path_find(PfPathSearch *search, const PfObstacles *obstacles, PfTile from, PfTile to);

/**
 * Writes the first tiles at which the path just found turns, and then its end, as far as @capacity
 * allows. Returns how many. Straight lines join them.
 */
size_t pf_path_turns(const PfPathSearch *search, PfTile *turns, size_t capacity);
