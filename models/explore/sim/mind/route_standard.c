/* A `standard` player's detour: an A* whose steps cost more on dreaded and on unknown ground. */
#include "models/explore/sim/play.h"

enum { UNKNOWN_COST = 3 };

/* People do not find the best detour, and a search that hurries towards its goal costs far less. */
static const float HASTE = 2;
static const float NEAR_ENOUGH = 4; /* From here she walks straight up, whatever guards it. */

static uint32_t step_cost(const PfPlay *play, uint32_t cell)
{
    const bool is_shunned =
        play->route.keeps_to_known_ground && !(play->map.marks[cell] & PF_MAP_SEEN);
    return 1 + (uint32_t)play->dread.costs[cell] + (is_shunned ? UNKNOWN_COST : 0);
}

static void expand(PfPlay *play, uint32_t cell)
{
    const PfCells *cells = play->map.cells;
    PfCellSearch *search = &play->route.search;
    search->nodes[cell].closed = true;
    for (unsigned sides = cells->ground[cell] % PF_GROUND_FLOOR; sides != 0; sides &= sides - 1) {
        const uint32_t next = cell + (uint32_t)cells->steps[__builtin_ctz(sides)];
        /* A step's cost depends on its end alone, so the first way to a cell is good enough. */
        if (search->marks[next] == search->mark ||
            (play->doors.matter && !pf_doors_can_reach(play, cells->anchors[next])))
            continue;
        const uint32_t cost = search->nodes[cell].cost + step_cost(play, next);
        const float left = pf_distance(cells->anchors[next], play->choice.target.point);
        search->marks[next] = search->mark;
        search->nodes[next] = (PfCellNode){cost, cell, false};
        pf_open_list_push(&search->open, next, (float)cost + HASTE / PF_CELL_SIZE * left);
    }
}

/** Returns a cell by the target, or @start if there is no way. */
static uint32_t search_from(PfPlay *play, uint32_t start)
{
    const PfCells *cells = play->map.cells;
    const PfVector goal = play->choice.target.point;
    const uint32_t goal_cell = pf_cell_at(cells, goal);
    PfCellSearch *search = &play->route.search;
    search->marks[start] = pf_cell_search_restart(search, cells);
    search->nodes[start] = (PfCellNode){0, start, false};
    pf_open_list_push(&search->open, start, 0);
    while (search->open.length > 0) {
        const uint32_t cell = pf_open_list_pop(&search->open);
        if (cell == goal_cell ||
            (pf_is_within(cells->anchors[cell], goal, NEAR_ENOUGH) &&
             pf_line_is_clear(play->ground.obstacles, cells->anchors[cell], goal)))
            return cell;
        expand(play, cell);
    }
    return start;
}

/** Whether a straight walk is no worse than the stretch of the plan, with its @dread, that it cuts.
 */
static bool can_cut(const PfPlay *play, PfVector from, PfVector to, int32_t dread)
{
    return pf_dread_along(play, from, to) <= dread &&
           pf_line_is_clear(play->ground.obstacles, from, to);
}

void pf_plan_standard_route(PfPlay *play)
{
    const PfCells *cells = play->map.cells;
    PfRoute *route = &play->route;
    const uint32_t start = play->map.last_walked;
    PfVector kept = play->choice.target.point;
    int32_t dread = 0;
    for (uint32_t cell = search_from(play, start);
         cell != start && route->n_waypoints < PF_MAX_WAYPOINTS;) {
        const uint32_t before = route->search.nodes[cell].parent;
        dread += play->dread.costs[cell];
        if (!can_cut(play, before == start ? play->body.at : cells->anchors[before], kept, dread)) {
            kept = route->waypoints[route->n_waypoints++] = cells->anchors[cell];
            dread = play->dread.costs[cell];
        }
        cell = before;
    }
}
