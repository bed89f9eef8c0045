/* Many units, and units that get in each other's way. */
#include "tests/models/combat/stage.h"

CombatSuite(combat_crowds);

static const char *rows_of(char letter, int width, int count)
{
    g_autofree char *row = g_strnfill(width, letter);
    const char *rows = "";
    while (count-- > 0)
        rows = text_of("%s  %s\n", rows, row);
    return rows;
}

/** Nobody may stand just out of reach, or pass its target to and fro. */
Test(combat_crowds, two_sides_in_the_open_always_fight_it_out)
{
    Stage *stage =
        stage_new(text_of("arena: |\n%s%s%sheroes: {ann: {hp: 1, attack: 1}}\n"
                          "monsters: {orc: {hp: 50, attack: 1d6+5}}\n",
                          rows_of('h', 40, 5), rows_of('.', 40, 10), rows_of('m', 40, 5)),
                  "team.orc=20 rivals.orc=20 time_limit=60");
    cr_assert_eq(mean_of(stage, "timeout", 2000), 0);
    const char *passing = "arena: |\n  h.........\n  ..........\n  .........m\n"
                          "heroes: {ann: {hp: 9, attack: 1, range: 0.6}}\n"
                          "monsters: {orc: {hp: 9, attack: 1, range: 0.6, speed: 4}}\n";
    cr_assert_eq(mean_of(stage_new(passing, "enemies.orc=1"), "timeout", 4), 0);
}

Test(combat_crowds, one_who_walks_a_cell_a_turn_gets_out_of_a_dead_end)
{
    const Script fight = play("time: turns\narena: |\n"
                              "  h..#m\n"
                              "  .###.\n"
                              "  .....\n"
                              "heroes: {ann: {hp: 9, attack: 1, speed: 1}}\n"
                              "monsters: {orc: {hp: 1, attack: 0, speed: 0}}\n",
                              "enemies.orc=1");
    assert_near(measure(fight.stage, "duration", 0), 7, 0);
}

#define GUARD "heroes: {ann: {hp: 100000, attack: 1, speed: 0, period: 3, windup: 2.9}}\n"
#define RATS "monsters: {rat: {hp: 1, attack: 1, period: 0.5, windup: 0.1}}\n"

/** The door faces away from Ann, so the rats must queue by the way round and not by the wall. */
Test(combat_crowds, a_queue_moves_up_within_a_beat)
{
    const Script fight = play("arena: |\n"
                              "  h#mmmm\n"
                              "  .#mmmm\n"
                              "  .####.\n"
                              "  ......\n" GUARD RATS,
                              "enemies.rat=8");
    assert_count(fight, "rat * dies", 8);
    for (size_t i = 0; i < 7; i++) {
        const double fell = nth(fight, "rat * dies", i).time;
        cr_assert_gt(count_between(fight, "rat * hits ann *", fell, fell + 0.2 + 0.2 + 0.15), 0,
                     "%s", fight.text->str);
    }
}

Test(combat_crowds, those_at_the_back_find_a_gap_on_the_far_side)
{
    const Script fight = play("arena: |\n"
                              "  .........\n"
                              "  .#####.#.\n"
                              "  mmmm..h..\n"
                              "  #########\n"
                              "heroes: {ann: {hp: 100000, attack: 0, speed: 0}}\n" RATS,
                              "enemies.rat=4 time_limit=10");
    int n_biting = 0;
    for (int rat = 1; rat <= 4; rat++)
        n_biting += count_between(fight, text_of("rat %d hits ann *", rat), 9, 10) > 0;
    cr_assert_eq(n_biting, 3, "%s", fight.text->str);
}

Test(combat_crowds, looking_ahead_leaves_a_crowd_as_it_was)
{
    const char *rules =
        text_of("arena: |\n  ....h....\n%s%sheroes: {ann: {hp: 100000, attack: 1}}\n" RATS,
                rows_of('.', 9, 2), rows_of('m', 9, 4));
    Stage *fresh = stage_new(rules, "enemies.rat=30 player=planner");
    Stage *used = stage_new(rules, "enemies.rat=30 player=planner");
    stage_run(used, 1);
    cr_assert_str_eq(play_run(fresh, 0).text->str, play_run(used, 0).text->str);
}
