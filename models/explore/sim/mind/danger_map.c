#include "models/explore/sim/mind/danger_map.h"

#include "models/explore/sim/play.h"

/* The first metres of berth put a whole patch out of a danger's reach. */
static const float LEAST_BERTH = 1.5F, CAUTIOUS_BERTH = 2, MOST_CHASE_BERTH = 6;
static const float LEAST_PEAK = 8, PEAK_PER_APPEAL = 24;

void pf_danger_map_init(PfExploreDangerMap *danger_map, const PfExploreWorld *world)
{
    danger_map->costs = g_new0(int32_t, world->patches->count);
    danger_map->dangers = g_new(PfExploreDanger, world->n_entities);
}

void pf_danger_map_clear(PfExploreDangerMap *danger_map)
{
    g_free(danger_map->costs);
    g_free(danger_map->dangers);
}

/** Adds a danger's costs with a @sign of 1, and takes them away with -1. */
static void paint(PfExplorePlay *play, const PfExploreDanger *danger, int sign)
{
    const PfExplorePatches *patches = play->map.patches;
    const PfExploreEntity *entity = pf_entity(play, danger->entity);
    const PfVector moved = pf_between(entity->at, danger->seen_at), diagonal = {1, 1};
    const PfLevelRect zone = {pf_along(entity->zone.low, moved, 1),
                              pf_along(entity->zone.high, moved, 1)};
    const PfTile first = pf_patch_place(patches, pf_along(zone.low, diagonal, 1 - danger->radius));
    const PfTile last = pf_patch_place(patches, pf_along(zone.high, diagonal, danger->radius - 1));
    const float per_area = 1 / (danger->radius * danger->radius);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            const PfVector centre = pf_patch_centre(patches, (PfTile){x, y});
            const float closeness =
                1 - pf_distance_squared(centre, pf_rect_nearest(zone, centre)) * per_area;
            if (closeness > 0)
                play->danger_map.costs[pf_patch_numbered(patches, (PfTile){x, y})] +=
                    sign * (1 + (int)(danger->peak * closeness * closeness));
        }
    }
}

void pf_danger_map_begin(PfExplorePlay *play)
{
    while (play->danger_map.n_dangers > 0)
        paint(play, &play->danger_map.dangers[--play->danger_map.n_dangers], -1);
    play->danger_map.has_grown = false;
}

void pf_danger_map_add(PfExplorePlay *play, uint32_t entity)
{
    PfExploreMemoryEntry *entry = &play->memory.entries[entity];
    if (entry->flags & PF_MEMO_AVOIDED)
        return;
    entry->flags |= PF_MEMO_AVOIDED;
    const float caution = (float)play->desire.motives[PF_CAUTION];
    const float chase = (float)pf_traits(play, entity)->numbers[PF_TRAIT_CHASE];
    const float berth = LEAST_BERTH + CAUTIOUS_BERTH * caution + pf_lesser(chase, MOST_CHASE_BERTH);
    const float strength = pf_clamp(-pf_desire_appeal(play, entity), 0, 2);
    PfExploreDanger *danger = &play->danger_map.dangers[play->danger_map.n_dangers++];
    *danger = (PfExploreDanger){entity, entry->at, pf_entity(play, entity)->reach + berth,
                                LEAST_PEAK + PEAK_PER_APPEAL * strength};
    paint(play, danger, 1);
    play->danger_map.has_grown = true;
}

static bool still_holds(const PfExplorePlay *play, const PfExploreDanger *danger)
{
    const PfExploreMemoryEntry *entry = &play->memory.entries[danger->entity];
    if (entry->flags & PF_MEMO_VISITED)
        return pf_entity(play, danger->entity)->base == PF_TYPE_HAZARD;
    return entry->flags & PF_MEMO_REMEMBERED && pf_is_within(entry->at, danger->seen_at, 1) &&
           pf_desire_appeal(play, danger->entity) < 0;
}

void pf_danger_map_update(PfExplorePlay *play)
{
    PfExploreDangerMap *danger_map = &play->danger_map;
    for (uint32_t i = danger_map->n_dangers; i-- > 0;) {
        PfExploreDanger *danger = &danger_map->dangers[i];
        if (still_holds(play, danger))
            continue;
        paint(play, danger, -1);
        play->memory.entries[danger->entity].flags &= (uint8_t)~PF_MEMO_AVOIDED;
        *danger = danger_map->dangers[--danger_map->n_dangers];
    }
    const bool only_dangers = play->desire.fears_only_dangers;
    const uint32_t *known = only_dangers ? play->memory.open_dangers : play->memory.open;
    const uint32_t count = only_dangers ? play->memory.n_open_dangers : play->memory.n_open;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t entity = known[i];
        if (!(play->memory.entries[entity].flags & PF_MEMO_AVOIDED) &&
            pf_desire_appeal(play, entity) < 0)
            pf_danger_map_add(play, entity);
    }
}

int32_t pf_danger_map_along(const PfExplorePlay *play, PfVector from, PfVector to)
{
    if (play->danger_map.n_dangers == 0)
        return 0;
    const float length = pf_distance(from, to);
    PfExplorePatchLine line =
        pf_patch_line(play->map.patches, from, pf_direction(from, to, length));
    int32_t sum = 0;
    for (int steps = (int)(length / line.step); steps > 0; steps--)
        sum += play->danger_map.costs[pf_patch_line_next(&line, play->map.patches->columns)];
    return sum;
}
