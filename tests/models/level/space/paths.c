#include "models/level/sim/space/regions.h"
#include "models/level/sim/space/walk.h"
#include "tests/models/level/space/mazes.h"

/** Relaxes every step until none improves. Unreachable tiles stay infinite. */
static double *distances_from(const PfObstacles *walls, PfTile start)
{
    const int width = walls->width, count = width * walls->height;
    double *distances = g_new(double, count);
    for (int i = 0; i < count; i++)
        distances[i] = INFINITY;
    distances[pf_tile_index(walls, start)] = 0;
    g_autoptr(GQueue) changed = g_queue_new();
    g_queue_push_tail(changed, GSIZE_TO_POINTER(pf_tile_index(walls, start)));
    while (!g_queue_is_empty(changed)) {
        const int at = GPOINTER_TO_INT(g_queue_pop_head(changed)), x = at % width, y = at / width;
        for (int step = 0; step < 9; step++) {
            const PfTile next = {x + step % 3 - 1, y + step / 3 - 1};
            if (pf_is_blocked(walls, next) || pf_is_blocked(walls, (PfTile){next.x, y}) ||
                pf_is_blocked(walls, (PfTile){x, next.y}))
                continue;
            const double through = distances[at] + hypot(next.x - x, next.y - y);
            if (through < distances[pf_tile_index(walls, next)] - 1e-9) {
                distances[pf_tile_index(walls, next)] = through;
                g_queue_push_tail(changed, GSIZE_TO_POINTER(pf_tile_index(walls, next)));
            }
        }
    }
    return distances;
}

Test(space, paths_are_shortest_and_exist_within_a_region)
{
    PfRandom random = pf_random_stream(3, 0, 0);
    for (int maze = 0; maze < 60; maze++) {
        g_autoptr(PfLevel) level = random_maze(&random);
        g_autoptr(PfObstacles) walls = pf_obstacles_new(level, PF_TILE_WALL, NULL, 0);
        g_autoptr(PfRegions) regions = pf_regions_new(walls);
        g_autoptr(PfPathSearch) search = pf_path_search_new(walls);
        const PfTile from = pf_tile_at(walls, random_open_point(walls, &random));
        g_autofree double *distances = distances_from(walls, from);
        for (int trip = 0; trip < 40; trip++) {
            const PfTile to = pf_tile_at(walls, random_open_point(walls, &random));
            const double shortest = distances[pf_tile_index(walls, to)];
            cr_assert_float_eq(pf_path_find(search, walls, from, to),
                               isinf(shortest) ? -1 : shortest, 1e-6);
            cr_assert_eq(pf_region_of(regions, from) == pf_region_of(regions, to),
                         !isinf(shortest));
        }
    }
}

static void check_walk(PfGround ground, PfVector at, PfVector goal)
{
    const PfObstacles *walls = ground.obstacles;
    const double tiles =
        pf_path_find(ground.search, walls, pf_tile_at(walls, at), pf_tile_at(walls, goal));
    PfWalk walk = {0};
    cr_assert_eq(pf_walk_plan(&walk, ground, at, goal), tiles >= 0);
    const float stride = walls->tile_size * (float)M_SQRT1_2 / 2;
    int strides = 0, in_walls = 0;
    for (; !pf_walk_is_over(&walk) && strides < 100000; strides++) {
        at = pf_walk_advance(&walk, ground, at, stride);
        in_walls += pf_is_blocked(walls, pf_tile_at(walls, at));
    }
    cr_assert_eq(in_walls, 0);
    cr_assert(tiles < 0 || (at.x == goal.x && at.y == goal.y));
    cr_assert_leq(strides * stride, (MAX(tiles, 0) + 2) * walls->tile_size);
}

Test(space, a_walk_arrives_by_open_tiles_and_is_no_longer_than_the_path)
{
    PfRandom random = pf_random_stream(4, 0, 0);
    for (int maze = 0; maze < 60; maze++) {
        g_autoptr(PfLevel) level = random_maze(&random);
        g_autoptr(PfObstacles) walls = pf_obstacles_new(level, PF_TILE_WALL, NULL, 0);
        g_autoptr(PfPathSearch) search = pf_path_search_new(walls);
        for (int trip = 0; trip < 30; trip++) {
            const PfVector from = random_open_point(walls, &random);
            check_walk((PfGround){walls, search}, from, random_open_point(walls, &random));
        }
    }
}

Test(space, a_point_in_a_wall_or_off_the_level_moves_to_near_floor)
{
    g_autoptr(PfLevel) level = pf_level_new(10, 1);
    memset(level->tiles + 1, PF_TILE_WALL, 7);
    g_autoptr(PfObstacles) walls = pf_obstacles_new(level, PF_TILE_WALL, NULL, 0);
    g_autoptr(PfRegions) regions = pf_regions_new(walls);
    cr_expect_float_eq(pf_nearest_open(regions, (PfVector){3.5F, 0.5F}).x, 0.9, 1e-5);
    cr_expect_float_eq(pf_nearest_open(regions, (PfVector){6.5F, 0.5F}).x, 8.1, 1e-5);
    cr_expect_float_eq(pf_nearest_open(regions, (PfVector){40, -3}).x, 9.9, 1e-5);
    cr_expect_eq(pf_nearest_open(regions, (PfVector){8.01F, 0.5F}).x, 8.01F);
}
