/*
 * Zones that free doors and free two-way links join are one room. A move uses an entity that bears
 * on finishing, and entities that are alike and in one room are one move, made several times. A
 * state is a row of numbers: her room, what she carries, and how often each move has been made.
 */
#include "models/explore/sim/world/locks.h"

#include "models/level/sim/space/groups.h"

#include <string.h>

enum { NONE = UINT32_MAX, MOST_REMEMBERED = 20000, MOST_NUMBERS = 1 << 24 };

typedef struct {
    uint32_t entity; /* The first of its kind; NONE for a link that is none. */
    PfExploreBaseType base;
    uint32_t room, exit; /* The exit is a link's. */
    uint32_t count;
    const double *numbers;
    bool is_risky; /* Otherwise it never hurts to make it at once. */
} Move;

struct PfLocks {
    const PfExploreWorld *world;
    const PfExploreSettings *settings;
    uint32_t n_resources;
    uint32_t needed, limited; /* Bits for resources: those that matter, and may overflow. */
    uint32_t *rooms, n_zones; /* For each zone. */
    GArray *moves;
    uint32_t *move_of; /* For each entity, or NONE. */
    size_t size;       /* Of a state, in numbers. */
    size_t budget;     /* In states. */
    uint32_t *areas;   /* For each room, in the state that was last looked at. */
    GHashTable *verdicts;
};

static const double NO_NUMBERS[PF_N_TRAITS];

static const double *numbers_of(const PfLocks *locks, uint32_t entity)
{
    return entity == NONE ? NO_NUMBERS
                          : locks->settings->traits[locks->world->entities[entity].traits].numbers;
}

static uint32_t resources_in(const PfLocks *locks, uint32_t entity, PfExploreTrait first)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < locks->n_resources; i++)
        bits |= (uint32_t)(numbers_of(locks, entity)[first + i] > 0) << i;
    return bits;
}

/** A danger takes what it can, and asks for nothing. */
static uint32_t needs_of(const PfLocks *locks, uint32_t entity)
{
    if (entity != NONE && pf_is_danger(locks->world->entities[entity].base))
        return 0;
    return resources_in(locks, entity, PF_TRAIT_COSTS) |
           resources_in(locks, entity, PF_TRAIT_REQUIRES);
}

static bool bears_on_finishing(const PfLocks *locks, uint32_t index)
{
    const PfExploreEntity *entity = &locks->world->entities[index];
    if (entity->base == PF_TYPE_MANDATORY_GOAL || entity->base == PF_TYPE_FINAL_GOAL)
        return true;
    const bool is_passage = entity->base == PF_TYPE_DOOR || entity->base == PF_TYPE_LINK;
    const uint32_t changed =
        resources_in(locks, index, PF_TRAIT_GIVES) | resources_in(locks, index, PF_TRAIT_COSTS);
    return entity->is_reachable && !entity->lurks &&
           ((is_passage && needs_of(locks, index) != 0) || (changed & locks->needed) != 0);
}

static void find_needed(PfLocks *locks)
{
    uint32_t spent = 0;
    for (uint32_t before = NONE, round = 0; round == 0 || before != locks->needed; round++) {
        before = locks->needed;
        for (uint32_t i = 0; i < locks->world->n_entities; i++) {
            locks->needed |= bears_on_finishing(locks, i) ? needs_of(locks, i) : 0;
            spent |= resources_in(locks, i, PF_TRAIT_COSTS);
        }
    }
    for (uint32_t r = 0; r < locks->n_resources; r++) {
        double most = locks->settings->resources[r].start;
        for (uint32_t i = 0; i < locks->world->n_entities; i++)
            most += numbers_of(locks, i)[PF_TRAIT_GIVES + r];
        locks->limited |=
            (uint32_t)(most > locks->settings->resources[r].max) << r & spent & locks->needed;
    }
}

static uint32_t link_of(const PfLocks *locks, const PfOpenWay *way)
{
    return (uint32_t)locks->world->terrain.ways[way->way].entity;
}

