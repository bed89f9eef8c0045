/* Rays over the mental map, eight at a time, to find the few that lead to unseen ground. */
#pragma once

#include "models/explore/sim/mind/mental_map.h"

enum { PF_RAY_GROUP = 8 };

/** The turn of each ray from her heading. */
typedef struct {
    float x[PF_RAY_GROUP], y[PF_RAY_GROUP];
    int count;
} PfExploreRayGroup;

/**
 * Returns a bit for each ray within @view's range whose first unseen patch is not opaque, and
 * writes for those how many seen patches come before it.
 */
typedef uint32_t PfExploreRaySifter(const PfExploreMentalMap *map, const PfView *view,
                                    const PfExploreRayGroup *rays, int32_t *n_seen);

PfExploreRaySifter pf_sift_rays_portably;

/** The quickest that this processor can run. All give the same answers. */
PfExploreRaySifter *pf_ray_sifter(void);

static inline PfVector pf_ray_direction(const PfExploreRayGroup *rays, int ray, PfVector facing)
{
    return pf_turned(facing, (PfVector){rays->x[ray], rays->y[ray]});
}
