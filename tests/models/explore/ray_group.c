#include "models/explore/sim/mind/ray_group.h"

#include "common/base/random.h"

#include <criterion/criterion.h>

enum { SIDE = 40 };

Test(explore_rays, every_processor_sifts_the_same_rays)
{
    uint8_t marks[SIDE * SIDE + PF_GROUND_SLACK] = {0}, ground[sizeof marks] = {0};
    const PfExplorePatches patches = {.columns = SIDE, .ground = ground};
    const PfExploreMentalMap map = {.patches = &patches, .marks = marks};
    PfRandom random = pf_random_stream(3, 0, 0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const bool is_edge = i % SIDE % (SIDE - 1) == 0 || i / SIDE % (SIDE - 1) == 0;
        marks[i] = is_edge || pf_random_below(&random, 20) == 0 ? PF_MAP_FAMILIAR : PF_MAP_WALKED;
        ground[i] =
            is_edge || pf_random_below(&random, 3) == 0 ? PF_GROUND_OPAQUE : PF_GROUND_FLOOR;
    }
    PfExploreRayGroup rays;
    for (int i = 0; i < PF_RAY_GROUP; i++) {
        rays.x[i] = pf_turn(45 * i).x;
        rays.y[i] = pf_turn(45 * i).y;
    }
    int n_found = 0;
    for (int look = 0; look < 500; look++) {
        const PfView view = {{3 + (float)look * 0.14F, 3 + (float)(look * 7 % 70)},
                             pf_turn(look),
                             1 + (float)(look % 90),
                             0};
        int32_t expected[PF_RAY_GROUP], n_seen[PF_RAY_GROUP];
        rays.count = 1 + look % PF_RAY_GROUP;
        const uint32_t found = pf_sift_rays_portably(&map, &view, &rays, expected);
        cr_assert_eq(pf_ray_sifter()(&map, &view, &rays, n_seen), found);
        for (int i = 0; i < PF_RAY_GROUP; i++)
            cr_assert(!(found >> i & 1) || n_seen[i] == expected[i]);
        n_found += __builtin_popcount(found);
    }
    cr_expect_gt(n_found, 200);
}
