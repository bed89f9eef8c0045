#include "models/level/sim/space/sight.h"

#include "tests/models/level/space/mazes.h"

/** Where a ray first enters a wall that has been grown by @margin tiles. */
static double first_hit(const PfLevel *level, PfVector from, PfVector direction, double margin)
{
    double first = INFINITY;
    const double x = from.x / level->tile_size, y = from.y / level->tile_size;
    for (int row = -1; row <= (int)level->height; row++) {
        for (int column = -1; column <= (int)level->width; column++) {
            if (!pf_level_tile(level, column, row))
                continue;
            const double left = (column - margin - x) / direction.x;
            const double right = (column + 1 + margin - x) / direction.x;
            const double top = (row - margin - y) / direction.y;
            const double bottom = (row + 1 + margin - y) / direction.y;
            const double enters = fmax(fmin(left, right), fmin(top, bottom));
            const double leaves = fmin(fmax(left, right), fmax(top, bottom));
            if (enters <= leaves && leaves > 0)
                first = fmin(first, enters);
        }
    }
    return first * level->tile_size;
}

Test(space, a_ray_stops_at_the_first_wall)
{
    PfRandom random = pf_random_stream(1, 0, 0);
    for (int maze = 0; maze < 30; maze++) {
        g_autoptr(PfLevel) level = random_maze(&random);
        g_autoptr(PfObstacles) walls = pf_obstacles_new(level, PF_TILE_WALL, NULL, 0);
        for (int ray = 0; ray < 24; ray++) {
            const PfVector from = random_open_point(walls, &random);
            const double heading = ray < 8 ? 45 * ray : 360 * pf_random_unit(&random);
            const PfVector direction = pf_heading_direction(heading);
            const float length = pf_cast_ray(walls, from, direction, 1000);
            cr_assert_geq(length, first_hit(level, from, direction, 1e-3));
            cr_assert_leq(length, first_hit(level, from, direction, -1e-3));
            cr_assert_eq(pf_cast_ray(walls, from, direction, length / 2), length / 2);
        }
    }
}

Test(space, no_line_slips_between_walls_that_meet_at_a_corner)
{
    g_autoptr(PfLevel) level = pf_level_new(2, 2);
    level->tiles[1] = level->tiles[2] = PF_TILE_WALL;
    g_autoptr(PfObstacles) walls = pf_obstacles_new(level, PF_TILE_WALL, NULL, 0);
    cr_expect_not(pf_line_is_clear(walls, (PfVector){0.5F, 0.5F}, (PfVector){1.5F, 1.5F}));
    cr_expect_not(pf_line_is_clear(walls, (PfVector){1.5F, 1.5F}, (PfVector){0.5F, 0.5F}));
}

Test(space, a_gate_opens_in_one_copy_only)
{
    g_autoptr(PfLevel) level = pf_level_new(9, 1);
    const PfLevelRect gate = {{4, 0}, {5, 1}};
    const PfVector west = {0.5F, 0.5F}, east = {8.5F, 0.5F};
    g_autoptr(PfObstacles) shut = pf_obstacles_new(level, PF_TILE_WALL, &gate, 1);
    g_autoptr(PfObstacles) own = pf_obstacles_copy(shut);
    pf_obstacles_set_gate(own, level, PF_TILE_WALL, gate, false);
    cr_expect(pf_line_is_clear(own, west, east));
    cr_expect_float_eq(pf_cast_ray(shut, west, (PfVector){1, 0}, 20), 3.5, 1e-5);
}

static void check_look(PfSightQuery *query, uint32_t *seen, size_t *n_seen,
                       const PfObstacles *walls, const PfVector *points, size_t n_points,
                       const PfView *view)
{
    if (pf_sight_query_look(query, view))
        *n_seen = pf_sight_query_list(query, seen);
    const size_t count = *n_seen;
    size_t expected = 0;
    for (uint32_t i = 0; i < n_points; i++)
        if (pf_view_contains(view, points[i]) &&
            pf_shows_from(walls, pf_tile_at(walls, view->eye), points[i]))
            cr_assert(expected < count && seen[expected++] == i);
    cr_assert_eq(count, expected);
}

/** Keeps @in_view up to date from the changes alone, and compares it with the @count in @seen. */
static void check_changes(PfSightQuery *query, bool *in_view, const uint32_t *seen, size_t count)
{
    uint32_t come_indexes[100], gone_indexes[100];
    PfPointList come = {come_indexes, 0}, gone = {gone_indexes, 0};
    pf_sight_query_changes(query, &come, &gone);
    for (size_t i = 0; i < gone.count; i++)
        in_view[gone.indexes[i]] = false;
    for (size_t i = 0; i < come.count; i++)
        in_view[come.indexes[i]] = true;
    bool expected[100] = {0};
    for (size_t i = 0; i < count; i++)
        expected[seen[i]] = true;
    cr_assert_arr_eq(in_view, expected, sizeof expected);
}

Test(space, the_sight_table_sees_what_rays_see_whether_filled_or_not)
{
    PfRandom random = pf_random_stream(2, 0, 0);
    for (int maze = 0; maze < 12; maze++) {
        g_autoptr(PfLevel) level = random_maze(&random);
        g_autoptr(PfObstacles) walls = pf_obstacles_new(level, PF_TILE_WALL, NULL, 0);
        PfVector points[100];
        const size_t count = maze * 9;
        for (size_t i = 0; i < count; i++)
            points[i] = random_open_point(walls, &random);
        g_autoptr(PfSightTable) table =
            pf_sight_table_new(walls, walls, points, count, 20, maze % 3 ? UINT64_MAX : 0);
        g_autoptr(PfSightQuery) query = pf_sight_query_new(table);
        uint32_t seen[100];
        size_t n_seen = 0;
        bool in_view[100] = {0};
        PfVector eye = {0, 0};
        for (int look = 0; look < 100; look++) {
            eye = look % 2 == 0 ? random_open_point(walls, &random) : eye;
            const PfView view = {eye, pf_heading_direction(look * 17), 20, pf_turn(look * 1.8).x};
            check_look(query, seen, &n_seen, walls, points, count, &view);
            check_changes(query, in_view, seen, n_seen);
        }
    }
}

Test(space, headings_run_clockwise_from_north)
{
    cr_expect_float_eq(pf_heading_direction(0).y, -1, 1e-6);
    cr_expect_float_eq(pf_heading_direction(90).x, 1, 1e-6);
    cr_expect_float_eq(pf_direction_heading(pf_heading_direction(316.4)), 316.4, 1e-4);
}

Test(space, whole_turns_leave_a_heading_as_it_is)
{
    cr_expect_float_eq(pf_direction_heading(pf_heading_direction(450)), 90, 1e-4);
    cr_expect_float_eq(pf_direction_heading(pf_heading_direction(1e9)), 280, 1e-4);
    cr_expect_float_eq(pf_direction_heading(pf_heading_direction(-1e9)), 80, 1e-4);
    const PfVector farthest = pf_heading_direction(G_MAXDOUBLE);
    cr_expect_float_eq(pf_dot(farthest, farthest), 1, 1e-6);
}
