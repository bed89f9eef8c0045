/* Walking to a point along a near-shortest path that may run at any angle. */
#pragma once

#include "models/level/sim/space/path_search.h"

enum { PF_WALK_CORNERS = 16 };

/** Who walks needs these two, and nothing that is allocated. */
typedef struct {
    const PfObstacles *obstacles;
    PfPathSearch *search;
} PfGround;

/** A long path is planned a stretch at a time. */
typedef struct {
    PfVector goal;
    PfVector corners[PF_WALK_CORNERS];
    uint32_t n_corners, next; /* The walk is over when they are equal. */
    PfVector direction;       /* To the next corner. */
    float left;               /* Metres to the next corner. */
    float berth;              /* Metres by which she rounds corners, if there is room. */
    bool is_in_bend;          /* Between the next corner's start and @bend_end. */
    PfVector bend_end;
} PfWalk;

/** Both points are in open tiles. Returns false, and stands still, if there is no way. */
bool pf_walk_plan(PfWalk *walk, PfGround ground, PfVector from, PfVector to);

static inline bool pf_walk_is_over(const PfWalk *walk)
{
    return walk->next == walk->n_corners;
}

static inline void pf_walk_stop(PfWalk *walk)
{
    walk->next = walk->n_corners;
}

/** pf_walk_advance for the strides that meet a corner. */
PfVector pf_walk_advance_slowly(PfWalk *walk, PfGround ground, PfVector from, float distance);

/** Returns where the walker at @from is @distance later, which is always in an open tile. */
static inline PfVector pf_walk_advance(PfWalk *walk, PfGround ground, PfVector from, float distance)
{
    if (G_LIKELY(!pf_walk_is_over(walk) && distance < walk->left)) {
        const float left = walk->left - distance;
        const PfVector to = pf_along(walk->corners[walk->next], walk->direction, -left);
        if (G_LIKELY(!pf_is_blocked(ground.obstacles, pf_tile_near(ground.obstacles, to)))) {
            walk->left = left;
            return to;
        }
    }
    return pf_walk_advance_slowly(walk, ground, from, distance);
}
