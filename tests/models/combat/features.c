/* What role-playing games commonly have, each in a game of two units. */
#include "tests/models/combat/stage.h"

CombatSuite(combat_features);

#define HERO(stats) "heroes: {ann: {" stats "}}\n"
#define DUMMY(stats) "monsters: {dummy: {hp: 100000, attack: 0, " stats "}}\n"
#define FOE(stats) "monsters: {foe: {" stats "}}\n"
#define TURNS "time: turns\n"

/** The mean damage of one basic attack. */
static double mean_blow(const char *rules)
{
    return mean_of(stage_new(rules, "enemies.dummy=1 time_limit=100"), "damage_dealt", 400) / 100;
}

Test(combat_features, dice_chances_and_criticals_have_their_means)
{
    assert_near(mean_blow(HERO("hp: 1, attack: 2d6+3") DUMMY("")), 10, 0.05);
    assert_near(mean_blow(HERO("hp: 1, attack: d4 - 1") DUMMY("")), 1.5, 0.03);
    assert_near(mean_blow(HERO("hp: 1, attack: 10, hit_chance: 80%") DUMMY("dodge_chance: 0.25")),
                6, 0.1);
    assert_near(
        mean_blow(HERO("hp: 1, attack: 10, crit_chance: 0.1, crit_multiplier: 3") DUMMY("")), 12,
        0.12);
}

Test(combat_features, armour_comes_off_before_resistance)
{
    const char *types = "damage_types: [fire, ice]\n" HERO("hp: 1, attack: 12, damage_type: fire");
    assert_near(mean_blow(text_of("%s" DUMMY("armour: 2, resist: {fire: 50%%, ice: 1}"), types)), 5,
                0);
    assert_near(mean_blow(text_of("%s" DUMMY("resist: {fire: -1}"), types)), 24, 0);
    assert_near(mean_blow(text_of("%s" DUMMY("armour: 20"), types)), 0, 0);
}

Test(combat_features, a_miss_spares_the_target_all_of_a_skill)
{
    const Script fight = play(HERO("hp: 1, attack: 1, hit_chance: 0, ai: [bash]")
                                  DUMMY("") "skills: {bash: {effects: [{damage: 5}, {stun: 1}]}}",
                              "enemies.dummy=1 time_limit=3");
    assert_count(fight, "ann misses dummy 1", 3);
    assert_count(fight, "* is stunned", 0);
}

Test(combat_features, a_knock_back_stops_at_a_wall)
{
    const Script fight = play(
        "arena: hm.#..\n" HERO("hp: 9, attack: 0, ai: [shove]") DUMMY(
            "range: 9") "skills: {shove: {instant: true, cooldown: 9, effects: {knock_back: 4}}}",
        "enemies.dummy=1 time_limit=1");
    assert_near(nth(fight, "dummy 1 hits *", 0).x, 2.5, 0);
}

Test(combat_features, two_walkers_meet_at_the_same_moment)
{
    const Script fight = play("arena: h......m\n" HERO("hp: 9, attack: 0") DUMMY(""),
                              "enemies.dummy=1 time_limit=2");
    assert_near(when(fight, "ann hits *"), 5.5 / 10 + 0.5, 0.005);
    assert_near(when(fight, "dummy 1 hits *"), when(fight, "ann hits *"), 0.005);
}

Test(combat_features, damage_and_healing_over_time)
{
    const Script fight =
        play(HERO("hp: 100, attack: 0, ai: [burn, mend]")
                 FOE("hp: 99, attack: 9, armour: 50") "skills:\n"
                                                      "  burn: {cooldown: 99, effects: {damage: 4, "
                                                      "lasts: 6, every: 2}}\n"
                                                      "  mend: {target: ally, cooldown: 99, "
                                                      "effects: {heal: 5%, lasts: 3}}\n",
             "enemies.foe=1 time_limit=9");
    assert_count(fight, "ann hits foe 1 for 4", 3);
    assert_near(nth(fight, "* for 4", 2).time, 6.5, 0.01);
    assert_count(fight, "ann heals itself for 5", 3);
}

Test(combat_features, a_renewed_status_keeps_its_beat_unless_statuses_stack)
{
    const char *rules = HERO("hp: 1, attack: 0, ai: [burn]")
        DUMMY("") "skills: {burn: {effects: {damage: 4, lasts: 4, every: 2}}}\noptions: "
                  "{statuses_stack: false}";
    assert_count(play(rules, "enemies.dummy=1 time_limit=7"), "* for 4", 3);
    assert_count(play(rules, "enemies.dummy=1 time_limit=7 options.statuses_stack=true"), "* for 4",
                 8);
}

