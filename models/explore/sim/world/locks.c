/* A state is a row of numbers: her room, what she carries, and how often each move has been made.
 */
#include "models/explore/sim/world/locks.h"

#include "models/explore/sim/world/lock_graph.h"
#include "models/level/sim/space/groups.h"

#include <string.h>

enum { MOST_REMEMBERED = 20000, MOST_NUMBERS = 1 << 24 };

struct PfLocks {
    PfLockGraph graph;
    size_t size;     /* Of a state, in numbers. */
    size_t budget;   /* In states. */
    uint32_t *areas; /* For each room, in the state that was last looked at. */
    GHashTable *verdicts;
};

static GHashTable *state_set_new(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

PfLocks *pf_locks_new(const PfExploreWorld *world, const PfExploreRules *rules,
                      const PfExploreSettings *settings)
{
    PfLocks *locks = g_new(PfLocks, 1);
    pf_lock_graph_init(&locks->graph, world, rules, settings);
    locks->size = 1 + locks->graph.n_resources + locks->graph.n_moves;
    locks->budget = MIN(PF_LOCKS_MOST_STATES, MOST_NUMBERS / locks->size);
    locks->areas = pf_groups_new(locks->graph.n_zones);
    locks->verdicts = state_set_new();
    return locks;
}

void pf_locks_free(PfLocks *locks)
{
    if (locks == NULL)
        return;
    pf_lock_graph_clear(&locks->graph);
    g_free(locks->areas);
    g_hash_table_unref(locks->verdicts);
    g_free(locks);
}

static const PfLockMove *move_at(const PfLocks *locks, uint32_t index)
{
    return &locks->graph.moves[index];
}

#define ROOM(state) (state)[0]
#define CARRIED(state) ((state) + 1)
#define COUNTS(locks, state) ((state) + 1 + (locks)->graph.n_resources)

/** Works out which rooms a walk joins in @state, and names her room by the lowest of hers. */
static void look_around(PfLocks *locks, double *state)
{
    memcpy(locks->areas, locks->graph.rooms, locks->graph.n_zones * sizeof(uint32_t));
    for (guint i = 0; i < locks->graph.n_moves; i++)
        if (move_at(locks, i)->base == PF_TYPE_DOOR && COUNTS(locks, state)[i] > 0)
            pf_lock_graph_join_door(&locks->graph, locks->areas, move_at(locks, i)->entity,
                                    COUNTS(locks, state));
    ROOM(state) = pf_group_of(locks->areas, (uint32_t)ROOM(state));
}

/** @state is the one last looked at. */
static bool can_make(PfLocks *locks, const double *state, uint32_t index)
{
    const PfLockMove *move = move_at(locks, index);
    if (COUNTS(locks, state)[index] >= move->count)
        return false;
    for (uint32_t r = 0; !pf_is_danger(move->base) && r < locks->graph.n_resources; r++)
        if (CARRIED(state)[r] <
            MAX(move->numbers[PF_TRAIT_COSTS + r], move->numbers[PF_TRAIT_REQUIRES + r]))
            return false;
    if (move->base != PF_TYPE_DOOR)
        return pf_group_of(locks->areas, move->room) == ROOM(state);
    const GArray *zones = locks->graph.world->door_zones[move->entity];
    for (guint i = 1; i < zones->len; i++)
        if (pf_group_of(locks->areas, g_array_index(zones, uint32_t, i)) == ROOM(state))
            return true;
    return false;
}

static void make(PfLocks *locks, double *state, uint32_t index)
{
    const PfLockMove *move = move_at(locks, index);
    for (uint32_t r = 0; r < locks->graph.n_resources; r++) {
        double *carried = &CARRIED(state)[r];
        if (!(locks->graph.needed >> r & 1))
            continue;
        *carried -= MIN(move->numbers[PF_TRAIT_COSTS + r], *carried);
        *carried += MIN(move->numbers[PF_TRAIT_GIVES + r],
                        MAX(locks->graph.settings->resources[r].max - *carried, 0));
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
        for (guint i = 0; i < locks->graph.n_moves; i++) {
            const PfLockMove *move = move_at(locks, i);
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
        for (guint i = 0; i < locks->graph.n_moves; i++) {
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
    ROOM(state) = pf_lock_graph_room_at(
        &locks->graph, progress != NULL ? progress->at : locks->graph.world->start);
    double *carried = CARRIED(state);
    for (uint32_t r = 0; r < locks->graph.n_resources; r++)
        if (locks->graph.needed >> r & 1)
            carried[r] =
                progress != NULL ? progress->carried[r] : locks->graph.settings->resources[r].start;
    for (uint32_t i = 0; progress != NULL && i < locks->graph.world->n_entities; i++)
        if (locks->graph.move_of[i] != PF_LOCK_NONE &&
            locks->graph.world->entities[i].base != PF_TYPE_LINK)
            COUNTS(locks, state)
    [locks->graph.move_of[i]] += progress->has_visited(progress->player, i);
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
    for (guint i = 0; i < locks->graph.n_moves; i++)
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
    return locks->graph.move_of[entity] != PF_LOCK_NONE &&
           move_at(locks, locks->graph.move_of[entity])->is_risky;
}

typedef struct {
    const double *state;
    uint32_t parent, move;
} Step;

/** A move that is made several times names its entities in turn. */
static uint32_t entity_for(const PfLocks *locks, const Step *step, uint32_t spared)
{
    const PfLockMove *move = move_at(locks, step->move);
    double turn = COUNTS(locks, step->state)[step->move];
    for (uint32_t i = 0; move->base != PF_TYPE_LINK && i < locks->graph.world->n_entities; i++)
        if (locks->graph.move_of[i] == step->move && i != spared && --turn <= 0)
            return i;
    return move->entity;
}

static void retrace(const PfLocks *locks, const GArray *queue, uint32_t last, GArray *steps)
{
    const guint first = steps->len;
    for (guint at = queue->len - 1; at != 0; at = g_array_index(queue, Step, at).parent) {
        const uint32_t entity = at == queue->len - 1 && last != PF_LOCK_NONE
                                    ? last
                                    : entity_for(locks, &g_array_index(queue, Step, at), last);
        if (entity != PF_LOCK_NONE)
            g_array_insert_val(steps, first, entity);
    }
}

/** A goal that gives and takes nothing can only help, so no way into a trap needs it. */
static bool may_lead_astray(const PfLocks *locks, const PfLockMove *move)
{
    return move->base != PF_TYPE_FINAL_GOAL &&
           (move->base != PF_TYPE_MANDATORY_GOAL || move->is_risky ||
            pf_lock_move_supplies(&locks->graph, move));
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
        for (guint i = 0; i < locks->graph.n_moves; i++) {
            const PfLockMove *move = move_at(locks, i);
            if (!may_lead_astray(locks, move) ||
                !try_move(locks, g_array_index(queue, Step, head).state, i, next))
                continue;
            const PfVerdict verdict = move->is_risky ? can_finish_from(locks, next) : PF_SURELY;
            if (verdict == PF_TOO_MANY_STATES || queue->len > locks->budget)
                return PF_TOO_MANY_STATES;
            if (verdict == PF_SURELY_NOT &&
                (last == PF_LOCK_NONE || locks->graph.move_of[last] == i)) {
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
