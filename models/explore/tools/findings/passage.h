/* A straight cut across the floor from wall to wall, and the players who cross it. */
#pragma once

#include "models/explore/tools/findings/variant.h"

typedef struct {
    PfTile first, step;
    int length; /* In tiles; 0 if it lies off the floor. */
} PfExplorePassage;

/** The cut through @tile that runs along @step, which is to a neighbour. */
PfExplorePassage pf_passage_through(const PfExploreFloor *walkable, PfTile tile, PfTile step);

/** The number of its @n-th tile. */
static inline size_t pf_passage_tile(const PfExploreFloor *walkable, PfExplorePassage passage,
                                     int n)
{
    return pf_floor_index(walkable, (PfTile){passage.first.x + n * passage.step.x,
                                             passage.first.y + n * passage.step.y});
}

/** In metres. */
double pf_passage_width(const PfExploreFloor *walkable, PfExplorePassage passage);

PfFindingPlace pf_passage_place(const PfExploreFloor *walkable, PfExplorePassage passage);

/** Crossings for each player, from the grid `passed_map`. One who slants counts more than once. */
double pf_passage_traffic(const PfExploreVariant *variant, PfExplorePassage passage,
                          const float *passed);