Test(combat_features, a_shield_takes_damage_first)
{
    const Script fight =
        play(HERO("hp: 100, attack: 0, ai: [ward]")
                 FOE("hp: 9, attack: 10") "skills: {ward: {target: self, instant: true, cooldown: "
                                          "99, effects: {shield: 25}}}",
             "enemies.foe=1 time_limit=4");
    assert_count(fight, "the shield of ann absorbs *", 3);
    assert_near(measure(fight.stage, "damage_taken", 0), 15, 0);
}

Test(combat_features, an_area_reaches_those_within_its_radius)
{
    const Script fight = play(
        "arena: h...aa..a\n" HERO("hp: 1, attack: 0, range: 9, ai: [blast]") DUMMY(
            "speed: 0, start: a") "skills: {blast: {effects: {damage: 7, to: enemies, radius: 3}}}",
        "enemies.dummy=3 time_limit=1");
    assert_count(fight, "ann hits * for 7", 2);
}

Test(combat_features, mana_runs_out_and_comes_back)
{
    const char *rules = HERO("hp: 1, attack: 1, mana: 25, mana_regen: 0, ai: [bolt]")
        DUMMY("") "skills: {bolt: {mana: 10, effects: {damage: 50}}}";
    assert_count(play(rules, "enemies.dummy=1 time_limit=10"), "* uses bolt *", 2);
    assert_near(
        nth(play(rules, "enemies.dummy=1 heroes.ann.mana_regen=1"), "* uses bolt *", 2).time, 5,
        0.01);
}

Test(combat_features, each_skill_has_its_own_cooldown)
{
    const Script fight = play(HERO("hp: 1, attack: 1, ai: [slow, quick]")
                                  DUMMY("") "skills: {slow: {cooldown: 6, effects: {damage: 1}},\n"
                                            "         quick: {cooldown: 2, effects: {damage: 1}}}",
                              "enemies.dummy=1 time_limit=12");
    assert_count(fight, "* uses slow *", 2);
    assert_count(fight, "* uses quick *", 6);
}

Test(combat_features, one_layer_of_health_measures_the_hp_lost)
{
    const Script fight =
        play(HERO("hp: 40, attack: 5") FOE("hp: 20, attack: 4, windup: 0.6"), "enemies.foe=1");
    assert_near(measure(fight.stage, "difficulty", 0), 0.3, 1e-9);
    assert_near(measure(fight.stage, "win", 0), 1, 0);
}

Test(combat_features, a_time_out_is_no_win_and_no_wipe)
{
    const Script fight = play(HERO("hp: 1, attack: 250") DUMMY(""), "enemies.dummy=1");
    cr_assert(measure(fight.stage, "timeout", 0) == 1 &&
              measure(fight.stage, "duration", 0) == 300);
    cr_assert(measure(fight.stage, "win", 0) == 0 && measure(fight.stage, "wipe", 0) == 0);
    assert_near(measure(fight.stage, "enemy_hp_left", 0), 0.25, 1e-9);
}

Test(combat_features, walkers_go_around_obstacles)
{
    const char *units = HERO("hp: 1, attack: 1, speed: 1") DUMMY("speed: 0");
    const Script open = play(text_of("arena: |\n  h...m\n  .....\n%s", units), "enemies.dummy=1");
    assert_at(when(open, "ann hits *"), 2.5 + 0.5);
    const Script walled =
        play(text_of("arena: |\n  h.#.m\n  ..#..\n  ..#..\n  .....\n%s", units), "enemies.dummy=1");
    assert_near(when(walled, "ann hits *"), 8.3, 0.4);
    const Script shut = play(text_of("arena: h.#.m\n%s", units), "enemies.dummy=1");
    assert_count(shut, "ann hits *", 0);
}

Test(combat_features, no_route_wraps_around_the_edge)
{
    const int widths[] = {15, 16, 31, 32, 63, 64};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        const int inner = widths[i] - 2;
        g_autofree char *floor = g_strnfill(inner, '.'), *wall = g_strnfill(inner, '#');
        const char *rules = text_of(HERO("hp: 1, attack: 1, speed: 1")
                                        DUMMY("speed: 0") "arena: |\n  #h%s\n  .%s.\n  m%s.\n",
                                    floor, wall, floor);
        assert_at(when(play(rules, "enemies.dummy=1 time_limit=140"), "ann hits *"), 2 * inner + 2);
    }
}

