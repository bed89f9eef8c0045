#include "models/explore/sim/mind/route.h"

#include "models/explore/sim/action/crossing.h"
#include "models/explore/sim/record/narration.h"

static const float PATHOS_WAYPOINT_RADIUS = 1, TARGET_HAS_MOVED = 1;

void pf_route_init(PfExploreRoute *route, const PfExploreWorld *world)
{
    const uint32_t count = world->patches->count;
    route->search = (PfExplorePatchSearch){.marks = g_new0(uint32_t, count),
                                           .nodes = g_new(PfExplorePatchNode, count),
                                           .queue = g_new(PfExplorePatchVisit, count),
                                           .open = pf_open_list_new(count)};
}

void pf_route_clear(PfExploreRoute *route)
{
    g_free(route->search.marks);
    g_free(route->search.nodes);
    g_free(route->search.queue);
    pf_open_list_clear(&route->search.open);
}

PfVector pf_route_end(const PfExplorePlay *play)
{
    return play->route.way >= 0 ? play->world->terrain.ways[play->route.way].from
                                : play->choice.target.point;
}

static bool walk_to(PfExplorePlay *play, PfVector point)
{
    return pf_can_walk_to(play, point) &&
           pf_walk_plan(&play->route.walk, play->ground, play->body.at, point);
}

/** Heads for the next waypoint. If there is none, or no way to it, heads for the target. */
static void set_out(PfExplorePlay *play)
{
    PfExploreRoute *route = &play->route;
    if (route->n_waypoints > 0 && walk_to(play, route->waypoints[route->n_waypoints - 1]))
        return;
    route->n_waypoints = 0;
    if (play->access.has_links && route->way < 0)
        route->way = pf_access_way_to(play, play->choice.target.point);
    if (!walk_to(play, pf_route_end(play)))
        pf_choice_give_up(play);
}

/** Aims at where the target entity really is, or was last seen. Returns false if she cannot. */
static bool aim_exactly(PfExplorePlay *play)
{
    PfExploreTarget *target = &play->choice.target;
    const PfExploreEntity *entity = pf_entity(play, target->entity);
    target->is_exact = true;
    if (play->is_standard)
        return pf_access_approach(play, target->entity, &target->point);
    target->point = entity->stand;
    return entity->is_reachable && pf_is_within(entity->stand, entity->at, entity->radius);
}

static bool aim(PfExplorePlay *play)
{
    PfExploreTarget *target = &play->choice.target;
    if (target->entity == PF_NO_ENTITY)
        return pf_can_reach(play, target->point);
    if (!aim_exactly(play))
        return false;
    if (pf_memory_is_sure(play, target->entity))
        return true;
    const PfVector recalled =
        pf_nearest_open(play->world->terrain.regions, pf_memory_recall(play, target->entity));
    /* No `standard` player misremembers a thing to the far side of a wall. */
    if (pf_can_reach(play, recalled) &&
        (!play->is_standard || pf_line_is_clear(play->ground.obstacles, target->point, recalled))) {
        target->point = recalled;
        target->is_exact = false;
    }
    return true;
}

static bool is_dangerous(const PfExplorePlay *play)
{
    const PfExploreRoute *route = &play->route;
    PfVector from = play->body.at;
    for (uint32_t i = route->walk.next; i < route->walk.n_corners; from = route->walk.corners[i++])
        if (pf_danger_map_along(play, from, route->walk.corners[i]) > 0)
            return true;
    for (uint32_t i = route->n_waypoints; i-- > 0; from = route->waypoints[i])
        if (pf_danger_map_along(play, from, route->waypoints[i]) > 0)
            return true;
    return route->n_waypoints > 0 && pf_danger_map_along(play, from, pf_route_end(play)) > 0;
}

static bool turns_in_unknown_ground(const PfExplorePlay *play)
{
    const PfWalk *walk = &play->route.walk;
    for (uint32_t i = 0; i + 1 < walk->n_corners; i++)
        if (!(play->map.marks[pf_patch_at(play->map.patches, walk->corners[i])] & PF_MAP_SEEN))
            return true;
    return false;
}

