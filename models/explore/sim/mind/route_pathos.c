/* PathOS's route from memory: an A* in which danger only bends the order of the search. */
#include "models/explore/sim/play.h"

#include <stdlib.h>

static const float WAYPOINT_SPACING = 8, MAX_DANGER = 8;

/**
 * Positive for a player who would avoid danger. The first PathOS had one type of enemy. PathOS+
 * reads the three upper tiers from the row of aggression, whatever the motive.
 */
static float danger_cost(const PfPlay *play)
{
    static const PfMotive MOTIVES[] = {PF_AGGRESSION, PF_ADRENALINE, PF_CAUTION};
    const PfTraits *types = play->settings.traits;
    const double upper_tiers = types[PF_TYPE_ENEMY_MEDIUM].weights[PF_AGGRESSION] +
                               types[PF_TYPE_ENEMY_HIGH].weights[PF_AGGRESSION] +
                               types[PF_TYPE_BOSS].weights[PF_AGGRESSION];
    double cost = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(MOTIVES); i++) {
        const PfMotive motive = MOTIVES[i];
        const double own =
            types[PF_TYPE_ENEMY_LOW].weights[motive] + types[PF_TYPE_HAZARD].weights[motive];
        cost -= play->motives[motive] *
                (play->settings.behaviour == PF_PATHOS ? own / 2 : (own + upper_tiers) / 5);
    }
    return (float)cost;
}

static float danger_at(const PfPlay *play, PfTile place, float cost)
{
    float sum = 0;
    for (uint32_t i = 0; i < play->memory.n_open; i++) {
        const PfEntity *entity = pf_entity(play, play->memory.open[i]);
        if (pf_is_danger(entity->base))
            sum += 1 / pf_greater(
                           pf_distance_squared(pf_cell_centre(play->map.cells, place), entity->at),
                           1e-6F);
    }
    return pf_lesser(cost * sum, MAX_DANGER);
}

static int steps_between(PfTile a, PfTile b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/** Returns true on reaching @goal. As in PathOS, a better way to a cell does not move it up. */
static bool expand(PfPlay *play, uint32_t cell, uint32_t goal, float cost)
{
    const PfCells *cells = play->map.cells;
    PfCellSearch *search = &play->route.search;
    const PfCellNode step = {search->nodes[cell].cost + 1, cell, false};
    search->nodes[cell].closed = true;
    for (PfSide side = 0; side < PF_N_SIDES; side++) {
        const uint32_t next = cell + (uint32_t)cells->steps[side];
        const int state = next < cells->count ? play->map.marks[next] & PF_MAP_STATE : 0;
        if (state != PF_MAP_SEEN && state != PF_MAP_WALKED)
            continue;
        if (search->marks[next] == search->mark) {
            if (!search->nodes[next].closed && step.cost < search->nodes[next].cost)
                search->nodes[next] = step;
            continue;
        }
        search->marks[next] = search->mark;
        search->nodes[next] = step;
        if (next == goal)
            return true;
        const PfTile place = pf_cell_place_of(cells, next);
        const double tie_break = 1e-6 * pf_chance(play);
        pf_open_list_push(&search->open, next,
                          (double)step.cost + steps_between(place, pf_cell_place_of(cells, goal)) +
                              danger_at(play, place, cost) + tie_break);
    }
    return false;
}

/** Returns the goal's cell, or the nearest to it that known ground leads to. */
static uint32_t search_from(PfPlay *play, uint32_t start, uint32_t goal)
{
    const PfCells *cells = play->map.cells;
    PfCellSearch *search = &play->route.search;
    const float cost = danger_cost(play);
    search->marks[start] = pf_cell_search_restart(search, cells);
    search->nodes[start] = (PfCellNode){0, start, false};
    pf_open_list_push(&search->open, start, 0);
    uint32_t nearest = start;
    for (int least = INT_MAX; search->open.length > 0 && least > 0;) {
        const uint32_t cell = pf_open_list_pop(&search->open);
        const int steps =
            steps_between(pf_cell_place_of(cells, cell), pf_cell_place_of(cells, goal));
        if (steps < least) {
            least = steps;
            nearest = cell;
        }
        if (expand(play, cell, goal, cost))
            return goal;
    }
    return nearest;
}

void pf_plan_pathos_route(PfPlay *play)
{
    const PfCells *cells = play->map.cells;
    PfRoute *route = &play->route;
    const uint32_t start = play->map.last_walked;
    uint32_t cell = search_from(play, start, pf_cell_at(cells, play->choice.target.point));
    PfVector kept = pf_cell_centre(cells, pf_cell_place_of(cells, cell));
    for (; cell != start && route->n_waypoints < PF_MAX_WAYPOINTS;
         cell = route->search.nodes[cell].parent) {
        const PfVector centre = pf_cell_centre(cells, pf_cell_place_of(cells, cell));
        if (pf_is_within(centre, kept, WAYPOINT_SPACING))
            continue;
        kept = centre;
        const PfVector corner = pf_along(centre, (PfVector){-1, 1}, PF_CELL_SIZE / 2);
        route->waypoints[route->n_waypoints++] =
            pf_nearest_open(play->world->terrain.regions, corner);
    }
}
