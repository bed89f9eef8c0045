#include "models/explore/sim/action/senses.h"

#include "models/explore/sim/record/narration.h"

#include <string.h>

static const double AHEAD_SPACING = 5, BEHIND_SPACING = 30; /* Degrees between rays. */
static const float IDLE_SCAN_METRES = 3; /* Between scans, while they show nothing new. */
static const float EDGE_OF_VIEW = 0.2F;  /* What she sees there does not count as searched. */

void pf_senses_init(PfExploreSenses *senses, const PfExploreWorld *world)
{
    senses->sift = pf_ray_sifter();
    senses->query = pf_sight_query_new(world->sight);
    /* One more, since a level may have no entities, and even adding 0 to NULL is undefined. */
    senses->come.indexes = g_new(uint32_t, world->n_entities + 1);
    senses->gone.indexes = g_new(uint32_t, world->n_entities + 1);
}

void pf_senses_clear(PfExploreSenses *senses)
{
    pf_sight_query_free(senses->query);
    g_free(senses->come.indexes);
    g_free(senses->gone.indexes);
}

/** The middle ray comes first, and then pairs to either side. */
static void spread_fan(PfExploreFan *fan, double middle, double spacing, double half_angle)
{
    const PfVector step = pf_turn(spacing);
    const PfVector first = pf_turn(middle);
    for (size_t i = 0; i < PF_MAX_RAYS; i++)
        fan->turns[i] = first;
    fan->count = 1;
    for (int pair = 1; pair * spacing <= half_angle; pair++) {
        const uint32_t left = fan->count - 1, right = left > 0 ? left - 1 : 0;
        fan->turns[fan->count++] = pf_turned(fan->turns[right], step);
        fan->turns[fan->count++] = pf_turned(fan->turns[left], pf_counter(step));
    }
}

static void group_rays(const PfExploreFan *fan, PfExploreRayGroup *groups)
{
    for (int i = 0; i < PF_MAX_RAYS; i++) {
        PfExploreRayGroup *group = &groups[i / PF_RAY_GROUP];
        group->x[i % PF_RAY_GROUP] = fan->turns[i].x;
        group->y[i % PF_RAY_GROUP] = fan->turns[i].y;
        group->count = CLAMP((int)fan->count - i / PF_RAY_GROUP * PF_RAY_GROUP, 0, PF_RAY_GROUP);
    }
}

void pf_senses_configure(PfExplorePlay *play)
{
    PfExploreSenses *senses = &play->senses;
    const double half_angle = play->settings.sight_angle / 2;
    spread_fan(&senses->ahead, 0, AHEAD_SPACING, half_angle);
    spread_fan(&senses->behind, 180, BEHIND_SPACING, 180 - half_angle);
    group_rays(&senses->ahead, senses->groups);
    /* All round, rounding must not hide what is straight behind. */
    senses->view.cosine = half_angle < 180 ? pf_turn(half_angle).x : -1.1F;
    senses->dark_range =
        play->is_standard && play->world->has_dark ? (float)play->settings.dark_range : INFINITY;
    play->map.reach = (int)(play->rules->sight_range / PF_PATCH_SIZE) + PF_PATCH_MARGIN + 2;
}

void pf_senses_begin(PfExplorePlay *play)
{
    PfExploreSenses *senses = &play->senses;
    senses->view.range = (float)play->rules->sight_range;
    senses->needs_second_look =
        play->is_standard &&
        (play->world->has_dark || play->world->n_wide > 0 || play->enemies.count > 0);
    senses->come.count = 0;
    pf_sight_query_forget(senses->query);
    senses->n_discovered = 0;
    senses->scanned = (PfView){.range = NAN};
}

static void adapt_to_light(PfExplorePlay *play)
{
    PfExploreSenses *senses = &play->senses;
    const bool is_dark = pf_world_is_dark(play->world, play->body.at);
    const float range =
        pf_lesser((float)play->rules->sight_range, is_dark ? senses->dark_range : INFINITY);
    if (range != senses->view.range && play->run->trace != NULL)
        pf_narrate_view(play, range);
    senses->view.range = range;
}

static bool is_lit_enough(const PfExplorePlay *play, PfVector point)
{
    return pf_is_within(play->body.at, point, play->senses.dark_range) ||
           !pf_world_is_dark(play->world, point);
}

