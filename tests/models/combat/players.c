/* The players that need no script, and the copies of a fight that they look ahead on. */
#include "tests/models/combat/stage.h"

CombatSuite(combat_players);

static double wins(const char *rules, const char *settings)
{
    return mean_of(stage_new(rules, text_of("enemies.boss=1 %s", settings)), "win", 100);
}

#define IMMUNITY                                                                         \
    "damage_types: [fire]\nheroes: {ann: {hp: 10, attack: 1, skills: [flame, stone]}}\n" \
    "monsters: {boss: {hp: 20, attack: 1, immune: fire}}\n"                              \
    "skills: {flame: {effects: {damage: 9, type: fire}}, stone: {effects: {damage: 2d2}}}\n"

Test(combat_players, an_immunity_is_noticed_in_turns_and_in_real_time)
{
    for (int turns = 0; turns < 2; turns++) {
        const char *rules = turns ? IMMUNITY "time: turns" : IMMUNITY;
        cr_assert_eq(wins(rules, ""), 0);
        cr_assert_eq(wins(rules, "player=greedy"), 1);
        cr_assert_eq(wins(rules, "player=planner"), 1);
        cr_assert_lt(wins(rules, "player=random"), 0.2);
        assert_near(wins(rules, "player=greedy mistakes=0.5"), 0.6, 0.25);
    }
}

Test(combat_players, the_planner_weakens_before_its_burst)
{
    const char *rules =
        "time: turns\nheroes: {ann: {hp: 3, attack: 2, mana: 1, skills: [burst, expose]}}\n"
        "monsters: {boss: {hp: 30, attack: 1}}\nskills:\n  burst: {mana: 1, effects: {damage: "
        "10}}\n"
        "  expose: {effects: {buff: 2, damage_taken: 3}}";
    cr_assert_eq(wins(rules, "player=greedy"), 0);
    cr_assert_eq(wins(rules, "player=planner"), 1);
    assert_count(play(rules, "enemies.boss=1 player=planner"), "ann weighs expose on boss*", 2);
}

Test(combat_players, the_planner_heals_before_a_known_blow)
{
    const char *rules =
        "time: turns\nheroes: {ann: {hp: 100, attack: 10, mana: 1, skills: [mend]}}\n"
        "monsters: {boss: {hp: 50, attack: 5, ai: [{use: smash, if: round == 3}]}}\nskills:\n"
        "  mend: {target: self, mana: 1, effects: {heal: 20}}\n  smash: {effects: {damage: 90}}\n"
        "players: {brave: {ann: {ai: [attack]}}}";
    const char *hurts_little =
        "monsters.boss.attack=1 skills.smash.effects.damage=98 monsters.boss.hp=40 "
        "skills.mend.effects.heal=9";
    cr_assert_eq(wins(rules, hurts_little), 0);
    cr_assert_eq(wins(rules, text_of("%s player=greedy", hurts_little)), 0);
    cr_assert_eq(wins(rules, text_of("%s player=planner", hurts_little)), 1);
}

Test(combat_players, monsters_can_be_played_too)
{
    const char *rules = "time: turns\nheroes: {ann: {hp: 9, attack: 1}}\nskills: {tap: {effects: "
                        "{damage: 1}}}\nmonsters: {boss: {hp: 3, attack: 5, ai: [tap%s]}}";
    cr_assert_eq(wins(text_of(rules, ""), ""), 1);
    cr_assert_eq(wins(text_of(rules, ""), "monster_player=greedy"), 0);
    cr_assert_eq(wins(text_of("%s", "time: turns\nheroes: {ann: {hp: 9, attack: 1}}\nmonsters: "
                                    "{boss: {hp: 3, attack: 5, ai: [{play: planner}]}}"),
                      ""),
                 0);
    assert_near(wins(text_of(rules, ""), "monster_mistakes=1"), 0.75, 0.18);
}

