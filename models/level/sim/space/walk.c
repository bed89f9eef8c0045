#include "models/level/sim/space/walk.h"

enum { MAX_TURNS = 4 * PF_WALK_CORNERS };

static void aim(PfWalk *walk, PfVector from)
{
    const PfVector corner = walk->corners[walk->next];
    walk->left = pf_distance(from, corner);
    if (walk->left > 0)
        walk->direction = pf_direction(from, corner, walk->left);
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
    aim(walk, from);
    return true;
}

static void turn_corner(PfWalk *walk, PfGround ground, PfVector corner)
{
    if (++walk->next < walk->n_corners)
        aim(walk, corner);
    else if (corner.x != walk->goal.x || corner.y != walk->goal.y)
        pf_walk_plan(walk, ground, corner, walk->goal);
}

PfVector pf_walk_advance(PfWalk *walk, PfGround ground, PfVector from, float distance)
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
