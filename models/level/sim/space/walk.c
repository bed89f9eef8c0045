#include "models/level/sim/space/walk.h"

enum { MAX_TURNS = 4 * PF_WALK_CORNERS };

static void aim(PfWalk *walk, PfVector from)
{
    const PfVector corner = walk->corners[walk->next];
    walk->left = pf_distance(from, corner);
    if (walk->left > 0)
        walk->direction = pf_direction(from, corner, walk->left);
}

/** Moves the next corner away from the wall, and cuts it in two, as far as the lines stay clear. */
static void round_corner(PfWalk *walk, const PfObstacles *obstacles, PfVector from)
{
    PfVector *corner = &walk->corners[walk->next];
    const PfVector after = corner[1];
    const float before_length = pf_distance(from, *corner),
                after_length = pf_distance(after, *corner);
    const PfVector sum = pf_along(pf_direction(from, *corner, before_length),
                                  pf_direction(after, *corner, after_length), 1);
    const float sharpness = sqrtf(pf_dot(sum, sum));
    if (sharpness < 1e-3F || before_length < walk->berth / 2)
        return;
    const PfVector outwards = pf_scaled(sum, 1 / sharpness);
    const float shift =
        (pf_cast_ray(obstacles, *corner, outwards, 2 * walk->berth + obstacles->tile_size) -
         obstacles->tile_size) /
        2;
    const PfVector apex = pf_along(*corner, outwards, shift);
    if (shift < walk->berth / 8 || !pf_line_is_clear(obstacles, from, apex) ||
        !pf_line_is_clear(obstacles, apex, after))
        return;
    const PfVector start =
        pf_along(apex, pf_between(apex, from), pf_lesser(shift / before_length, 0.4F));
    walk->bend_end = pf_along(apex, pf_between(apex, after), pf_lesser(shift / after_length, 0.4F));
    walk->is_in_bend = pf_line_is_clear(obstacles, start, walk->bend_end) &&
                       pf_line_is_clear(obstacles, walk->bend_end, after);
    *corner = walk->is_in_bend ? start : apex;
}

static void set_off(PfWalk *walk, const PfObstacles *obstacles, PfVector from)
{
    walk->is_in_bend = false;
    if (walk->berth > 0 && walk->next + 1 < walk->n_corners)
        round_corner(walk, obstacles, from);
    aim(walk, from);
}

/** Keeps only the points that cannot be cut off. Each sees the one before it. */
static void pull_taut(PfWalk *walk, const PfObstacles *obstacles, PfVector from,
                      const PfVector *points, size_t count)
{
    for (size_t i = 0; i < count && walk->n_corners < PF_WALK_CORNERS; i++)
        if (i + 1 == count || !pf_line_is_clear(obstacles, from, points[i + 1]))
            from = walk->corners[walk->n_corners++] = points[i];
}

static bool plan_around(PfWalk *walk, PfGround ground, PfVector from)
{
    const PfObstacles *obstacles = ground.obstacles;
    const PfTile start = pf_tile_at(obstacles, from), end = pf_tile_at(obstacles, walk->goal);
    if (pf_path_find(ground.search, obstacles, start, end) < 0)
        return false;

    PfTile turns[MAX_TURNS];
    const size_t n_turns = pf_path_turns(ground.search, turns, MAX_TURNS);
    PfVector points[MAX_TURNS + 2] = {pf_tile_centre(obstacles, start)};
    size_t count = 1;
    for (size_t i = 0; i < n_turns; i++)
        points[count++] = pf_tile_centre(obstacles, turns[i]);
    if (n_turns == 0 || (turns[n_turns - 1].x == end.x && turns[n_turns - 1].y == end.y))
        points[count++] = walk->goal;
    pull_taut(walk, obstacles, from, points, count);
    return true;
}

bool pf_walk_plan(PfWalk *walk, PfGround ground, PfVector from, PfVector to)
{
    walk->goal = to;
    walk->next = walk->n_corners = 0;
    if (pf_is_blocked(ground.obstacles, pf_tile_at(ground.obstacles, to)))
        return false;
    if (pf_line_is_clear(ground.obstacles, from, to))
        walk->corners[walk->n_corners++] = to;
    else if (!plan_around(walk, ground, from))
        return false;
    set_off(walk, ground.obstacles, from);
    return true;
}

static void turn_corner(PfWalk *walk, PfGround ground, PfVector corner)
{
    if (walk->is_in_bend) {
        walk->is_in_bend = false;
        walk->corners[walk->next] = walk->bend_end;
        aim(walk, corner);
    } else if (++walk->next < walk->n_corners) {
        set_off(walk, ground.obstacles, corner);
    } else if (corner.x != walk->goal.x || corner.y != walk->goal.y) {
        pf_walk_plan(walk, ground, corner, walk->goal);
    }
}

PfVector pf_walk_advance_slowly(PfWalk *walk, PfGround ground, PfVector from, float distance)
{
    while (!pf_walk_is_over(walk)) {
        const PfVector corner = walk->corners[walk->next];
        if (distance >= walk->left) {
            distance -= walk->left;
            from = corner;
            turn_corner(walk, ground, corner);
            continue;
        }
        walk->left -= distance;
        from = pf_along(corner, walk->direction, -walk->left);
        if (!pf_is_blocked(ground.obstacles, pf_tile_at(ground.obstacles, from)))
            break;
        /* The line grazes an obstacle here, and rounding fell on the wrong side. */
        distance = ground.obstacles->tile_size / 16;
    }
    return from;
}
