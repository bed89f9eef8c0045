/* A `standard` player's detour: an A* whose steps cost more on avoided and on unknown ground. */
#include "models/explore/sim/play.h"

enum { UNKNOWN_COST = 3 };

/* People do not find the best detour, and a search that hurries towards its goal costs far less. */
static const float HASTE = 2;
static const float NEAR_ENOUGH = 4; /* From here she walks straight up, whatever guards it. */

static uint32_t step_cost(const PfExplorePlay *play, uint32_t patch)
{
    const bool is_shunned =
        play->route.keeps_to_known_ground && !(play->map.marks[patch] & PF_MAP_SEEN);
    return 1 + (uint32_t)play->danger_map.costs[patch] + (is_shunned ? UNKNOWN_COST : 0);
}

static void expand(PfExplorePlay *play, uint32_t patch, PfVector goal)
{
    const PfExplorePatches *patches = play->map.patches;
    PfExplorePatchSearch *search = &play->route.search;
    search->nodes[patch].closed = true;
    for (unsigned sides = patches->ground[patch] % PF_GROUND_FLOOR; sides != 0;
         sides &= sides - 1) {
        const uint32_t next = patch + (uint32_t)patches->steps[__builtin_ctz(sides)];
        /* A step's cost depends on its end alone, so the first way to a patch is good enough. */
        if (search->marks[next] == search->mark ||
            (play->access.matters && !pf_can_walk_to(play, patches->anchors[next])))
            continue;
        const uint32_t cost = search->nodes[patch].cost + step_cost(play, next);
        const float left = pf_distance(patches->anchors[next], goal);
        search->marks[next] = search->mark;
        search->nodes[next] = (PfExplorePatchNode){cost, patch, false};
        pf_open_list_push(&search->open, next, (float)cost + HASTE / PF_PATCH_SIZE * left);
    }
}

/** Returns a patch by the target, or @start if there is no way. */
static uint32_t search_from(PfExplorePlay *play, uint32_t start)
{
    const PfExplorePatches *patches = play->map.patches;
    const PfVector goal = pf_route_end(play);
    const uint32_t goal_patch = pf_patch_at(patches, goal);
    PfExplorePatchSearch *search = &play->route.search;
    search->marks[start] = pf_patch_search_restart(search, patches);
    search->nodes[start] = (PfExplorePatchNode){0, start, false};
    pf_open_list_push(&search->open, start, 0);
    while (search->open.length > 0) {
        const uint32_t patch = pf_open_list_pop(&search->open);
        if (patch == goal_patch ||
            (pf_is_within(patches->anchors[patch], goal, NEAR_ENOUGH) &&
             pf_line_is_clear(play->ground.obstacles, patches->anchors[patch], goal)))
            return patch;
        expand(play, patch, goal);
    }
    return start;
}

/** Whether a straight walk is no worse than the stretch, with its @danger, that it cuts. */
static bool can_cut(const PfExplorePlay *play, PfVector from, PfVector to, int32_t danger)
{
    return pf_danger_map_along(play, from, to) <= danger &&
           pf_line_is_clear(play->ground.obstacles, from, to);
}

void pf_plan_standard_route(PfExplorePlay *play)
{
    const PfExplorePatches *patches = play->map.patches;
    PfExploreRoute *route = &play->route;
    const uint32_t start = play->map.last_walked;
    PfVector kept = pf_route_end(play);
    int32_t danger = 0;
    for (uint32_t patch = search_from(play, start);
         patch != start && route->n_waypoints < PF_MAX_WAYPOINTS;) {
        const uint32_t before = route->search.nodes[patch].parent;
        danger += play->danger_map.costs[patch];
        if (!can_cut(play, before == start ? play->body.at : patches->anchors[before], kept,
                     danger)) {
            kept = route->waypoints[route->n_waypoints++] = patches->anchors[patch];
            danger = play->danger_map.costs[patch];
        }
        patch = before;
    }
}
