/* The exact search against a plain one, on seeded levels of nine rooms. */
#include "tests/models/explore/playing.h"

#include "models/explore/sim/explore.h"
#include "models/explore/sim/world/locks.h"

SandboxSuite(explore_soft_locks);

enum { SIDE = 3, N_ROOMS = SIDE * SIDE, MOST_THINGS = 11, MOST_KEYS = 8 };
enum { N_STATES = N_ROOMS * MOST_KEYS << MOST_THINGS };

typedef enum { KEY, SHOP, LEVER, DOOR, GATE, DROP, TOLL, GAP } Kind;

typedef struct {
    Kind kind;
    int room, other;
} Thing;

typedef struct {
    Thing things[MOST_THINGS + 2 * N_ROOMS]; /* Gaps come last. */
    int count, exit, most_keys;
} Plan;

/** The state after using a thing, or -1. A door costs a key once, and a gate only requires two. */
static int after(const Plan *plan, int state, int index)
{
    const Thing thing = plan->things[index];
    int room = state % N_ROOMS, keys = state / N_ROOMS % MOST_KEYS,
        used = state / N_ROOMS / MOST_KEYS;
    const bool is_two_way = thing.kind == DOOR || thing.kind == GATE || thing.kind == GAP;
    const bool is_used = thing.kind == GAP || used >> index & 1;
    if (room != thing.room && !(is_two_way && room == thing.other))
        return -1;
    const int price = !is_used && (thing.kind == SHOP || thing.kind == DOOR || thing.kind == TOLL);
    if (keys < price || (thing.kind == GATE && !is_used && keys < 2))
        return -1;
    keys = MIN(keys - price + (thing.kind == KEY && !is_used), plan->most_keys);
    if (thing.kind >= DROP || (is_two_way && is_used))
        room = room == thing.room ? thing.other : thing.room;
    else
        used |= 1 << index;
    return room + N_ROOMS * (keys + MOST_KEYS * used);
}

static bool is_finished(const Plan *plan, int state)
{
    for (int i = 0; i < plan->count; i++)
        if (plan->things[i].kind == LEVER && !(state / N_ROOMS / MOST_KEYS >> i & 1))
            return false;
    return state % N_ROOMS == plan->exit;
}

static void search_plainly(const Plan *plan, bool *can_finish, bool *has_trap)
{
    g_autofree bool *is_met = g_new0(bool, N_STATES), *wins = g_new0(bool, N_STATES);
    g_autofree int *met = g_new0(int, N_STATES);
    int count = is_met[0] = true, n_winning = 0;
    for (int head = 0; head < count; head++) {
        for (int i = 0; i < plan->count; i++) {
            const int next = after(plan, met[head], i);
            if (next >= 0 && !is_met[next])
                is_met[met[count++] = next] = true;
        }
    }
    for (int before = -1; before != n_winning;) {
        before = n_winning;
        for (int at = count; at-- > 0;) {
            bool leads_on = is_finished(plan, met[at]);
            for (int i = 0; i < plan->count; i++)
                leads_on |= after(plan, met[at], i) >= 0 && wins[after(plan, met[at], i)];
            n_winning += leads_on && !wins[met[at]];
            wins[met[at]] = leads_on;
        }
    }
    *can_finish = wins[0];
    *has_trap = wins[0] && n_winning < count;
}

static Plan draw_plan(GRand *random)
{
    static const Kind KINDS[] = {KEY, KEY, KEY, KEY, SHOP, LEVER, DROP, DROP, TOLL};
    Plan plan = {.exit = g_rand_int_range(random, 1, N_ROOMS),
                 .most_keys = g_rand_boolean(random) ? 2 : MOST_KEYS - 1};
    for (int n = g_rand_int_range(random, 1, 7); n > 0; n--)
        plan.things[plan.count++] =
            (Thing){KINDS[g_rand_int_range(random, 0, G_N_ELEMENTS(KINDS))],
                    g_rand_int_range(random, 0, N_ROOMS), g_rand_int_range(random, 0, N_ROOMS)};
    Thing gaps[2 * N_ROOMS];
    int n_gaps = 0;
    for (int wall = 0; wall < 2 * N_ROOMS; wall++) {
        const int room = wall / 2, other = room + (wall % 2 ? SIDE : 1),
                  luck = g_rand_int_range(random, 0, 12);
        if (other >= N_ROOMS || (wall % 2 == 0 && other % SIDE == 0) || luck > 8)
            continue;
        if (luck < 4 && plan.count < MOST_THINGS)
            plan.things[plan.count++] = (Thing){luck == 0 ? GATE : DOOR, room, other};
        else
            gaps[n_gaps++] = (Thing){GAP, room, other};
    }
    while (n_gaps > 0)
        plan.things[plan.count++] = gaps[--n_gaps];
    return plan;
}

