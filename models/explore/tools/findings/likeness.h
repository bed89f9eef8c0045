/* Which places of a level look like other places, judged by the walls that show from each. */
#pragma once

#include "models/explore/tools/findings/floor.h"

/** On a floor of more tiles, only some are compared. */
enum { PF_MOST_VIEWS = 2000000 };

/** One of the places that are spread evenly over the floor. */
typedef struct {
    PfVector at;
    uint32_t copies; /* Places with this view that do not see each other, itself included. */
    bool has_landmark;
} PfExploreViewpoint;

/** Returns an array of PfExploreViewpoint. */
GArray *pf_viewpoints_of(const PfExploreFloor *walkable, double sight_range);