/** A shut door stops the line of sight, but by then the line has reached it. */
static bool part_shows(const PfExplorePlay *play, const PfExploreEntity *entity, PfVector point)
{
    const PfExploreSenses *senses = &play->senses;
    if (!pf_view_contains(&senses->view, point) || !is_lit_enough(play, point))
        return false;
    const PfVector eye = senses->view.eye;
    const float distance = pf_distance(eye, point);
    const PfVector direction = pf_direction(eye, point, distance);
    const PfVector hit =
        pf_along(eye, direction, pf_cast_ray(senses->opaque, eye, direction, distance));
    return pf_is_within(hit, pf_rect_nearest(entity->zone, hit), senses->opaque->tile_size / 8);
}

/** Tries the part nearest to her, the part nearest to her gaze, and the middle. */
static bool any_part_shows(const PfExplorePlay *play, const PfExploreEntity *entity)
{
    const PfView *view = &play->senses.view;
    const PfVector nearest = pf_rect_nearest(entity->zone, view->eye);
    if (!pf_is_within(view->eye, nearest, view->range))
        return false;
    const PfVector gaze = pf_along(view->eye, view->facing, pf_distance(view->eye, entity->at));
    return part_shows(play, entity, nearest) ||
           part_shows(play, entity, pf_rect_nearest(entity->zone, gaze)) ||
           part_shows(play, entity, entity->at);
}

/** Returns whether @mover is in view, and keeps her memory of its place up to date. */
static bool watch_mover(PfExplorePlay *play, PfTile tile, const PfExploreMover *mover)
{
    const PfExploreSenses *senses = &play->senses;
    PfExploreMemoryEntry *entry = &play->memory.entries[mover->entity];
    if (entry->flags & PF_MEMO_VISITED)
        return false;
    const bool shows =
        mover->moved_to == play->tick + 1 && pf_view_contains(&senses->view, mover->at) &&
        is_lit_enough(play, mover->at) && pf_shows_from(senses->opaque, tile, mover->at);
    if (shows || pf_entity(play, mover->entity)->always_known)
        entry->at = mover->at;
    return shows;
}

/** Lists the movers in view, and returns how many. One in mid-leap is too far off. */
static size_t look_for_movers(PfExplorePlay *play, PfTile tile, uint32_t *seen)
{
    const PfExploreEnemies *enemies = &play->enemies;
    size_t count = 0;
    for (size_t word = 0; word < enemies->n_words; word++) {
        const uint64_t near = pf_enemies_due(enemies, play->tick + 1)[word];
        for (uint64_t left = near | enemies->always_known[word]; left != 0; left &= left - 1) {
            const PfExploreMover *mover =
                &enemies->movers[64 * word + (size_t)__builtin_ctzll(left)];
            if (watch_mover(play, tile, mover))
                seen[count++] = mover->entity;
        }
    }
    return count;
}

/** Corrects the @count entities that the sight table found, and returns the new count. */
static size_t look_again(PfExplorePlay *play, uint32_t *seen, size_t count)
{
    const PfExploreSenses *senses = &play->senses;
    const PfTile tile = pf_tile_at(senses->opaque, play->body.at);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const PfExploreEntity *entity = pf_entity(play, seen[i]);
        if (!entity->is_wide && !pf_enemy_moves(&play->enemies, seen[i]) &&
            is_lit_enough(play, entity->face) &&
            (!play->doors.matter || pf_shows_from(senses->opaque, tile, entity->face)))
            seen[kept++] = seen[i];
    }
    for (uint32_t i = 0; i < play->world->n_wide; i++) {
        const uint32_t wide = play->world->wide[i];
        if (!(play->memory.entries[wide].flags & PF_MEMO_VISITED) &&
            any_part_shows(play, pf_entity(play, wide)))
            seen[kept++] = wide;
    }
    return kept + look_for_movers(play, tile, seen + kept);
}

static void tell_memory(PfExplorePlay *play, PfPointList come, PfPointList gone)
{
    PfExploreMemoryEntry *entries = play->memory.entries;
    for (size_t i = 0; i < come.count; i++) {
        PfExploreMemoryEntry *entry = &entries[come.indexes[i]];
        if (!entry->is_in_view)
            pf_memory_notice(play, come.indexes[i]);
        entry->is_in_view = true;
        entry->last_seen = play->tick;
    }
    for (size_t i = 0; i < gone.count; i++)
        if (entries[gone.indexes[i]].last_seen != play->tick && entries[gone.indexes[i]].is_in_view)
            pf_memory_lose_sight(play, gone.indexes[i]);
}

