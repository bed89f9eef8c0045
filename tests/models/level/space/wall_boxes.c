#include "models/level/sim/space/wall_boxes.h"

#include "tests/models/level/space/mazes.h"

/** Returns how many of the lines among some points were clear. One point may be in a wall. */
static int compare_with_rays(const PfObstacles *obstacles, const PfWallBoxes *walls,
                             PfRandom *random)
{
    PfPlacedPoint points[PF_MAX_LINE_ENDS];
    uint32_t asked[PF_MAX_LINE_ENDS], lines[PF_MAX_LINE_ENDS];
    for (int i = 0; i < PF_MAX_LINE_ENDS; i++) {
        const PfTile any = {(int)pf_random_below(random, obstacles->width), 1};
        points[i] = pf_placed_point(obstacles, i == 0 ? pf_tile_centre(obstacles, any)
                                                      : random_open_point(obstacles, random));
        lines[i] = asked[i] = pf_random_below(random, 1 << PF_MAX_LINE_ENDS) & ~(1U << i);
    }
    pf_wall_boxes_keep_clear(walls, points, PF_MAX_LINE_ENDS, lines);
    int n_clear = 0, n_wrong = 0;
    for (int i = 0; i < PF_MAX_LINE_ENDS; i++) {
        for (int j = 0; j < PF_MAX_LINE_ENDS; j++) {
            const bool is_clear = pf_line_is_clear(obstacles, points[i].at, points[j].at);
            n_wrong += pf_wall_boxes_clear(walls, points[i].at, points[j].at) != is_clear;
            n_wrong += (lines[i] >> j & 1) != (is_clear && asked[i] >> j & 1);
            n_clear += is_clear && i != j;
        }
    }
    cr_assert_eq(n_wrong, 0);
    return n_clear;
}

Test(space, wall_boxes_answer_as_rays_do)
{
    PfRandom random = pf_random_stream(7, 0, 0);
    int n_clear = 0;
    for (int maze = 0; maze < 12; maze++) {
        g_autoptr(PfLevel) level = random_maze(&random);
        g_autoptr(PfObstacles) obstacles = pf_obstacles_new(level, PF_TILE_WALL, NULL, 0);
        g_autoptr(PfWallBoxes) walls = pf_wall_boxes_new(obstacles);
        for (int round = 0; round < 20; round++)
            n_clear += compare_with_rays(obstacles, walls, &random);
    }
    cr_expect_gt(n_clear, 5000);
}
