/* The options of PathOS and PathOS+, with the faults that their recorded runs show. */
#include "models/explore/sim/play.h"

static const float FLOOR_SEARCH = 25, SHUNNED = 4, SAME_FAILURE = 2;
static const float SAME_ORIGIN = 6, SAME_DIRECTION = 0.96592583F; /* The cosine of 15 degrees. */
static const float AT_ORIGIN = 2.45F, HYSTERESIS_BEYOND = 2, TARGET_BEYOND = 0.32F;

static float exploration_reward(const PfExplorePlay *play, PfExploreMapCast cast)
{
    return pf_motive(play, PF_CURIOSITY) * ((float)cast.unknown / 128) * (cast.length / 50);
}

/** Returns what @entity adds to the unfinished business. */
static float offer_entity(PfExplorePlay *play, uint32_t entity)
{
    const bool is_final = pf_entity(play, entity)->base == PF_TYPE_FINAL_GOAL;
    float score = is_final ? pf_choice_final_goal_term(play) : 0;
    if (play->memory.entries[entity].flags & PF_MEMO_UNREACHABLE || score == -INFINITY)
        return 0;

    const PfVector at = play->body.at, recalled = pf_memory_recall(play, entity);
    const float distance = pf_distance(at, recalled);
    const float bias = pf_desire_appeal(play, entity) * 4 / pf_greater(distance * distance, 4);
    const PfVector direction = pf_direction(at, recalled, distance);
    score += bias + exploration_reward(
                        play, pf_map_cast(&play->map, at, direction, distance, PF_MAP_UNKNOWN));
    if (bias > 0 && score > 0)
        score += PF_THING_BONUS;
    const float unfinished = is_final ? 0 : pf_greater(score, 0);
    const PfExploreTarget *target = &play->choice.target;
    if (entity == target->entity && !pf_is_within(at, target->point, PF_SAME_POINT))
        score += PF_HYSTERESIS;
    pf_choice_offer(&play->choice, (PfExploreOption){PF_AIM_ENTITY, entity, recalled, score});
    return unfinished;
}

static void remember_way(PfExplorePlay *play, PfVector origin, PfVector direction, float score)
{
    PfExploreChoice *choice = &play->choice;
    PfExploreRememberedWay *lowest = &choice->ways[0];
    for (PfExploreRememberedWay *way = choice->ways; way < choice->ways + choice->n_ways; way++) {
        if (pf_dot(way->direction, direction) > SAME_DIRECTION &&
            pf_is_within(way->origin, origin, SAME_ORIGIN)) {
            way->score = score;
            return;
        }
        lowest = way->score < lowest->score ? way : lowest;
    }
    if (choice->n_ways < play->memory.capacity)
        lowest = &choice->ways[choice->n_ways++];
    else if (score < lowest->score)
        return;
    *lowest = (PfExploreRememberedWay){origin, direction, score, play->tick};
}

static void offer_ray(PfExplorePlay *play, PfExploreAim aim, PfVector origin, PfVector direction,
                      PfVector end, float score)
{
    const PfVector at = play->body.at, aimed = play->choice.target.point;
    if (pf_is_within(end, aimed, PF_SAME_POINT) && !pf_is_within(at, aimed, HYSTERESIS_BEYOND))
        score += PF_HYSTERESIS;
    const PfVector point = pf_is_within(at, origin, AT_ORIGIN) ? end : origin;
    pf_choice_offer(&play->choice, (PfExploreOption){aim, PF_NO_ENTITY, point, score});
    remember_way(play, origin, direction, score);
}

static bool is_shunned(const PfExploreChoice *choice, PfVector point, float distance)
{
    for (uint32_t i = 0; i < MIN(choice->n_failed, PF_MAX_FAILED_POINTS); i++)
        if (pf_is_within(choice->failed[i], point, distance))
            return true;
    return false;
}

void pf_pathos_shun(PfExploreChoice *choice, PfVector point)
{
    if (!is_shunned(choice, point, SAME_FAILURE))
        choice->failed[choice->n_failed++ % PF_MAX_FAILED_POINTS] = point;
}

/** A ray that is only imagined. Returns false if it ends where she cannot go. */
static bool offer_cast(PfExplorePlay *play, PfExploreAim aim, PfVector origin, PfVector direction)
{
    const PfExploreMapCast cast =
        pf_map_cast(&play->map, origin, direction, play->senses.view.range, PF_MAP_UNKNOWN);
    const PfVector end = pf_along(origin, direction, cast.length);
    const PfVector floor = pf_nearest_open(play->world->terrain.regions, end);
    if (!pf_is_within(end, floor, FLOOR_SEARCH) || is_shunned(&play->choice, floor, SHUNNED))
        return false;
    offer_ray(play, aim, origin, direction, floor, exploration_reward(play, cast));
    return true;
}

static void offer_remembered_ways(PfExplorePlay *play)
{
    PfExploreChoice *choice = &play->choice;
    for (uint32_t i = choice->n_ways; i-- > 0;) {
        const PfExploreRememberedWay way = choice->ways[i];
        if (play->tick - way.added >= play->memory.forget_ticks ||
            !offer_cast(play, PF_AIM_REMEMBERED_WAY, way.origin, way.direction))
            choice->ways[i] = choice->ways[--choice->n_ways];
    }
}

/** It marks the map before it is scored, so it never earns a reward. */
static void offer_forward_ray(PfExplorePlay *play, PfVector direction)
{
    const PfVector at = play->body.at;
    const float range = play->senses.view.range;
    const float length = pf_cast_ray(play->senses.opaque, at, direction, range);
    const PfVector end = pf_along(at, direction, length + 0.01F);
    play->map.marks[pf_patch_at(play->map.patches, end)] |=
        length < range ? PF_MAP_OBSTACLE : PF_MAP_SEEN;
    pf_map_cast(&play->map, at, direction, length, PF_MAP_SEEN);
    offer_ray(play, PF_AIM_AHEAD, at, direction, pf_nearest_open(play->world->terrain.regions, end),
              0);
}

void pf_offer_pathos(PfExplorePlay *play)
{
    const PfExploreTarget *target = &play->choice.target;
    const PfVector at = play->body.at, facing = play->body.facing;
    const float to_go = pf_distance(at, target->point);
    if (target->entity == PF_NO_ENTITY && to_go > TARGET_BEYOND)
        offer_ray(play, PF_AIM_SAME_PLACE, at, pf_direction(at, target->point, to_go),
                  target->point, 0);

    float unfinished = 0;
    for (uint32_t i = 0; i < play->memory.n_open; i++)
        unfinished += offer_entity(play, play->memory.open[i]);
    play->choice.unfinished = unfinished;

    offer_remembered_ways(play);
    for (uint32_t i = 0; i < play->senses.ahead.count; i++)
        offer_forward_ray(play, pf_turned(facing, play->senses.ahead.turns[i]));
    for (uint32_t i = 0; i < play->senses.behind.count; i++)
        offer_cast(play, PF_AIM_BEHIND, at, pf_turned(facing, play->senses.behind.turns[i]));
}
