/* What every run's measures and story must agree on. */
#include "tests/models/explore/playing.h"

SandboxSuite(explore_measures);

static const char *const BEHAVIOURS[] = {"standard", "pathos", "pathos-plus"};

#define CLUTTER                                                                                \
    "level.legend.,=dark\nlevel.legend.~=obstacle\nresources.key.start=0\ndamage_scale=3\n"    \
    "types.collectible.gives.key=1\ntypes.door.costs.key=1\ntypes.enemy_low.patrol_radius=6\n" \
    "types.enemy_high.chase=9\ntypes.hazard.poison=3\ntypes.hazard.poison_time=2\n"

/** A random level with some of everything, wherever it happens to fall. */
static void write_clutter(PfRandom *random)
{
    static const char *const TYPES[] = {"door",          "collectible", "enemy_low", "enemy_high",
                                        "hazard",        "health_low",  "poi",       "final_goal",
                                        "optional_goal", "boss"};
    const int width = 12 + (int)pf_random_below(random, 50);
    const int height = 12 + (int)pf_random_below(random, 30);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const char tile = "...........,,,~##"[pf_random_below(random, 17)];
            g_string_append_c(text, x < 4 && y < 4 ? '.' : tile);
        }
        g_string_append_c(text, '\n');
    }
    write_file("level.txt", text->str);
    g_string_truncate(text, 0);
    for (int i = 0; i < 25; i++) {
        const int x = 4 + (int)pf_random_below(random, width - 4);
        g_string_append_printf(text, "e%d,%s,%d,%d,%d\n", i, TYPES[i % G_N_ELEMENTS(TYPES)], x,
                               (int)pf_random_below(random, height), i % 9 == 0);
    }
    write_entities(text->str);
}

static void check_sums(const Playing *playing)
{
    cr_assert_float_eq(total(playing, "heat"), mean(playing, "time"), 1e-5);
    cr_assert_float_eq(mean(playing, "finished") + mean(playing, "died") + mean(playing, "timeout"),
                       1, 1e-9);
    cr_assert_float_eq(total(playing, "death_map"), mean(playing, "died"), 1e-9);
    cr_assert_float_eq(total(playing, "entity_kills"), mean(playing, "died"), 1e-9);
    cr_assert_float_eq(total(playing, "damage_map"), mean(playing, "damage"), 1e-3);
    cr_assert_float_eq(total(playing, "entity_damage"), mean(playing, "damage"), 1e-6);
    cr_assert_float_eq(100 - mean(playing, "damage") + mean(playing, "healing"),
                       mean(playing, "health"), 1e-6);
    cr_assert_float_eq(total(playing, "visited"), mean(playing, "visits"), 1e-9);
    cr_assert_float_eq(total(playing, "visited") + total(playing, "missed"), 25, 1e-9);
    cr_assert_leq(mean(playing, "distance"), 3.51 * mean(playing, "time"));
}

Test(explore_measures, add_up_on_random_levels)
{
    PfRandom random = pf_random_stream(5, 0, 0);
    for (int level = 0; level < 30; level++) {
        write_clutter(&random);
        g_autoptr(Playing) playing = explore(
            8, CLUTTER "behaviour=%s\nlevel.tile_size=%g\ntime_limit=61.7\nsight.angle=%d\n%s",
            BEHAVIOURS[level % 5 % 3], (const double[]){1, 0.4, 3.3, 16}[level % 4],
            level % 7 == 0 ? 360 : 90,
            level % 2 ? "time_slice=25\nsplit_by_outcome=yes\ngrid.cell_size=2.3" : "");
        check_sums(playing);
    }
}

Test(explore_measures, nobody_stands_in_a_wall)
{
    PfRandom random = pf_random_stream(6, 0, 0);
    for (int level = 0; level < 12; level++) {
        write_clutter(&random);
        g_autoptr(Playing) playing = explore(10, CLUTTER "behaviour=%s", BEHAVIOURS[level % 3]);
        size_t square = 0;
        double in_walls = 0;
        for (const char *tile = read_file("level.txt"); *tile != '\0'; square += *tile++ != '\n')
            if (*tile == '#' || *tile == '~')
                in_walls += mean_at(playing, "passed_map", square);
        cr_assert_eq(in_walls, 0);
    }
}

