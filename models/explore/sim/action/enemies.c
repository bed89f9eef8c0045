#include "models/explore/sim/action/enemies.h"

#include "models/explore/sim/action/visits.h"
#include "models/explore/sim/record/narration.h"

enum { TICKS_PER_PLAN = 3, TICKS_PER_LEAP = 5 * TICKS_PER_PLAN };
enum { MOST_LEAPS = (PF_DUE_TICKS - 2) / TICKS_PER_LEAP, GONE = -1 };

static const double SPEED_MARGIN = 1.25; /* Slipping past a corner can lengthen a stride. */

static size_t count_words(uint32_t movers)
{
    return ((size_t)movers + 63) / 64;
}

static void add_to(uint64_t *set, size_t mover)
{
    set[mover / 64] |= (uint64_t)1 << mover % 64;
}

void pf_enemies_init(PfExploreEnemies *enemies, const PfExploreWorld *world)
{
    enemies->movers = g_new(PfExploreMover, world->n_entities);
    enemies->moves = g_new(bool, world->n_entities);
    enemies->due = g_new(uint64_t, PF_DUE_TICKS * count_words(world->n_entities));
    enemies->always_known = g_new(uint64_t, count_words(world->n_entities));
}

void pf_enemies_clear(PfExploreEnemies *enemies)
{
    g_free(enemies->movers);
    g_free(enemies->moves);
    g_free(enemies->due);
    g_free(enemies->always_known);
}

/** The regions that stay apart while no door is open. */
static const PfRegions *pens(const PfExplorePlay *play)
{
    return play->doors.matter ? play->world->regions_shut : play->world->terrain.regions;
}

void pf_enemies_configure(PfExplorePlay *play)
{
    PfExploreEnemies *enemies = &play->enemies;
    enemies->count = 0;
    for (uint32_t i = 0; i < play->world->n_entities; i++) {
        const double *numbers = pf_traits(play, i)->numbers;
        const bool has_reason = numbers[PF_TRAIT_PATROL_RADIUS] > 0 ||
                                numbers[PF_TRAIT_CHASE] > 0 ||
                                play->world->level->entities[i].n_patrol > 0;
        enemies->moves[i] = play->is_standard && numbers[PF_TRAIT_SPEED] > 0 && has_reason &&
                            !pf_entity(play, i)->lurks;
        if (enemies->moves[i])
            enemies->movers[enemies->count++] = (PfExploreMover){
                .entity = i, .post = pf_nearest_open(pens(play), pf_entity(play, i)->at)};
    }
    enemies->n_words = count_words(enemies->count);
    for (size_t word = 0; word < enemies->n_words; word++)
        enemies->always_known[word] = 0;
    for (uint32_t i = 0; i < enemies->count; i++)
        if (pf_entity(play, enemies->movers[i].entity)->always_known)
            add_to(enemies->always_known, i);
}

void pf_enemies_begin(PfExplorePlay *play)
{
    PfExploreEnemies *enemies = &play->enemies;
    enemies->n_chasing = 0;
    for (size_t word = 0; word < PF_DUE_TICKS * enemies->n_words; word++)
        enemies->due[word] = 0;
    for (uint32_t i = 0; i < enemies->count; i++) {
        add_to(pf_enemies_due(enemies, 0), i);
        PfExploreMover *mover = &enemies->movers[i];
        *mover = (PfExploreMover){.entity = mover->entity, .at = mover->post, .post = mover->post};
    }
}

/** Spares the search for a path that cannot exist. */
static bool head_for(PfExplorePlay *play, PfExploreMover *mover, PfVector point)
{
    const PfObstacles *solid = play->ground.obstacles;
    const bool is_connected = pf_region_of(pens(play), pf_tile_at(solid, mover->at)) ==
                                  pf_region_of(pens(play), pf_tile_at(solid, point)) ||
                              (pf_can_walk_to(play, mover->at) && pf_can_walk_to(play, point));
    return is_connected && pf_walk_plan(&mover->walk, play->ground, mover->at, point);
}

/** The next point of its route, or some spot in sight of its post, or the post itself. */
static PfVector next_on_patrol(PfExplorePlay *play, PfExploreMover *mover)
{
    const PfLevelEntity *source = &play->world->level->entities[mover->entity];
    if (source->n_patrol > 0) {
        const PfLevelPoint point = source->patrol[mover->next_point++ % source->n_patrol];
        return pf_nearest_open(pens(play), pf_metres(play->world->level, point));
    }
    const float range = (float)pf_traits(play, mover->entity)->numbers[PF_TRAIT_PATROL_RADIUS];
    if (range == 0)
        return mover->post;
    const PfVector spot = pf_along(mover->post, pf_scatter(play), range);
    const float distance = pf_distance(mover->post, spot);
    const PfVector direction = pf_direction(mover->post, spot, distance);
    const float clear = pf_cast_ray(play->ground.obstacles, mover->post, direction, distance);
    return pf_along(mover->post, direction, clear < distance ? 0.9F * clear : distance);
}