/** Joins a door's zone to those beside it, except to doors that are shut by @counts, or may be. */
static void join_door(const PfLocks *locks, uint32_t *groups, uint32_t door, const double *counts)
{
    const PfExploreWorld *world = locks->world;
    const GArray *zones = world->door_zones[door];
    const uint32_t first_door = world->n_zones - world->n_doors;
    for (guint i = 1; i < zones->len; i++) {
        const uint32_t zone = g_array_index(zones, uint32_t, i);
        const uint32_t other = zone < first_door ? NONE : world->doors[zone - first_door];
        if (other == NONE ||
            (counts == NULL ? !bears_on_finishing(locks, other)
                            : locks->move_of[other] == NONE || counts[locks->move_of[other]] > 0))
            pf_groups_join(groups, g_array_index(zones, uint32_t, 0), zone);
    }
}

static void find_rooms(PfLocks *locks)
{
    const PfExploreWorld *world = locks->world;
    locks->n_zones = MAX(world->n_zones, 2);
    locks->rooms = pf_groups_new(locks->n_zones);
    locks->areas = pf_groups_new(locks->n_zones);
    for (uint32_t i = 0; i < world->n_doors; i++)
        if (!bears_on_finishing(locks, world->doors[i]))
            join_door(locks, locks->rooms, world->doors[i], NULL);
    for (uint32_t zone = 0; zone < locks->n_zones; zone++)
        locks->areas[zone] = pf_group_of(locks->rooms, zone);
    g_autoptr(GHashTable) free_ways =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (uint32_t i = 0; i < world->n_ways; i++) {
        const uint64_t from = locks->areas[world->ways[i].from_area],
                       to = locks->areas[world->ways[i].to_area];
        const uint64_t there = from << 32 | to, back = to << 32 | from;
        if (needs_of(locks, link_of(locks, &world->ways[i])) != 0)
            continue;
        g_hash_table_add(free_ways, g_memdup2(&there, sizeof there));
        if (g_hash_table_contains(free_ways, &back))
            pf_groups_join(locks->rooms, (uint32_t)from, (uint32_t)to);
    }
    for (uint32_t zone = 0; zone < locks->n_zones; zone++)
        locks->rooms[zone] = pf_group_of(locks->rooms, zone);
}

static uint32_t room_at(const PfLocks *locks, PfVector point)
{
    return locks->world->zones != NULL ? locks->rooms[pf_world_zone(locks->world, point)] : 1;
}

static Move *move_at(const PfLocks *locks, uint32_t index)
{
    return &g_array_index(locks->moves, Move, index);
}

static uint32_t add_move(PfLocks *locks, uint32_t entity, PfExploreBaseType base, uint32_t room,
                         uint32_t exit)
{
    const double *numbers = numbers_of(locks, entity);
    const size_t exchanges = (PF_N_TRAITS - PF_TRAIT_GIVES) * sizeof(double);
    for (guint i = 0; base != PF_TYPE_DOOR && i < locks->moves->len; i++) {
        Move *same = move_at(locks, i);
        if (same->base == base && same->room == room && same->exit == exit &&
            memcmp((const char *)(same->numbers + PF_TRAIT_GIVES),
                   (const char *)(numbers + PF_TRAIT_GIVES), exchanges) == 0) {
            same->count++;
            return i;
        }
    }
    const bool is_risky = base == PF_TYPE_LINK ||
                          (resources_in(locks, entity, PF_TRAIT_COSTS) & locks->needed) != 0 ||
                          (resources_in(locks, entity, PF_TRAIT_GIVES) & locks->limited) != 0;
    g_array_append_vals(
        locks->moves,
        &(Move){entity, base, room, exit, 1, numbers, is_risky && base != PF_TYPE_FINAL_GOAL}, 1);
    return locks->moves->len - 1;
}

