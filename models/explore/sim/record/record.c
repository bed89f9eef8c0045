#include "models/explore/sim/record/record.h"

#include "models/explore/sim/record/trail.h"

#include <string.h>

void pf_record_init(PfExploreRecorder *record, const PfExploreLayout *layout,
                    const PfExploreWorld *world)
{
    record->layout = layout;
    record->passed_in = g_new0(uint64_t, layout->grid.count);
    record->entered_in = g_new0(uint64_t, layout->blocks.count);
    record->told_marks = g_malloc(world->patches->count);
}

void pf_record_clear(PfExploreRecorder *record)
{
    g_free(record->trail);
    g_free(record->passed_in);
    g_free(record->entered_in);
    g_free(record->told_marks);
}

void pf_record_configure(PfExplorePlay *play)
{
    PfExploreRecorder *record = &play->record;
    if ((size_t)play->settings.ticks >= record->trail_capacity) {
        record->trail_capacity = (size_t)play->settings.ticks + 1;
        record->trail = g_renew(PfVector, record->trail, record->trail_capacity);
    }
}

static double *of_entity(const PfExplorePlay *play, PfExploreEntityMeasure measure, uint32_t entity)
{
    const PfExploreRecorder *record = &play->record;
    return &record->values[record->layout->entities + measure * play->world->n_entities + entity];
}

static double *of_resource(const PfExploreRecorder *record, PfExploreResourceMeasure measure,
                           uint32_t resource)
{
    return &record->values[record->layout->resources + resource * PF_N_RESOURCE_MEASURES + measure];
}

void pf_record_begin(PfExplorePlay *play)
{
    PfExploreRecorder *record = &play->record;
    record->values = memset(play->run->values, 0, record->layout->n_values * sizeof(double));
    record->serial++;
    record->legs = record->n_legs = record->leapt = 0;
    record->last_visit = record->stuck_by = PF_NO_ENTITY;
    *pf_record_scalar(record, PF_FINISH_TIME) = PF_ABSENT;
    for (uint32_t i = 0; i < play->world->n_entities; i++)
        *of_entity(play, PF_ENTITY_FIRST_SEEN, i) = *of_entity(play, PF_ENTITY_FIRST_VISIT, i) =
            PF_ABSENT;
    memcpy(&record->values[record->layout->drawn], play->motives, sizeof play->motives);
}

void pf_record_sighting(PfExplorePlay *play, uint32_t entity)
{
    *of_entity(play, PF_ENTITY_SEEN, entity) = 1;
    *of_entity(play, PF_ENTITY_FIRST_SEEN, entity) = pf_seconds(play->tick);
}

void pf_record_visit(PfExplorePlay *play, uint32_t entity)
{
    PfExploreRecorder *record = &play->record;
    const PfVector at = play->memory.entries[entity].at;
    *of_entity(play, PF_ENTITY_VISITED, entity) = 1;
    *of_entity(play, PF_ENTITY_FIRST_VISIT, entity) = pf_seconds(play->tick);
    *pf_record_scalar(record, PF_DANGER_VISITS) += pf_is_danger(pf_entity(play, entity)->base);
    if (++*pf_record_scalar(record, PF_VISITS) > 1 &&
        pf_entity(play, record->last_visit)->floor == pf_entity(play, entity)->floor) {
        record->legs += pf_distance(record->last_place, at);
        record->n_legs++;
    }
    record->last_visit = entity;
    record->last_place = at;
}

void pf_record_here(const PfExplorePlay *play, uint32_t grid, double amount)
{
    if (play->run->grids[grid] != NULL)
        play->run->grids[grid][pf_square_at(&play->record.layout->grid, play->body.at)] +=
            (int64_t)(amount * PF_GRID_UNIT + 0.5);
}

void pf_record_damage(PfExplorePlay *play, uint32_t entity, double lost)
{
    *pf_record_scalar(&play->record, PF_DAMAGE) += lost;
    if (pf_entity(play, entity)->base == PF_TYPE_HAZARD)
        *pf_record_scalar(&play->record, PF_HAZARD_DAMAGE) += lost;
    *of_entity(play, PF_ENTITY_DAMAGE, entity) += lost;
    pf_record_here(play, PF_DAMAGE_MAP, lost);
}

