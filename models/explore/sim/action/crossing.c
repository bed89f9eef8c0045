#include "models/explore/sim/action/crossing.h"

#include "models/explore/sim/action/visits.h"
#include "models/explore/sim/record/narration.h"

static const float BESIDE_EXIT = 1.5F;

void pf_crossing_begin(PfExplorePlay *play, uint32_t way)
{
    const PfWay *taken = &play->world->terrain.ways[way];
    play->body.way = taken;
    play->body.crossing_ticks = MAX(pf_ticks(taken->time), 1);
    play->choice.due += play->body.crossing_ticks;
    play->choice.next_tick = MAX(play->choice.next_tick, play->tick) + play->body.crossing_ticks;
    if (taken->entity >= 0)
        pf_visit_link(play, (uint32_t)taken->entity);
}

/** She knows the stairs that she has come by, though they are behind her. */
static void notice_way_back(PfExplorePlay *play)
{
    const PfTerrain *terrain = &play->world->terrain;
    for (const PfWay *way = terrain->ways; way < terrain->ways + terrain->n_ways; way++)
        if (way->entity >= 0 && !(play->memory.entries[way->entity].flags & PF_MEMO_REMEMBERED) &&
            pf_is_within(way->from, play->body.at, BESIDE_EXIT) && pf_can_walk_to(play, way->from))
            pf_memory_notice(play, (uint32_t)way->entity);
}

void pf_crossing_go_on(PfExplorePlay *play)
{
    PfExploreBody *body = &play->body;
    if (--body->crossing_ticks > 0)
        return;
    const PfWay *way = body->way;
    if (play->run->trace != NULL)
        pf_narrate_crossing(play, way);
    play->record.leapt += pf_distance(body->at, way->to);
    body->at = way->to;
    body->floor = (uint16_t)pf_floor_of(play->world->level, body->at);
    pf_map_walk(&play->map, pf_patch_at(play->map.patches, body->at));
    pf_access_survey(play);
    if (way->entity >= 0) {
        body->stride = 0;
        notice_way_back(play);
    }
    if (play->ending == PF_TIMED_OUT)
        pf_visit_check_stuck(play, (uint32_t)way->entity);
    if (!play->choice.target.is_reached)
        pf_route_plan(play);
}