G_NO_INLINE static void take_in_view(PfExplorePlay *play)
{
    PfExploreSenses *senses = &play->senses;
    if (senses->needs_second_look) {
        uint32_t *seen = senses->gone.indexes;
        senses->gone = senses->come;
        senses->come =
            (PfPointList){seen, look_again(play, seen, pf_sight_query_list(senses->query, seen))};
    } else {
        pf_sight_query_changes(senses->query, &senses->come, &senses->gone);
    }
    tell_memory(play, senses->come, senses->gone);
}

void pf_senses_look(PfExplorePlay *play)
{
    PfExploreSenses *senses = &play->senses;
    senses->view.eye = play->body.at;
    senses->view.facing = play->body.facing;
    if (senses->dark_range < INFINITY)
        adapt_to_light(play);
    const bool has_changed = pf_sight_query_look(senses->query, &senses->view) || play->tick == 0;
    if (has_changed || senses->needs_second_look)
        take_in_view(play);
}

/** @line has passed @n_seen patches, and the next is new to her. */
G_NO_INLINE static void scan_ray(PfExplorePlay *play, PfVector direction, PfExplorePatchLine line,
                                 int n_seen)
{
    PfExploreSenses *senses = &play->senses;
    const PfVector at = play->body.at;
    const float range = senses->view.range;
    const float length = pf_cast_ray(senses->opaque, at, direction, range);
    const int discovered = pf_map_reveal(
        &play->map,
        &(PfExploreSightLine){at,
                              direction,
                              length,
                              line,
                              n_seen,
                              senses->opaque,
                              {at, play->body.facing, 2 * range + 4,
                               senses->view.cosine + EDGE_OF_VIEW * (1 - senses->view.cosine)}},
        senses->dark_range);
    senses->n_discovered += discovered;
    if (discovered == 0 || length < range || range < 2 * PF_PATCH_SIZE)
        return;
    const PfExplorePatches *patches = play->map.patches;
    const uint32_t beyond =
        pf_patch_at(patches, pf_along(at, direction, range + 2 * PF_PATCH_SIZE));
    if (!(play->map.marks[beyond] & PF_MAP_SEEN))
        senses->leads[senses->n_leads++] = direction;
}

/** The map is quicker to ask than the level, and most rays show nothing new. */
static void scan_rays(PfExplorePlay *play, const PfExploreRayGroup *rays)
{
    const PfView *view = &play->senses.scanned;
    int32_t n_seen[PF_RAY_GROUP];
    for (uint32_t left = play->senses.sift(&play->map, view, rays, n_seen); left != 0;
         left &= left - 1) {
        const int i = __builtin_ctz(left);
        const PfVector direction = pf_ray_direction(rays, i, view->facing);
        PfExplorePatchLine line = pf_patch_line(play->map.patches, view->eye, direction);
        line.at += line.stride * (uint64_t)n_seen[i];
        /* The rays before it may just have shown more. */
        const int more =
            pf_map_skip_seen(&play->map, &line, (int)(view->range / line.step) - n_seen[i]);
        if (more >= 0)
            scan_ray(play, direction, line, n_seen[i] + more);
    }
}

void pf_senses_scan(PfExplorePlay *play)
{
    PfExploreSenses *senses = &play->senses;
    const PfVector facing = play->body.facing;
    if (senses->scanned.range == senses->view.range &&
        pf_is_within(senses->scanned.eye, play->body.at,
                     senses->n_discovered > 0 ? 0.25F : IDLE_SCAN_METRES) &&
        pf_dot(senses->scanned.facing, facing) > 0.99F)
        return;
    senses->scanned = (PfView){play->body.at, facing, senses->view.range, 0};
    senses->n_discovered = 0;
    senses->n_leads = 0;
    for (uint32_t i = 0; i < senses->ahead.count; i += PF_RAY_GROUP)
        scan_rays(play, &senses->groups[i / PF_RAY_GROUP]);
}