static bool notices_player(const PfExplorePlay *play, const PfExploreMover *mover)
{
    const float range = (float)pf_traits(play, mover->entity)->numbers[PF_TRAIT_CHASE];
    const PfVector player = play->body.at;
    return pf_is_within(mover->at, player, range) &&
           (pf_is_within(mover->at, player, play->senses.dark_range) ||
            !pf_world_is_dark(play->world, player)) &&
           pf_line_is_clear(play->senses.opaque, mover->at, player);
}

/** A chase runs on to where the player was last seen, and the patrol resumes from there. */
static void think(PfExplorePlay *play, PfExploreMover *mover)
{
    if (notices_player(play, mover) && head_for(play, mover, play->body.at)) {
        if (!mover->is_chasing)
            pf_tell(play, "chase", mover->entity, 0, "is chased by %s",
                    pf_entity(play, mover->entity)->name);
        mover->is_chasing = true;
    } else if (pf_walk_is_over(&mover->walk)) {
        mover->is_chasing = false;
        const PfVector next = next_on_patrol(play, mover);
        if (!pf_is_within(next, mover->at, PF_SAME_POINT))
            head_for(play, mover, next);
    }
}

/** Whether it and the player stay over @metres apart, however they spend @ticks. */
static inline bool stays_beyond(const PfExplorePlay *play, const PfExploreMover *mover,
                                double metres, int32_t ticks)
{
    const double closing =
        (pf_traits(play, mover->entity)->numbers[PF_TRAIT_SPEED] + play->settings.speed) *
        pf_seconds(ticks);
    return !pf_is_within(mover->at, play->body.at,
                         (float)(metres + closing) + pf_entity(play, mover->entity)->radius);
}

/** The ticks, in whole leaps, for which one that stands beyond @metres is sure to stay far off. */
static int32_t rest(const PfExplorePlay *play, const PfExploreMover *mover, double metres)
{
    if (play->world->terrain.n_ways > 0)
        return TICKS_PER_LEAP;
    const double speed = pf_traits(play, mover->entity)->numbers[PF_TRAIT_SPEED];
    const double stride = play->settings.speed * pf_seconds(TICKS_PER_LEAP);
    const double slack = pf_distance(mover->at, play->body.at) - metres - stride -
                         speed * pf_seconds(TICKS_PER_LEAP) -
                         pf_entity(play, mover->entity)->radius;
    return TICKS_PER_LEAP * (int32_t)CLAMP(1 + slack / (SPEED_MARGIN * stride), 1, MOST_LEAPS);
}

/** Returns true if it meets the player, as a fast one may in passing. */
static bool step(PfExplorePlay *play, PfExploreMover *mover, int32_t ticks)
{
    const PfVector from = mover->at, player = play->body.at;
    mover->moved_to = play->tick + ticks;
    if (!pf_walk_is_over(&mover->walk)) {
        const double speed = pf_traits(play, mover->entity)->numbers[PF_TRAIT_SPEED];
        mover->at =
            pf_walk_advance(&mover->walk, play->ground, from, (float)(speed * pf_seconds(ticks)));
        pf_note(play, "enemy", mover->entity, mover->is_chasing);
    }
    return pf_is_within(pf_segment_nearest(from, mover->at, player), player,
                        pf_entity(play, mover->entity)->radius) &&
           pf_line_is_clear(play->ground.obstacles, mover->at, player);
}

/** Returns the tick at which @mover is next due, or GONE. */
static int32_t move(PfExplorePlay *play, PfExploreMover *mover)
{
    PfExploreMemoryEntry *entry = &play->memory.entries[mover->entity];
    if (entry->flags & PF_MEMO_VISITED)
        return GONE;
    const bool thinks = play->tick % TICKS_PER_PLAN == 0;
    const double chase = pf_traits(play, mover->entity)->numbers[PF_TRAIT_CHASE];
    const double range = MAX(play->rules->sight_range, chase);
    const bool is_far_off =
        thinks && !mover->is_chasing && stays_beyond(play, mover, range, TICKS_PER_LEAP);
    /* One that roams at random is as likely to be here later as anywhere else. */
    if (is_far_off && play->world->level->entities[mover->entity].n_patrol == 0 &&
        pf_walk_is_over(&mover->walk))
        return mover->moved_to = play->tick + rest(play, mover, range);
    if (thinks)
        think(play, mover);
    const bool is_unwatched = thinks && !mover->is_chasing && !entry->is_in_view &&
                              stays_beyond(play, mover, chase, TICKS_PER_PLAN);
    if (step(play, mover, is_far_off ? TICKS_PER_LEAP : is_unwatched ? TICKS_PER_PLAN : 1)) {
        entry->at = mover->at;
        pf_visit(play, mover->entity);
    } else {
        play->enemies.n_chasing += mover->is_chasing;
    }
    return mover->moved_to;
}

void pf_enemies_move(PfExplorePlay *play)
{
    PfExploreEnemies *enemies = &play->enemies;
    uint64_t *due = pf_enemies_due(enemies, play->tick);
    enemies->n_chasing = 0;
    for (size_t word = 0; word < enemies->n_words; word++) {
        for (; due[word] != 0 && !play->is_over; due[word] &= due[word] - 1) {
            const size_t i = 64 * word + (size_t)__builtin_ctzll(due[word]);
            const int32_t next = move(play, &enemies->movers[i]);
            if (next != GONE)
                add_to(pf_enemies_due(enemies, next), i);
        }
    }
}
