/* Gives a state a place to go, and a route there. */
#include "models/arena/sim/mind/stages.h"

enum { N_SAMPLES = 8 };

#define LONGEST_DETOUR 1.4F /* Times the shortest way. */
#define WRONG_TURN_SECONDS 2.0F
#define FLIGHT_SECONDS 3.5F
#define AMBUSH_SECONDS 3.0F /* That the most cautious wait at a place. */
#define BLIND_FIRE_SECONDS 1.2F

static int draw_spot(PfArenaBotMind *mind, int among)
{
    return (int)pf_random_below(&mind->random, (uint32_t)among);
}

void pf_bot_head_for(PfArenaBotMind *mind, PfVector goal)
{
    mind->plan.goal = goal;
    mind->plan.is_detour = false;
    const PfArenaWaypointGraph *graph = mind->graph;
    const PfTerrain *terrain = &graph->arena->terrain;
    const int32_t way = graph->n_ways == 0
                            ? PF_JUST_WALK
                            : pf_way_towards(graph->way_table, graph->ways, graph->n_ways,
                                             pf_region_point(terrain, mind->self->at),
                                             pf_region_point(terrain, goal));
    mind->plan.way = way >= 0 ? &terrain->ways[way] : NULL;
    mind->plan.crossing = 0;
    pf_walk_plan(&mind->plan.walk, mind->ground, mind->self->at,
                 way >= 0 ? mind->plan.way->from : goal);
}

/** Returns a spot to pass on the way to @goal, by mistake or for a change; or -1. */
static int draw_detour(PfArenaBotMind *mind, PfVector goal)
{
    const bool is_lost = pf_bot_chance(mind, mind->profile->abilities.wrong_turns);
    if (!is_lost && !pf_bot_chance(mind, mind->settings->choices.detours))
        return -1;
    const float *from_here = pf_waypoint_graph_distances(mind->graph, mind->self->at);
    const float *from_goal = pf_waypoint_graph_distances(mind->graph, goal);
    const float direct = from_here[pf_waypoint_graph_spot(mind->graph, goal)];
    const float astray = WRONG_TURN_SECONDS * mind->settings->body.speed;
    for (int i = 0; i < 2 * N_SAMPLES; i++) {
        const int spot = draw_spot(mind, mind->graph->n_spots);
        if (is_lost ? from_here[spot] < astray && from_goal[spot] > direct
                    : from_here[spot] + from_goal[spot] < LONGEST_DETOUR * direct)
            return spot;
    }
    return -1;
}

static void travel_to(PfArenaBotMind *mind, PfVector goal)
{
    const bool has_leisure = !pf_bot_is_classic(mind) && !mind->sees_foe;
    const int via = has_leisure ? draw_detour(mind, goal) : -1;
    pf_bot_head_for(mind, via >= 0 ? mind->graph->spots[via] : goal);
    mind->plan.goal = goal;
    mind->plan.is_detour = via >= 0;
}

/** Goes to one of the first @among spots, and if possible not to one close by. */
static void wander(PfArenaBotMind *mind, int among)
{
    const float *distances = pf_waypoint_graph_distances(mind->graph, mind->self->at);
    PfVector goal = mind->self->at;
    for (int i = 0; i < N_SAMPLES; i++) {
        const int spot = draw_spot(mind, among);
        if (distances[spot] >= PF_WAYPOINT_FAR)
            continue;
        goal = mind->graph->spots[spot];
        if (distances[spot] > mind->settings->body.speed)
            break;
    }
    travel_to(mind, goal);
}

/** Goes where the foe would be by now, had they kept going for a second. */
static void pursue(PfArenaBotMind *mind)
{
    const PfArenaLevel *arena = mind->graph->arena;
    if (mind->foe != NULL) {
        const PfVector ahead = pf_along(mind->foe->at, mind->foe->velocity, 1);
        const bool leads_on = pf_arena_level_reaches(arena, mind->foe->at) &&
                              pf_line_is_clear(arena->terrain.solid, mind->foe->at, ahead);
        const PfVector guess = leads_on ? ahead : mind->foe->at;
        const PfVector goal = pf_tile_centre(
            arena->terrain.solid,
            pf_tile_at(arena->terrain.solid, pf_nearest_open(arena->terrain.regions, guess)));
        if (pf_arena_level_reaches(arena, goal) &&
            !pf_is_within(goal, mind->self->at, 2 * arena->terrain.solid->tile_size)) {
            travel_to(mind, goal);
            return;
        }
    }
    wander(mind, mind->graph->n_spots);
}