Test(combat_features, a_maze_of_the_largest_size_is_solved)
{
    g_autoptr(GString) rules =
        g_string_new(HERO("hp: 1, attack: 1000000, speed: 10") DUMMY("speed: 0") "arena: |\n");
    for (int row = 0; row < 64; row++) {
        g_autofree char *cells = g_strnfill(64, row % 4 == 1 || row % 4 == 3 ? '#' : '.');
        cells[row % 4 == 1 ? 63 : 0] = (char)(row == 0 ? 'h' : row == 63 ? 'm' : '.');
        g_string_append_printf(rules, "  %s\n", cells);
    }
    assert_near(when(play(rules->str, "enemies.dummy=1"), "dummy 1 dies"), 208, 1);
}

Test(combat_features, a_wave_comes_at_its_time_or_when_the_field_is_clear)
{
    const char *rules = "arena: hm...w\n" HERO("hp: 99, attack: 1")
        FOE("hp: 9, attack: 0") "waves: {second: {after: 3, start: w, enemies: {foe: 2}}}";
    const Script slow = play(rules, "enemies.foe=1");
    assert_near(when(slow, "foe 2 enters *"), 3, 0);
    assert_near(nth(slow, "foe 2 enters *", 0).x, 5.5, 0);
    assert_count(slow, "* dies", 3);
    assert_near(when(play(rules, "enemies.foe=1 heroes.ann.attack=9"), "foe 3 enters *"), 0.5, 0);
}

Test(combat_features, turns_go_by_initiative)
{
    const char *rules =
        TURNS HERO("hp: 30, attack: 10, initiative: 5") FOE("hp: 30, attack: 10, initiative: 5");
    const Script tied = play(rules, "enemies.foe=1");
    cr_assert(measure(tied.stage, "win", 0) == 1 && measure(tied.stage, "duration", 0) == 3);
    assert_near(measure(play(rules, "enemies.foe=1 monsters.foe.initiative=6").stage, "wipe", 0), 1,
                0);
}

Test(combat_features, times_count_rounds_in_a_game_of_turns)
{
    const char *rules = TURNS HERO("hp: 99, attack: 0, initiative: 0, ai: [trip]")
        FOE("hp: 99, attack: 1, initiative: -1") "skills: {trip: {cooldown: 3, effects: [{stun: "
                                                 "1}, {damage: 2, lasts: 2}]}}";
    for (int first = 0; first < 2; first++) {
        const Script fight =
            play(rules, text_of("enemies.foe=1 time_limit=9 heroes.ann.initiative=%d", -2 * first));
        assert_count(fight, "ann uses trip *", 3);
        assert_count(fight, "foe 1 hits *", 6);
        assert_count(fight, "* for 2", 6);
    }
}

Test(combat_features, a_turn_is_a_move_and_an_action)
{
    const Script fight =
        play(TURNS "arena: h.......m\n" HERO("hp: 1, attack: 1, speed: 3") DUMMY("speed: 0"),
             "enemies.dummy=1 time_limit=3");
    assert_count(fight, "ann moves 3 *", 2);
    assert_near(when(fight, "ann hits *"), 2, 0.01);
}

Test(combat_features, levels_upgrades_and_wounds_add_up)
{
    const Script fight = play(
        HERO("hp: 100, attack: 1, upgrade: {hp: 10, attack: 2}, growth: {2: {hp: 20}, 4: {hp: 50}}")
            DUMMY(""),
        "enemies.dummy=1 heroes.ann.level=3 heroes.ann.hp_upgrades=3 "
        "heroes.ann.attack_upgrades=2 heroes.ann.condition=0.5");
    assert_count(fight, "ann enters with 75 HP", 1);
    assert_near(nth(fight, "ann hits *", 0).amount, 5, 0);
}

Test(combat_features, a_hero_left_at_home_has_no_measures)
{
    const Script fight =
        play("heroes: {ann: {}, bob: {}}\ndefaults: {hp: 9, attack: 9}\nparty: [bob]\n" FOE(
                 "windup: 0.6"),
             "enemies.foe=1");
    cr_assert(isnan(measure(fight.stage, "deaths", 0)));
    assert_near(measure(fight.stage, "damage_dealt", 1), 9, 0);
}