Test(combat_players, the_planners_first_choice_ignores_the_fights_dice)
{
    Stage *stage = stage_new(
        "time: turns\nheroes: {ann: {hp: 20, attack: 1d12, skills: [safe, wild]}}\n"
        "monsters: {boss: {hp: 20, attack: 1d10}}\n"
        "skills: {safe: {effects: {damage: 6}}, wild: {effects: {damage: 20, chance: 30%}}}",
        "enemies.boss=1 player=planner");
    GHashTable *openings = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *stories = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint64_t run = 0; run < 20; run++) {
        const Script script = play_run(stage, run);
        const char *opening = "";
        for (size_t i = 0; i < count_between(script, "ann weighs*", 0, 0.5); i++)
            opening = text_of("%s %s", opening, nth(script, "ann weighs*", i).sentence);
        g_hash_table_add(openings, (char *)text_of("%s %zu", opening,
                                                   count_between(script, "ann uses*", 0, 0.5)));
        g_hash_table_add(stories, script.text->str);
    }
    cr_expect_eq(g_hash_table_size(openings), 1);
    cr_expect_gt(g_hash_table_size(stories), 5);
    g_hash_table_unref(openings);
    g_hash_table_unref(stories);
}

/* With one choice only, all that looking ahead can do is to leave traces. */
Test(combat_players, looking_ahead_leaves_the_fight_as_it_was)
{
    for (int turns = 0; turns < 2; turns++) {
        const char *rules = text_of(
            "time: %s\narena: {width: 7, height: 7}\nstatuses: {bleeding: {lasts: 3, each: "
            "{damage: "
            "1d2}, changes: {speed: -1}}}\nheroes: {ann: {hp: 60, attack: 1d6, mana_regen: 1, "
            "mana: 5, "
            "skills: [idle], on_hit: {apply: bleeding, to: target}, target: nearest enemy}}\n"
            "skills: {idle: {target: self, effects: {mana: -1}}}\nplayers: {plain: {ann: {ai: "
            "[attack]}}}\n"
            "monsters: {boss: {hp: 30, attack: 1d4}}",
            turns ? "turns" : "real");
        Stage *plain = stage_new(rules, "enemies.boss=1");
        Stage *greedy = stage_new(rules, "enemies.boss=1 player=greedy");
        for (uint64_t run = 0; run < 20; run++)
            cr_assert_str_eq(play_run(greedy, run).text->str, play_run(plain, run).text->str);
    }
}

Test(combat_players, a_sweep_over_players_has_findings)
{
    write_file("rules.yaml", IMMUNITY "time: turns");
    write_file("job.yaml",
               "model: combat\nruns: 100\nparams: {rules: rules.yaml, enemies.boss: 1}\n"
               "sweep: {player: [random, script, greedy, planner]}");
    assert_contains(shell_ok("playfarm run job.yaml -o a.h5 && playfarm findings a.h5"),
                    "weak-script");
    write_file("rules.yaml",
               "time: turns\nheroes: {ann: {hp: 3, attack: 2, mana: 1, skills: [burst, expose]}}\n"
               "monsters: {boss: {hp: 30, attack: 1}}\nskills:\n  burst: {mana: 1, effects: "
               "{damage: 10}}\n"
               "  expose: {effects: {buff: 2, damage_taken: 3}}");
    assert_contains(shell_ok("playfarm run job.yaml -o b.h5 && playfarm findings b.h5"),
                    "experts-only");
    write_file("rules.yaml",
               "heroes: {ann: {hp: 9, attack: 1d6}}\nmonsters: {boss: {hp: 9, attack: 1d6}}");
    assert_contains(shell_ok("playfarm run job.yaml --runs 400 -o c.h5 && playfarm findings c.h5"),
                    "skill-is-pointless");
}

Test(combat_players, skills_that_do_nothing_or_everything_are_found)
{
    write_file("rules.yaml",
               "time: turns\nheroes: {ann: {hp: 99, attack: 1, skills: [a, b, c]}}\n"
               "monsters: {boss: {hp: 50, attack: 1}}\nskills: {a: {effects: {damage: 2}}, "
               "b: {effects: {damage: 5}}, c: {cooldown: 99, effects: {damage: 6}}}");
    write_file("job.yaml", "model: combat\nruns: 400\nparams: {rules: rules.yaml, enemies.boss: 1, "
                           "player: greedy, breakdown: true}");
    const char *found = shell_ok("playfarm run job.yaml -o a.h5 && playfarm findings a.h5");
    assert_contains(found, "In no fight did the party use 'a'.");
    assert_contains(found, "The skill 'b' deals 88%");
}