static void plan_on_map(PfExplorePlay *play)
{
    play->route.n_waypoints = 0;
    (play->is_standard ? pf_plan_standard_route : pf_plan_pathos_route)(play);
    if (play->run->trace != NULL)
        pf_narrate_route(play);
    set_out(play);
}

void pf_route_plan(PfExplorePlay *play)
{
    PfExploreRoute *route = &play->route;
    if (!aim(play)) {
        pf_choice_give_up(play);
        return;
    }
    route->n_waypoints = 0;
    route->way = PF_JUST_WALK;
    route->keeps_to_known_ground =
        pf_chance(play) < (pf_motive(play, PF_CAUTION) + 1 - pf_motive(play, PF_CURIOSITY)) / 2;
    if (!play->is_standard && route->keeps_to_known_ground) {
        plan_on_map(play);
        return;
    }
    set_out(play);
    play->danger_map.has_grown = false;
    if (play->is_standard && !play->choice.target.is_reached &&
        (is_dangerous(play) || (route->keeps_to_known_ground && turns_in_unknown_ground(play))))
        plan_on_map(play);
}

void pf_route_reconsider(PfExplorePlay *play)
{
    play->danger_map.has_grown = false;
    if (is_dangerous(play))
        plan_on_map(play);
}

static void correct_aim(PfExplorePlay *play)
{
    if (!aim_exactly(play))
        pf_choice_give_up(play);
    else if (play->route.n_waypoints == 0)
        set_out(play);
}

static bool sees_it_elsewhere(const PfExplorePlay *play)
{
    const PfExploreTarget *target = &play->choice.target;
    if ((target->is_exact && play->enemies.count == 0) || target->entity == PF_NO_ENTITY)
        return false;
    const PfExploreMemoryEntry *entry = &play->memory.entries[target->entity];
    if (!pf_memory_is_sure(play, target->entity) || entry->flags & PF_MEMO_VISITED)
        return false;
    if (!target->is_exact)
        return play->is_standard || play->route.n_waypoints == 0;
    return pf_enemy_moves(&play->enemies, target->entity) &&
           !pf_is_within(entry->at, target->point, TARGET_HAS_MOVED);
}

/** A `standard` player who finds nothing there casts about for it, and failing that lets it go. */
static void reach_point(PfExplorePlay *play)
{
    const PfExploreTarget *target = &play->choice.target;
    const uint32_t entity = target->entity;
    if (!play->is_standard || entity == PF_NO_ENTITY || pf_desire_shortfall(play, entity) != 0) {
        pf_choice_arrive(play);
    } else if (!target->is_exact) {
        correct_aim(play);
    } else if (pf_enemy_moves(&play->enemies, entity)) {
        pf_choice_arrive(play);
        if (!pf_memory_is_sure(play, entity))
            pf_memory_forget(play, entity, "it is no longer there");
    } else {
        pf_choice_give_up(play);
    }
}

static void reach_link(PfExplorePlay *play)
{
    const uint32_t way = (uint32_t)play->route.way;
    const int32_t link = play->world->terrain.ways[way].entity;
    pf_route_stop(&play->route);
    if (link >= 0 && pf_desire_shortfall(play, (uint32_t)link) != 0)
        pf_route_plan(play);
    else
        pf_crossing_begin(play, way);
}

void pf_route_keep_up(PfExplorePlay *play)
{
    PfExploreRoute *route = &play->route;
    if (sees_it_elsewhere(play)) {
        play->choice.target.is_reached = false;
        correct_aim(play);
    } else if (route->n_waypoints == 0) {
        if (pf_walk_is_over(&route->walk) && !play->choice.target.is_reached)
            (route->way >= 0 ? reach_link : reach_point)(play);
    } else if (pf_walk_is_over(&route->walk) ||
               (!play->is_standard &&
                pf_is_within(play->body.at, route->walk.goal, PATHOS_WAYPOINT_RADIUS))) {
        route->n_waypoints--;
        set_out(play);
    }
}
