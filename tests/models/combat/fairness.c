/* Neither side is favoured, and measures count what their names say. */
#include "tests/models/combat/stage.h"

CombatSuite(combat_fairness);

#define DUEL "time: turns\nmonsters: {m: {hp: 1000, attack: 0}}\n"

Test(combat_fairness, mirrored_sides_win_equally_often_in_real_time)
{
    static const char *const cases[][2] = {
        {"heroes: {a: {}}\n", "enemies.b=1"},
        {"heroes: {a: {}, c: {}, d: {}}\n", "enemies.b=3"},
        {"heroes: {a: {}}\narena: h....m\n", "enemies.b=1"},
        {"heroes: {a: {}, c: {}}\narena: {width: 7, height: 9}\n", "enemies.b=2"},
        {"heroes: {a: {}}\nprojectiles: {p: {}}\narena: h....m\nroles: {}\n", "enemies.b=1"},
    };
    enum { RUNS = 6000 };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *shoots = strstr(cases[i][0], "projectiles") ? ", range: 9, projectile: p" : "";
        Stage *stage = stage_new(text_of("%smonsters: {b: {}}\ndefaults: {hp: 30, attack: 1d8+2%s}",
                                         cases[i][0], shoots),
                                 cases[i][1]);
        assert_near(mean_of(stage, "win", RUNS), 0.5, 3.5 * 0.5 / sqrt(RUNS));
    }
}

Test(combat_fairness, a_game_may_let_its_heroes_go_first)
{
    const char *rules = "heroes: {a: {}}\nmonsters: {b: {}}\ndefaults: {hp: 9, attack: 9}\n"
                        "options: {heroes_first: true}";
    assert_near(mean_of(stage_new(rules, "enemies.b=1"), "win", 50), 1, 0);
}

static double dealt_in_four_turns(const char *skill)
{
    const char *rules = text_of(DUEL "heroes: {h: {hp: 3000, attack: 10, ai: [s]}}\n"
                                     "skills: {s: {cooldown: 9, %s}}",
                                skill);
    return mean_of(stage_new(rules, "enemies.m=1 time_limit=4"), "damage_dealt", 1);
}

Test(combat_fairness, what_a_unit_puts_on_itself_covers_as_many_turns_as_it_says)
{
    assert_near(dealt_in_four_turns("target: self, effects: {buff: 1, damage_dealt: 2}"), 40, 0);
    assert_near(dealt_in_four_turns("target: self, effects: {buff: 2, damage_dealt: 2}"), 50, 0);
    assert_near(
        dealt_in_four_turns("target: self, effects: {buff: 1, damage_dealt: 2, to: allies}"), 40,
        0);
    assert_near(
        dealt_in_four_turns("target: self, instant: true, effects: {buff: 1, damage_dealt: 2}"), 50,
        0);
    assert_near(dealt_in_four_turns("effects: [{damage: 100}, {stun: 1, to: self}]"), 120, 0);
}

Test(combat_fairness, harm_to_ones_own_side_is_no_damage_dealt)
{
    assert_near(dealt_in_four_turns("effects: [{damage: 7}, {damage: 100, to: self}]"), 37, 0);
    assert_near(dealt_in_four_turns("effects: {damage: 5, lasts: 2, to: allies}"), 30, 0);
}

Test(combat_fairness, monsters_with_no_free_cell_wait_for_one)
{
    const char *rules = "arena: hm\nheroes: {a: {hp: 300, attack: 10}}\n"
                        "monsters: {rat: {hp: 50, attack: 1}, imp: {hp: 10, attack: 0}}\n"
                        "waves: {more: {after: 1, enemies: {imp: 3}}}";
    const Script fight = play(rules, "enemies.rat=1");
    assert_count(fight, "imp * dies", 3);
    assert_near(when(fight, "imp 2 enters *"), when(fight, "rat 1 dies"), 0);
    assert_near(measure(play(rules, "enemies.rat=1 time_limit=2").stage, "enemy_hp_left", 0), 0.75,
                0);
}

Test(combat_fairness, a_rules_chance_follows_its_parameter)
{
    const char *rules = DUEL "heroes: {h: {hp: 1, attack: 0, ai: [{one_of: [{chance: 0.1, use: s},"
                             " {chance: 0.1, wait: 1}]}]}}\nskills: {s: {effects: {damage: 1}}}";
    Stage *stage = stage_new(rules, "enemies.m=1 time_limit=100");
    stage_set(stage, "heroes.h.ai.1.one_of.1.chance=0.8");
    assert_near(mean_of(stage, "damage_dealt", 100), 80, 1.5);
    assert_contains(refusal(rules, "heroes.h.ai.1.one_of.1.chance=1"), "add up to 1.1");
}

Test(combat_fairness, upgrades_never_go_to_a_hero_at_home)
{
    const Stage *stage = stage_new("defaults: {hp: 1, attack: 1}\nmonsters: {m: {}}\nparty: [a]\n"
                                   "heroes: {a: {upgrade: {hp: 1}}, b: {upgrade: {hp: 1}}}",
                                   "");
    const PfCases *cases =
        generate(stage, "party", "{choose: 1, upgrades: 2, strategies: b}", NULL);
    cr_assert_eq(cases->length, 1);
    cr_assert_str_eq(pf_cases_label(cases, 0), "b, b +2");
    const char *refused = NULL;
    generate(stage, "party", "{upgrades: 2, strategies: b}", &refused);
    assert_contains(refused, "who is not in the party");
}