static void fetch(PfArenaBotMind *mind, PfArenaSupply supply)
{
    float need = 0;
    mind->plan.pickup = pf_bot_best_pickup(mind, supply, &need);
    if (mind->plan.pickup >= 0)
        travel_to(mind, mind->graph->spots[mind->plan.pickup]);
    else
        wander(mind, mind->graph->n_notable);
}

static bool is_hidden(const PfArenaBotMind *mind, int spot)
{
    return !pf_wall_boxes_clear(mind->graph->walls, mind->graph->spots[spot], mind->foe->at);
}

/** How much farther @spot is for the foe than for the bot. */
static float head_start(const PfArenaBotMind *mind, int spot, const float *distances)
{
    return pf_distance(mind->foe->at, mind->graph->spots[spot]) - distances[spot];
}

bool pf_bot_take_cover(PfArenaBotMind *mind, float within)
{
    const float *distances = pf_waypoint_graph_distances(mind->graph, mind->self->at);
    float best_score = -INFINITY;
    int best = -1;
    for (int spot = 0; spot < mind->graph->n_spots; spot++) {
        if (distances[spot] > within)
            continue;
        const float score = head_start(mind, spot, distances);
        if (score > best_score && is_hidden(mind, spot)) {
            best_score = score;
            best = spot;
        }
    }
    if (best >= 0)
        pf_bot_head_for(mind, mind->graph->spots[best]);
    return best >= 0;
}

/** Flees towards health if that does not lead past the foe, and else out of sight. */
static void flee(PfArenaBotMind *mind)
{
    float need = 0;
    const int health = pf_bot_best_pickup(mind, PF_SUPPLY_HEALTH, &need);
    const float *distances = pf_waypoint_graph_distances(mind->graph, mind->self->at);
    if (health >= 0 && pf_bot_state_is_possible(mind->settings, PF_BOT_FIND_HEALTH, mind->threat) &&
        (mind->foe == NULL ||
         (head_start(mind, health, distances) > 0 && is_hidden(mind, health)))) {
        mind->plan.pickup = health;
        pf_bot_head_for(mind, mind->graph->spots[health]);
    } else if (mind->foe != NULL &&
               pf_bot_take_cover(mind, FLIGHT_SECONDS * mind->settings->body.speed)) {
        mind->plan.wait = pf_bot_ticks_about(mind, 1);
    } else {
        wander(mind, mind->graph->n_spots);
    }
}

void pf_bot_plan(PfArenaBotMind *mind)
{
    PfArenaBotPlan *plan = &mind->plan;
    pf_walk_stop(&plan->walk);
    plan->way = NULL;
    plan->pickup = -1;
    plan->is_detour = plan->is_finished = false;
    plan->wait = plan->next_review = 0;
    switch (mind->state) {
    case PF_BOT_LOOK_FOR_ENEMY:
        pursue(mind);
        break;
    case PF_BOT_CHECK_PLACES:
        wander(mind, mind->graph->n_notable);
        plan->wait = pf_bot_ticks_about(mind, AMBUSH_SECONDS * mind->profile->caution);
        break;
    case PF_BOT_FIRE_BLIND:
        plan->wait = pf_bot_ticks_about(mind, BLIND_FIRE_SECONDS);
        break;
    case PF_BOT_FIND_AMMO:
        fetch(mind, PF_SUPPLY_AMMO);
        break;
    case PF_BOT_FIND_WEAPON:
        fetch(mind, PF_SUPPLY_WEAPON);
        break;
    case PF_BOT_FIND_HEALTH:
        fetch(mind, PF_SUPPLY_HEALTH);
        break;
    case PF_BOT_FIND_ARMOUR:
        fetch(mind, PF_SUPPLY_ARMOUR);
        break;
    case PF_BOT_ENGAGE:
        if (!mind->sees_foe)
            pursue(mind);
        break;
    case PF_BOT_FLEE:
        flee(mind);
        break;
    default:
        wander(mind, mind->graph->n_spots);
    }
}