static void list_moves(PfLocks *locks)
{
    const PfExploreWorld *world = locks->world;
    locks->moves = g_array_new(false, false, sizeof(Move));
    locks->move_of = g_new(uint32_t, world->n_entities + 1);
    for (uint32_t i = 0; i < world->n_entities; i++) {
        const PfExploreEntity *entity = &world->entities[i];
        const uint32_t room = entity->is_reachable ? room_at(locks, entity->stand) : 0;
        locks->move_of[i] = entity->base != PF_TYPE_LINK && bears_on_finishing(locks, i)
                                ? add_move(locks, i, entity->base, room, NONE)
                                : NONE;
    }
    for (uint32_t i = 0; i < world->n_ways; i++) {
        const PfOpenWay *way = &world->ways[i];
        const uint32_t link = link_of(locks, way), from = locks->rooms[way->from_area],
                       to = locks->rooms[way->to_area];
        if (from == to && resources_in(locks, link, PF_TRAIT_COSTS) == 0)
            continue;
        const uint32_t move = add_move(locks, link, PF_TYPE_LINK, from, to);
        if (link != NONE)
            locks->move_of[link] = move;
    }
}

PfLocks *pf_locks_new(const PfExploreWorld *world, const PfExploreRules *rules,
                      const PfExploreSettings *settings)
{
    PfLocks *locks = g_new(PfLocks, 1);
    *locks = (PfLocks){world, settings, rules->resources.names->len,
                       .verdicts = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                         (GDestroyNotify)g_bytes_unref, NULL)};
    find_needed(locks);
    find_rooms(locks);
    list_moves(locks);
    locks->size = 1 + locks->n_resources + locks->moves->len;
    locks->budget = MIN(PF_LOCKS_MOST_STATES, MOST_NUMBERS / locks->size);
    return locks;
}

void pf_locks_free(PfLocks *locks)
{
    if (locks == NULL)
        return;
    g_free(locks->rooms);
    g_free(locks->areas);
    g_free(locks->move_of);
    g_array_unref(locks->moves);
    g_hash_table_unref(locks->verdicts);
    g_free(locks);
}

#define ROOM(state) (state)[0]
#define CARRIED(state) ((state) + 1)
#define COUNTS(locks, state) ((state) + 1 + (locks)->n_resources)

/** Works out which rooms a walk joins in @state, and names her room by the lowest of hers. */
static void look_around(PfLocks *locks, double *state)
{
    memcpy(locks->areas, locks->rooms, locks->n_zones * sizeof(uint32_t));
    for (guint i = 0; i < locks->moves->len; i++)
        if (move_at(locks, i)->base == PF_TYPE_DOOR && COUNTS(locks, state)[i] > 0)
            join_door(locks, locks->areas, move_at(locks, i)->entity, COUNTS(locks, state));
    ROOM(state) = pf_group_of(locks->areas, (uint32_t)ROOM(state));
}

/** @state is the one last looked at. */
static bool can_make(PfLocks *locks, const double *state, uint32_t index)
{
    const Move *move = move_at(locks, index);
    if (COUNTS(locks, state)[index] >= move->count)
        return false;
    for (uint32_t r = 0; !pf_is_danger(move->base) && r < locks->n_resources; r++)
        if (CARRIED(state)[r] <
            MAX(move->numbers[PF_TRAIT_COSTS + r], move->numbers[PF_TRAIT_REQUIRES + r]))
            return false;
    if (move->base != PF_TYPE_DOOR)
        return pf_group_of(locks->areas, move->room) == ROOM(state);
    const GArray *zones = locks->world->door_zones[move->entity];
    for (guint i = 1; i < zones->len; i++)
        if (pf_group_of(locks->areas, g_array_index(zones, uint32_t, i)) == ROOM(state))
            return true;
    return false;
}

static void make(PfLocks *locks, double *state, uint32_t index)
{
    const Move *move = move_at(locks, index);
    for (uint32_t r = 0; r < locks->n_resources; r++) {
        double *carried = &CARRIED(state)[r];
        if (!(locks->needed >> r & 1))
            continue;
        *carried -= MIN(move->numbers[PF_TRAIT_COSTS + r], *carried);
        *carried += MIN(move->numbers[PF_TRAIT_GIVES + r],
                        MAX(locks->settings->resources[r].max - *carried, 0));
    }
    if (move->base == PF_TYPE_LINK)
        ROOM(state) = move->exit;
    else
        COUNTS(locks, state)[index]++;
    if (move->base == PF_TYPE_LINK || move->base == PF_TYPE_DOOR)
        look_around(locks, state);
}

