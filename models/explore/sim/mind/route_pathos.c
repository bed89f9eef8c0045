/* PathOS's route from memory: an A* in which danger only bends the order of the search. */
#include "models/explore/sim/play.h"

#include <stdlib.h>

static const float WAYPOINT_SPACING = 8, MAX_DANGER = 8;

/**
 * Positive for a player who would avoid danger. The first PathOS had one type of enemy. PathOS+
 * reads the three upper tiers from the row of aggression, whatever the motive.
 */
static float danger_cost(const PfExplorePlay *play)
{
    static const PfExploreMotive MOTIVES[] = {PF_AGGRESSION, PF_ADRENALINE, PF_CAUTION};
    const PfExploreTraits *types = play->settings.traits;
    const double upper_tiers = types[PF_TYPE_ENEMY_MEDIUM].weights[PF_AGGRESSION] +
                               types[PF_TYPE_ENEMY_HIGH].weights[PF_AGGRESSION] +
                               types[PF_TYPE_BOSS].weights[PF_AGGRESSION];
    double cost = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(MOTIVES); i++) {
        const PfExploreMotive motive = MOTIVES[i];
        const double own =
            types[PF_TYPE_ENEMY_LOW].weights[motive] + types[PF_TYPE_HAZARD].weights[motive];
        cost -= play->motives[motive] *
                (play->settings.behaviour == PF_PATHOS ? own / 2 : (own + upper_tiers) / 5);
    }
    return (float)cost;
}

static float danger_at(const PfExplorePlay *play, PfTile place, float cost)
{
    float sum = 0;
    for (uint32_t i = 0; i < play->memory.n_open; i++) {
        const PfExploreEntity *entity = pf_entity(play, play->memory.open[i]);
        if (pf_is_danger(entity->base))
            sum += 1 / pf_greater(pf_distance_squared(pf_patch_centre(play->map.patches, place),
                                                      entity->at),
                                  1e-6F);
    }
    return pf_lesser(cost * sum, MAX_DANGER);
}

static int steps_between(PfTile a, PfTile b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/** Returns true on reaching @goal. As in PathOS, a better way to a patch does not move it up. */
static bool expand(PfExplorePlay *play, uint32_t patch, uint32_t goal, float cost)
{
    const PfExplorePatches *patches = play->map.patches;
    PfExplorePatchSearch *search = &play->route.search;
    const PfExplorePatchNode step = {search->nodes[patch].cost + 1, patch, false};
    search->nodes[patch].closed = true;
    for (PfSide side = 0; side < PF_N_SIDES; side++) {
        const uint32_t next = patch + (uint32_t)patches->steps[side];
        const int state = next < patches->count ? play->map.marks[next] & PF_MAP_STATE : 0;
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
        const PfTile place = pf_patch_place_of(patches, next);
        const double tie_break = 1e-6 * pf_chance(play);
        pf_open_list_push(&search->open, next,
                          (double)step.cost +
                              steps_between(place, pf_patch_place_of(patches, goal)) +
                              danger_at(play, place, cost) + tie_break);
    }
    return false;
}

/** Returns the goal's patch, or the nearest to it that known ground leads to. */
static uint32_t search_from(PfExplorePlay *play, uint32_t start, uint32_t goal)
{
    const PfExplorePatches *patches = play->map.patches;
    PfExplorePatchSearch *search = &play->route.search;
    const float cost = danger_cost(play);
    search->marks[start] = pf_patch_search_restart(search, patches);
    search->nodes[start] = (PfExplorePatchNode){0, start, false};
    pf_open_list_push(&search->open, start, 0);
    uint32_t nearest = start;
    for (int least = INT_MAX; search->open.length > 0 && least > 0;) {
        const uint32_t patch = pf_open_list_pop(&search->open);
        const int steps =
            steps_between(pf_patch_place_of(patches, patch), pf_patch_place_of(patches, goal));
        if (steps < least) {
            least = steps;
            nearest = patch;
        }
        if (expand(play, patch, goal, cost))
            return goal;
    }
    return nearest;
}

void pf_plan_pathos_route(PfExplorePlay *play)
{
    const PfExplorePatches *patches = play->map.patches;
    PfExploreRoute *route = &play->route;
    const uint32_t start = play->map.last_walked;
    uint32_t patch = search_from(play, start, pf_patch_at(patches, play->choice.target.point));
    PfVector kept = pf_patch_centre(patches, pf_patch_place_of(patches, patch));
    for (; patch != start && route->n_waypoints < PF_MAX_WAYPOINTS;
         patch = route->search.nodes[patch].parent) {
        const PfVector centre = pf_patch_centre(patches, pf_patch_place_of(patches, patch));
        if (pf_is_within(centre, kept, WAYPOINT_SPACING))
            continue;
        kept = centre;
        const PfVector corner = pf_along(centre, (PfVector){-1, 1}, PF_PATCH_SIZE / 2);
        route->waypoints[route->n_waypoints++] =
            pf_nearest_open(play->world->terrain.regions, corner);
    }
}