static int x_of(int room)
{
    return 3 + 6 * (room % SIDE);
}

static int y_of(int room)
{
    return 3 + 6 * (room / SIDE);
}

static void write_plan(const Plan *plan)
{
    static const char *const COLUMNS[] = {
        "collectible,,,key", "collectible,key,,", "mandatory_goal,,,", "door,key,,",
        "door,,key 2,",      "drop,,,",           "drop,key,,"};
    char map[19][20];
    for (int i = 0; i < 19 * 20; i++)
        map[i / 20][i % 20] = (char)(i % 20 == 19 ? '\n' : i / 20 % 6 && i % 20 % 6 ? '.' : '#');
    g_autoptr(GString) rows = g_string_new("name,x,y,type,costs,requires,gives,to_x,to_y\n");
    g_string_append_printf(rows, "out,%d,%d,exit\n", x_of(plan->exit) + 2, y_of(plan->exit) + 2);
    for (int i = 0; i < plan->count; i++) {
        const Thing thing = plan->things[i];
        const int far = thing.kind == DOOR || thing.kind == GATE || thing.kind == GAP ? thing.other
                                                                                      : thing.room;
        const int x = (x_of(thing.room) + x_of(far)) / 2, y = (y_of(thing.room) + y_of(far)) / 2;
        map[y][x] = '.';
        if (thing.kind == DROP || thing.kind == TOLL)
            g_string_append_printf(rows, "t%d,%d,%d,%s,%d,%d\n", i, x - 2, y, COLUMNS[thing.kind],
                                   x_of(thing.other), y_of(thing.other) - 2);
        else if (thing.kind != GAP)
            g_string_append_printf(rows, "t%d,%d,%d,%s\n", i, x, y, COLUMNS[thing.kind]);
    }
    write_file("level.txt", text_of("%.*s", (int)sizeof map, (const char *)map));
    write_file("entities.csv", rows->str);
}

Test(explore_soft_locks, the_verdict_is_that_of_a_search_of_every_state)
{
    int n_traps = 0, n_clean = 0, n_impossible = 0, n_with_stuck = 0;
    for (guint32 seed = 0; seed < 600; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const Plan plan = draw_plan(random);
        bool can_finish, has_trap;
        search_plainly(&plan, &can_finish, &has_trap);
        write_plan(&plan);
        g_autoptr(Playing) playing =
            explore(6, "resources.key.max=%d\ntime_limit=900\nprofile=random", plan.most_keys);
        const PfExploreRules *rules = pf_explore_rules(playing->scenario->data);
        PfExploreSettings settings;
        pf_settings_init(&settings, rules);
        cr_assert(pf_settings_bind(&settings, rules, playing->scenario->values, NULL));
        PfExploreWorld *world = pf_world_new(rules);
        PfLocks *locks = pf_locks_new(world, rules, &settings);
        g_autoptr(GArray) steps = g_array_new(false, false, sizeof(uint32_t));
        cr_assert_eq(pf_locks_can_finish(locks, NULL), can_finish ? PF_SURELY : PF_SURELY_NOT,
                     "seed %u", seed);
        cr_assert_eq(pf_locks_find_trap(locks, UINT32_MAX, steps),
                     has_trap ? PF_SURELY : PF_SURELY_NOT, "seed %u", seed);
        cr_assert(has_trap ? steps->len > 0 : mean(playing, "stuck") == 0, "seed %u", seed);
        cr_assert(can_finish || mean(playing, "finished") == 0, "seed %u", seed);
        cr_expect(!can_finish || mean(playing, "timeout") < 0.5, "seed %u", seed);
        n_traps += has_trap;
        n_clean += can_finish && !has_trap;
        n_impossible += !can_finish;
        n_with_stuck += mean(playing, "stuck") > 0;
        pf_locks_free(locks);
        pf_world_free(world);
        pf_settings_clear(&settings);
    }
    cr_expect(n_traps > 50 && n_clean > 50 && n_impossible > 50 && n_with_stuck > 20,
              "%d, %d, %d and %d", n_traps, n_clean, n_impossible, n_with_stuck);
}
