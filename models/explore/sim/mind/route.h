/* The way to the target: straight over the true level, or by waypoints from the mental map. */
#pragma once

#include "models/explore/sim/mind/patch_search.h"
#include "models/explore/sim/part.h"

enum { PF_MAX_WAYPOINTS = 256 };

typedef struct {
    PfWalk walk; /* To the next waypoint, or else to the target. */
    PfVector waypoints[PF_MAX_WAYPOINTS];
    uint32_t n_waypoints; /* The next one is last. */
    int32_t way; /* The link that all this leads to, or PF_JUST_WALK for the target itself. */
    bool keeps_to_known_ground;
    PfExplorePatchSearch search;
} PfExploreRoute;

void pf_route_init(PfExploreRoute *route, const PfExploreWorld *world);
void pf_route_clear(PfExploreRoute *route);

static inline void pf_route_stop(PfExploreRoute *route)
{
    route->n_waypoints = 0;
    route->way = PF_JUST_WALK;
    pf_walk_stop(&route->walk);
}

/** Where the present stretch on foot ends. */
PfVector pf_route_end(const PfExplorePlay *play);

/** Settles the point of a new target, and sets out for it or gives it up. */
void pf_route_plan(PfExplorePlay *play);

/** Plans again if the way ahead has come to be avoided. */
void pf_route_reconsider(PfExplorePlay *play);

/** Passes waypoints, corrects a misremembered point, and notices arrival. */
void pf_route_keep_up(PfExplorePlay *play);

/* These fill the waypoints, and may leave none. */
void pf_plan_pathos_route(PfExplorePlay *play);
void pf_plan_standard_route(PfExplorePlay *play);