/** Makes every move that cannot hurt, and returns whether she can then finish. */
static bool take_what_is_free(PfLocks *locks, double *state)
{
    bool has_exit = false, has_duty = false;
    for (bool has_moved = true; has_moved;) {
        has_moved = has_exit = has_duty = false;
        for (guint i = 0; i < locks->moves->len; i++) {
            const Move *move = move_at(locks, i);
            for (; !move->is_risky && move->base != PF_TYPE_FINAL_GOAL && can_make(locks, state, i);
                 has_moved = true)
                make(locks, state, i);
            has_exit |= move->base == PF_TYPE_FINAL_GOAL && can_make(locks, state, i);
            has_duty |=
                move->base == PF_TYPE_MANDATORY_GOAL && COUNTS(locks, state)[i] < move->count;
        }
    }
    return has_exit && !has_duty;
}

static GHashTable *state_set_new(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

/** Returns the set's own copy of @state if that is new to it, and otherwise NULL. */
static const double *add_state(const PfLocks *locks, GHashTable *seen, const double *state)
{
    g_autoptr(GBytes) bytes = g_bytes_new(state, locks->size * sizeof(double));
    if (g_hash_table_contains(seen, bytes))
        return NULL;
    g_hash_table_add(seen, g_bytes_ref(bytes));
    return g_bytes_get_data(bytes, NULL);
}

/** Puts into @next what comes of a move from @state. Returns false if it cannot be made. */
static bool try_move(PfLocks *locks, const double *state, uint32_t index, double *next)
{
    memcpy(next, state, locks->size * sizeof(double));
    look_around(locks, next);
    if (!can_make(locks, next, index))
        return false;
    make(locks, next, index);
    return true;
}

static PfVerdict search_for_exit(PfLocks *locks, const double *start)
{
    g_autoptr(GHashTable) seen = state_set_new();
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_autofree double *next = g_memdup2(start, locks->size * sizeof(double));
    look_around(locks, next);
    if (take_what_is_free(locks, next))
        return PF_SURELY;
    g_ptr_array_add(stack, (double *)add_state(locks, seen, next));
    while (stack->len > 0) {
        const double *state = g_ptr_array_steal_index_fast(stack, stack->len - 1);
        for (guint i = 0; i < locks->moves->len; i++) {
            if (!move_at(locks, i)->is_risky || !try_move(locks, state, i, next))
                continue;
            if (take_what_is_free(locks, next))
                return PF_SURELY;
            const double *kept = add_state(locks, seen, next);
            if (kept != NULL)
                g_ptr_array_add(stack, (double *)kept);
        }
        if (g_hash_table_size(seen) > locks->budget)
            return PF_TOO_MANY_STATES;
    }
    return PF_SURELY_NOT;
}

static PfVerdict can_finish_from(PfLocks *locks, const double *state)
{
    g_autoptr(GBytes) key = g_bytes_new(state, locks->size * sizeof(double));
    void *known = NULL;
    if (g_hash_table_lookup_extended(locks->verdicts, key, NULL, &known))
        return (PfVerdict)GPOINTER_TO_INT(known);
    if (g_hash_table_size(locks->verdicts) > MIN(MOST_REMEMBERED, locks->budget))
        g_hash_table_remove_all(locks->verdicts);
    const PfVerdict verdict = search_for_exit(locks, state);
    g_hash_table_insert(locks->verdicts, g_steal_pointer(&key), GINT_TO_POINTER(verdict));
    return verdict;
}

static double *state_of(PfLocks *locks, const PfProgress *progress)
{
    double *state = g_new0(double, locks->size);
    ROOM(state) = room_at(locks, progress != NULL ? progress->at : locks->world->start);
    for (uint32_t r = 0; r < locks->n_resources; r++)
        if (locks->needed >> r & 1)
            CARRIED(state)
    [r] = progress != NULL ? progress->carried[r] : locks->settings->resources[r].start;
    for (uint32_t i = 0; progress != NULL && i < locks->world->n_entities; i++)
        if (locks->move_of[i] != NONE && locks->world->entities[i].base != PF_TYPE_LINK)
            COUNTS(locks, state)[locks->move_of[i]] += progress->has_visited(progress->player, i);
    look_around(locks, state);
    return state;
}

PfVerdict pf_locks_can_finish(PfLocks *locks, const PfProgress *progress)
{
    g_autofree double *state = state_of(locks, progress);
    return can_finish_from(locks, state);
}

static bool has_risk(const PfLocks *locks)
{
    for (guint i = 0; i < locks->moves->len; i++)
        if (move_at(locks, i)->is_risky)
            return true;
    return false;
}

bool pf_locks_can_trap(PfLocks *locks)
{
    return has_risk(locks) && pf_locks_can_finish(locks, NULL) == PF_SURELY;
}

bool pf_locks_is_risky(const PfLocks *locks, uint32_t entity)
{
    return locks->move_of[entity] != NONE && move_at(locks, locks->move_of[entity])->is_risky;
}

typedef struct {
    const double *state;
    uint32_t parent, move;
} Step;

/** A move that is made several times names its entities in turn. */
static uint32_t entity_for(const PfLocks *locks, const Step *step, uint32_t spared)
{
    const Move *move = move_at(locks, step->move);
    double turn = COUNTS(locks, step->state)[step->move];
    for (uint32_t i = 0; move->base != PF_TYPE_LINK && i < locks->world->n_entities; i++)
        if (locks->move_of[i] == step->move && i != spared && --turn <= 0)
            return i;
    return move->entity;
}

static void retrace(const PfLocks *locks, const GArray *queue, uint32_t last, GArray *steps)
{
    const guint first = steps->len;
    for (guint at = queue->len - 1; at != 0; at = g_array_index(queue, Step, at).parent) {
        const uint32_t entity = at == queue->len - 1 && last != NONE
                                    ? last
                                    : entity_for(locks, &g_array_index(queue, Step, at), last);
        if (entity != NONE)
            g_array_insert_val(steps, first, entity);
    }
}

/** A goal that gives and takes nothing can only help, so no way into a trap needs it. */
static bool may_lead_astray(const PfLocks *locks, const Move *move)
{
    return move->base != PF_TYPE_FINAL_GOAL &&
           (move->base != PF_TYPE_MANDATORY_GOAL || move->is_risky ||
            (resources_in(locks, move->entity, PF_TRAIT_GIVES) & locks->needed) != 0);
}

PfVerdict pf_locks_find_trap(PfLocks *locks, uint32_t last, GArray *steps)
{
    const PfVerdict at_start = has_risk(locks) ? pf_locks_can_finish(locks, NULL) : PF_SURELY_NOT;
    if (at_start != PF_SURELY)
        return at_start;
    g_autoptr(GHashTable) seen = state_set_new();
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(Step));
    g_autofree double *next = state_of(locks, NULL);
    g_array_append_vals(queue, &(Step){add_state(locks, seen, next), 0, 0}, 1);
    for (guint head = 0; head < queue->len; head++) {
        for (guint i = 0; i < locks->moves->len; i++) {
            const Move *move = move_at(locks, i);
            if (!may_lead_astray(locks, move) ||
                !try_move(locks, g_array_index(queue, Step, head).state, i, next))
                continue;
            const PfVerdict verdict = move->is_risky ? can_finish_from(locks, next) : PF_SURELY;
            if (verdict == PF_TOO_MANY_STATES || queue->len > locks->budget)
                return PF_TOO_MANY_STATES;
            if (verdict == PF_SURELY_NOT && (last == NONE || locks->move_of[last] == i)) {
                g_array_append_vals(queue, &(Step){next, head, i}, 1);
                retrace(locks, queue, last, steps);
                return PF_SURELY;
            }
            const Step step = {verdict == PF_SURELY ? add_state(locks, seen, next) : NULL, head, i};
            if (step.state != NULL)
                g_array_append_val(queue, step);
        }
    }
    return PF_SURELY_NOT;
}