typedef struct {
    PfTrace trace;
    GString *text;
    int moves;
    double health;
} Listener;

static void listen(PfTrace *trace, const PfEvent *event, const char *sentence)
{
    Listener *listener = (Listener *)trace;
    listener->moves += strcmp(event->kind, "move") == 0;
    listener->health +=
        event->amount * ((strcmp(event->kind, "heal") == 0) - (strcmp(event->kind, "damage") == 0));
    if (fabs(listener->health - pf_explore_event(event)->health) > 1e-6)
        cr_assert_fail("health is off at '%s'", event->kind);
    if (sentence[0] != '\0')
        g_string_append_printf(listener->text, "%s\n", sentence);
}

Test(explore_measures, a_run_depends_neither_on_earlier_runs_nor_on_being_replayed)
{
    PfRandom random = pf_random_stream(7, 0, 0);
    for (int level = 0; level < 15; level++) {
        write_clutter(&random);
        const char *job = text_of(CLUTTER "time_limit=60\nbehaviour=%s", BEHAVIOURS[level % 5 % 3]);
        g_autoptr(Playing) used = explore(6, "%s", job);
        g_autoptr(Playing) fresh = explore(0, "%s", job);
        g_autoptr(GString) text = g_string_new(NULL);
        Listener listener = {.trace = {listen}, .text = text, .health = 100};
        play_one(fresh, 5, &listener.trace);
        cr_assert_arr_eq(used->values, fresh->values, used->scenario->n_values * sizeof(double));
        cr_assert_eq(listener.moves, (int)round(mean(fresh, "time") * 10) + 1);
    }
}

Test(explore_measures, a_replay_explains_decisions)
{
    write_room(30, 5);
    write_entities("Tower,poi,20,2,0");
    g_autoptr(Playing) playing = explore(0, "curiosity=1\ncompletion=0\ntime_limit=20");
    g_autoptr(GString) text = g_string_new(NULL);
    Listener listener = {.trace = {listen}, .text = text, .health = 100};
    play_one(playing, 0, &listener.trace);
    assert_contains(text->str, "sees Tower (poi), 18 m away");
    assert_contains(text->str,
                    "heads for Tower, 18 m away, in sight; appeal 0.90, mostly to curio");
    assert_contains(text->str, "visits Tower\n");
    assert_contains(text->str, "ends out of time");
}

Test(explore_measures, heat_splits_by_time_and_outcome)
{
    write_room(10, 5);
    write_entities("Tower,poi,7,2,0");
    g_autoptr(Playing) playing =
        explore(4, "time_limit=25\ntime_slice=10\nsplit_by_outcome=true\ngrid.cell_size=10");
    const double expected[] = {0, 0, 10, 0, 0, 0, 10, 0, 0, 0, 5, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        cr_expect_eq(mean_at(playing, "heat", i), expected[i]);
    cr_expect(mean(playing, "passed_map") == 1 && mean(playing, "seen_map") == 1);
}

Test(explore_measures, the_default_grid_has_at_most_256_cells_a_side)
{
    write_room(600, 10);
    write_entities("");
    g_autoptr(Playing) playing = explore(1, "level.tile_size=0.5");
    const PfDescription *description = playing->scenario->description;
    const PfDimension *x = description->dimensions[description->n_dimensions - 1];
    cr_expect(strcmp(x->name, "x") == 0 && x->length == 200 && x->start == 0.75 && x->step == 1.5);
}

Test(explore_measures, missed_content_has_its_cause)
{
    write_room(200, 9);
    write_entities(
        "Dull,none,8,7,0\nLure,poi,150,4,0\nBy the lure,none,155,4,0\nAlone,poi,100,4,0");
    g_autoptr(Playing) brief = explore(10, "time_limit=0.5");
    cr_expect_eq(missed(brief, "passed_over", 0), 1);
    cr_expect_eq(missed(brief, "unseen", 2), 1);
    cr_expect_eq(missed(brief, "nothing_nearby", 3), 1);
    g_autoptr(Playing) longer = explore(10, "time_limit=45\nexperience=0\ncuriosity=1");
    cr_expect_gt(missed(longer, "forgotten", 0), 0.5);
}