void pf_record_healing(PfExplorePlay *play, uint32_t entity, double used, double wasted)
{
    *pf_record_scalar(&play->record, PF_HEALING) += used;
    *pf_record_scalar(&play->record, PF_HEALING_WASTED) += wasted;
    *of_entity(play, PF_ENTITY_HEALING, entity) += used;
    *of_entity(play, PF_ENTITY_HEALING_WASTED, entity) += wasted;
}

void pf_record_exchange(PfExplorePlay *play, uint32_t resource, double change)
{
    *of_resource(&play->record, change > 0 ? PF_GAINED : PF_SPENT, resource) += fabs(change);
}

void pf_record_death(PfExplorePlay *play, uint32_t killer)
{
    *of_entity(play, PF_ENTITY_KILLS, killer) = 1;
    pf_record_here(play, PF_DEATH_MAP, 1);
}

void pf_record_finish(PfExplorePlay *play)
{
    *pf_record_scalar(&play->record, PF_FINISH_TIME) = pf_seconds(play->tick);
}

static bool has_lure_nearby(const PfExplorePlay *play, uint32_t entity)
{
    for (size_t i = 0; i < G_N_ELEMENTS(play->desire.liked.words); i++)
        if (play->world->neighbours[entity].words[i] & play->desire.liked.words[i])
            return true;
    return false;
}

/** While there is one that she could get to, all that is beyond her reach may lie behind it. */
static bool has_unseen_link(const PfExplorePlay *play)
{
    for (uint32_t i = 0; play->access.has_links && i < play->world->terrain.n_ways; i++) {
        const PfWay *way = &play->world->terrain.ways[i];
        if (way->entity >= 0 && !(play->memory.entries[way->entity].flags & PF_MEMO_REMEMBERED) &&
            pf_can_reach(play, way->from))
            return true;
    }
    return false;
}

/** Judged by how things stand when the run ends. */
static PfExploreCause why_missed(const PfExplorePlay *play, uint32_t index, bool may_lie_beyond)
{
    const PfExploreEntity *entity = pf_entity(play, index);
    const PfExploreMemoryEntry *entry = &play->memory.entries[index];
    PfVector stand;
    if (!entity->is_reachable)
        return PF_MISSED_UNREACHABLE;
    if (play->access.matters && !pf_access_approach(play, index, &stand))
        return may_lie_beyond && entry->impressions == 0 ? PF_MISSED_UNSEEN : PF_MISSED_LOCKED;
    if (entry->impressions == 0 && !entity->always_known)
        return has_lure_nearby(play, index) ? PF_MISSED_UNSEEN : PF_MISSED_NOTHING_NEARBY;
    if (pf_desire_shortfall(play, index) != 0 ||
        (entity->base == PF_TYPE_FINAL_GOAL && play->mandatory_left > 0))
        return PF_MISSED_LOCKED;
    if (pf_desire_appeal(play, index) < 0 ||
        play->danger_map.costs[pf_patch_at(play->map.patches, entity->at)] > 0)
        return PF_MISSED_DETERRED;
    return entry->flags & PF_MEMO_REMEMBERED ? PF_MISSED_PASSED_OVER : PF_MISSED_FORGOTTEN;
}

void pf_record_end(PfExplorePlay *play)
{
    PfExploreRecorder *record = &play->record;
    if (play->ending == PF_STUCK && record->stuck_by != PF_NO_ENTITY)
        *of_entity(play, PF_ENTITY_STUCK, record->stuck_by) = 1;
    *pf_record_scalar(record, (PfExploreScalarMeasure)play->ending) = 1;
    *pf_record_scalar(record, PF_TIME) = pf_seconds(play->tick);
    *pf_record_scalar(record, PF_LEG) =
        record->n_legs > 0 ? record->legs / record->n_legs : PF_ABSENT;
    *pf_record_scalar(record, PF_HEALTH) = play->health.points;
    *pf_record_scalar(record, PF_LOWEST_HEALTH) = play->health.lowest;
    for (guint i = 0; i < play->rules->resources.names->len; i++)
        *of_resource(record, PF_LEFT, i) = play->carried[i];

    const uint32_t count = play->world->n_entities;
    const bool may_lie_beyond = has_unseen_link(play);
    for (uint32_t i = 0; i < count; i++)
        if (!(play->memory.entries[i].flags & PF_MEMO_VISITED))
            record
                ->values[record->layout->missed + why_missed(play, i, may_lie_beyond) * count + i] =
                1;

    record->trail[play->tick] = play->body.at;
    pf_trail_measure(play);
}
