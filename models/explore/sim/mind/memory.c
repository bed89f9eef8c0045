#include "models/explore/sim/mind/memory.h"

#include "models/explore/sim/record/narration.h"

enum {
    LONG_TERM_TICKS = 5 * PF_TICKS_PER_SECOND,
    LONG_TERM_IMPRESSIONS = 4,
    PERMANENT_IMPRESSIONS = 8,
    MAX_IMPRESSIONS = 16,
};
static const float RECALL_ERROR = 2;

void pf_memory_init(PfExploreMemory *memory, const PfExploreWorld *world)
{
    memory->entries = g_new(PfExploreMemoryEntry, world->n_entities);
    memory->open_dangers = g_new(uint32_t, world->n_entities);
    memory->open = g_new(uint32_t, world->n_entities);
}

void pf_memory_clear(PfExploreMemory *memory)
{
    g_free(memory->entries);
    g_free(memory->open);
    g_free(memory->open_dangers);
}

static void remember(PfExplorePlay *play, uint32_t entity)
{
    PfExploreMemory *memory = &play->memory;
    if (pf_is_danger(pf_entity(play, entity)->base))
        memory->open_dangers[memory->n_open_dangers++] = entity;
    memory->entries[entity].flags |= PF_MEMO_REMEMBERED;
    memory->open[memory->n_open++] = entity;
    memory->n_remembered++;
}

void pf_memory_begin(PfExplorePlay *play)
{
    PfExploreMemory *memory = &play->memory;
    const double experience = play->motives[PF_EXPERIENCE];
    memory->n_open = memory->n_open_dangers = memory->n_remembered = memory->n_short_term = 0;
    memory->oldest = 0;
    memory->capacity = (uint32_t)rint(3 + 2 * experience);
    memory->forget_ticks = pf_ticks(30 + 30 * experience);
    for (uint32_t i = 0; i < play->world->n_entities; i++) {
        memory->entries[i] =
            (PfExploreMemoryEntry){.last_seen = PF_NEVER, .at = pf_entity(play, i)->at};
        if (pf_entity(play, i)->always_known) {
            remember(play, i);
            memory->entries[i].flags |= PF_MEMO_PERMANENT;
            pf_note(play, "know", i, 0);
        }
    }
}

/** Keeps the order of the rest. The latest are the likeliest to go. */
static void remove_from(uint32_t *list, uint32_t *count, uint32_t entity)
{
    uint32_t *end = list + *count, *after = end;
    while (after > list && after[-1] != entity)
        after--;
    if (after == list)
        return;
    for (; after < end; after++)
        after[-1] = *after;
    --*count;
}

static void close_entry(PfExplorePlay *play, uint32_t entity)
{
    PfExploreMemory *memory = &play->memory;
    remove_from(memory->open, &memory->n_open, entity);
    if (pf_is_danger(pf_entity(play, entity)->base))
        remove_from(memory->open_dangers, &memory->n_open_dangers, entity);
}

void pf_memory_fix(PfExplorePlay *play, uint32_t entity, unsigned flags)
{
    PfExploreMemory *memory = &play->memory;
    PfExploreMemoryEntry *entry = &memory->entries[entity];
    if (entry->flags & PF_MEMO_SHORT_TERM)
        remove_from(memory->short_term, &memory->n_short_term, entity);
    if (flags & PF_MEMO_VISITED)
        close_entry(play, entity);
    entry->flags = (uint8_t)((entry->flags & ~(unsigned)PF_MEMO_SHORT_TERM) | flags);
}

static bool is_unforgettable(const PfExplorePlay *play, PfExploreBaseType type)
{
    return type == PF_TYPE_MANDATORY_GOAL || type == PF_TYPE_FINAL_GOAL ||
           (type == PF_TYPE_BOSS && play->settings.behaviour != PF_PATHOS) ||
           ((type == PF_TYPE_DOOR || type == PF_TYPE_LINK) && play->is_standard);
}

void pf_memory_notice(PfExplorePlay *play, uint32_t entity)
{
    PfExploreMemory *memory = &play->memory;
    PfExploreMemoryEntry *entry = &memory->entries[entity];
    entry->in_view_since = play->tick;
    if (entry->impressions < MAX_IMPRESSIONS)
        entry->impressions++;
    if (entry->impressions == 1) {
        pf_record_sighting(play, entity);
        pf_tell(play, "see", entity, 1, "sees %s (%s), %.0f m away", pf_entity(play, entity)->name,
                play->world->level->entities[entity].type, pf_distance(play->body.at, entry->at));
    } else {
        pf_note(play, "see", entity, entry->impressions);
    }
    if (entry->flags & PF_MEMO_PERMANENT)
        return;
    if (!(entry->flags & PF_MEMO_REMEMBERED))
        remember(play, entity);
    const bool is_permanent = entry->impressions >= PERMANENT_IMPRESSIONS ||
                              is_unforgettable(play, pf_entity(play, entity)->base);
    pf_memory_fix(play, entity, is_permanent ? PF_MEMO_PERMANENT : 0);
    if (play->access.has_links && pf_entity(play, entity)->base == PF_TYPE_LINK)
        pf_access_survey(play);
}

void pf_memory_lose_sight(PfExplorePlay *play, uint32_t entity)
{
    PfExploreMemory *memory = &play->memory;
    PfExploreMemoryEntry *entry = &memory->entries[entity];
    entry->is_in_view = false;
    entry->last_seen = play->tick - 1;
    pf_note(play, "lose", entity, 0);
    if (entry->impressions >= LONG_TERM_IMPRESSIONS ||
        play->tick - entry->in_view_since >= LONG_TERM_TICKS)
        entry->flags |= PF_MEMO_LONG_TERM;
    if (entry->flags & (PF_MEMO_LONG_TERM | PF_MEMO_PERMANENT))
        return;
    entry->flags |= PF_MEMO_SHORT_TERM;
    memory->short_term[memory->n_short_term++] = entity;
    if (memory->n_short_term > memory->capacity)
        pf_memory_forget(play, memory->short_term[0], NULL);
}

void pf_memory_forget(PfExplorePlay *play, uint32_t entity, const char *why)
{
    PfExploreMemory *memory = &play->memory;
    pf_memory_fix(play, entity, 0);
    close_entry(play, entity);
    memory->entries[entity].flags &= PF_MEMO_PASSED | PF_MEMO_AVOIDED;
    memory->n_remembered--;
    if (why == NULL)
        pf_note(play, "forget", entity, 0);
    else
        pf_tell(play, "forget", entity, 0, "forgets %s: %s", pf_entity(play, entity)->name, why);
}

void pf_memory_decay(PfExplorePlay *play)
{
    PfExploreMemory *memory = &play->memory;
    if (play->tick - memory->oldest < memory->forget_ticks)
        return;
    memory->oldest = play->tick;
    for (uint32_t i = memory->n_open; i-- > 0;) {
        const uint32_t entity = memory->open[i];
        const PfExploreMemoryEntry *entry = &memory->entries[entity];
        if (entry->is_in_view || entry->flags & PF_MEMO_PERMANENT)
            continue;
        if (play->tick - entry->last_seen >= memory->forget_ticks &&
            entity != play->choice.target.entity)
            pf_memory_forget(play, entity, "out of sight for too long");
        else
            memory->oldest = MIN(memory->oldest, entry->last_seen);
    }
}

PfVector pf_memory_recall(PfExplorePlay *play, uint32_t entity)
{
    const PfVector at = play->memory.entries[entity].at;
    return pf_memory_is_sure(play, entity) ? at : pf_along(at, pf_scatter(play), RECALL_ERROR);
}
