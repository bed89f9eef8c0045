/* Each skill of Thesis Quest, and what its final rules change. */
#include "tests/models/combat/thesis.h"

CombatSuite(combat_skills);

#define LURKER "enemies.lurker=1 monsters.lurker.hp=5000" TOUGH

Test(combat_skills, basic_attacks_keep_their_timing)
{
    const Script fight = play(APRIL CLOSE HEROES("", "", ""), LURKER);
    assert_near(when(fight, "knight hits * for 15"), 0.6, 0.001);
    assert_near(nth(fight, "knight hits *", 1).time, 1.517, 0.001);
    assert_near(when(fight, "lurker 1 hits ranger for 30"), 0.8, 0.001);
    assert_at(when(fight, "ranger hits * for 30"), 0.7 + (hypot(0.94, 2.305) - 0.5) / 10);
}

Test(combat_skills, a_hero_absorbs_twice_its_hp)
{
    const char *rules = APRIL CLOSE HEROES(IDLE, IDLE, IDLE);
    const Script wounded = play(rules, "enemies.lurker=1 time_limit=3");
    assert_near(measure(wounded.stage, "difficulty", 0), 40.0 / 50, 1e-9);
    assert_near(measure(wounded.stage, "hp_lost", 0), 1, 1e-9);
    const Script dead = play(rules, "enemies.lurker=1 time_limit=4");
    assert_near(when(dead, "ranger dies"), nth(dead, "* hits ranger *", 3).time, 0);
    assert_near(measure(dead.stage, "damage_taken", 1), 100, 0);
}

Test(combat_skills, power_strike_stuns_taunts_and_knocks_back)
{
    const Script fight = play(APRIL CLOSE HEROES(ONCE("use: power_strike"), IDLE, IDLE), LURKER);
    assert_near(when(fight, "knight hits * for 30"), 0.2, 0.001);
    assert_count(fight, "knight knocks lurker 1 back", 1);
    cr_assert_gt(when(fight, "lurker 1 hits knight *"), 0.2 + 1 + 0.8);
    cr_assert_lt(nth(fight, "lurker 1 hits knight *", 0).y, 2);
    cr_assert_gt(when(fight, "lurker 1 hits ranger *"), 4.2 + 0.8);
}

Test(combat_skills, taunt_draws_everyone_and_halves_damage)
{
    const Script fight = play(APRIL CLOSE HEROES(ONCE("use: taunt"), IDLE, IDLE), LURKER);
    assert_count(fight, "lurker 1 hits knight for 15", 5);
    assert_at(when(fight, "taunt wears off knight"), 5);
    cr_assert_gt(when(fight, "lurker 1 hits ranger for 30"), 5);
}

#define RESCUE HEROES(ONCE("use: to_the_rescue, on: first other ally"), IDLE, IDLE)

Test(combat_skills, to_the_rescue_taunts_around_the_knight)
{
    assert_count(play(APRIL CLOSE RESCUE, LURKER), "lurker 1 is forced onto knight", 1);
    assert_count(play(APRIL "arena: mR....K..C\n" RESCUE, LURKER), "* forced *", 0);
    assert_count(play(APRIL "arena: KRC.m\n" RESCUE, LURKER), "knight uses *", 0);
}

Test(combat_skills, the_final_rescue_runs_to_the_ally)
{
    const Script fight = play(FINAL "arena: mR.........K..C\n" RESCUE, LURKER);
    assert_at(when(fight, "lurker 1 is forced onto knight"), 9.0 / 25);
}

Test(combat_skills, sniper_shot_flies_fast_and_hits_fourfold)
{
    const Script fight = play(APRIL FAR HEROES(IDLE, ONCE("use: sniper_shot"), IDLE),
                              LURKER " monsters.lurker.speed=0");
    assert_at(when(fight, "ranger hits lurker 1 for 120"), 0.7 + 11.6 / 20);
}

Test(combat_skills, rapid_stance_trades_damage_for_speed)
{
    const Script fight =
        play(APRIL CLOSE HEROES(IDLE, "{use: rapid_stance, if: {before: 1}}", IDLE), LURKER);
    cr_assert_eq(count_between(fight, "ranger hits * for 22", 0, 5), 9);
    cr_assert_eq(count_between(fight, "ranger hits * for 30", 5.5, 10.5), 5);
}

Test(combat_skills, poison_cloud_slows_those_near_the_ally)
{
    const char *heroes = HEROES(IDLE, ONCE("use: poison_cloud, on: first ally"), IDLE);
    const Script fight = play(text_of(APRIL CLOSE "%s", heroes), LURKER);
    assert_at(when(fight, "lurker 1 is under poison_cloud"), 0.7);
    assert_at(nth(fight, "lurker 1 hits *", 2).time - nth(fight, "lurker 1 hits *", 1).time, 1.8);
    assert_count(play(text_of(APRIL FAR "%s", heroes), LURKER), "* is under *", 0);
}

Test(combat_skills, sleep_lasts_until_it_is_over_or_hurt)
{
    const Script calm = play(APRIL CLOSE HEROES(IDLE, IDLE, ONCE("use: sleep")), LURKER);
    assert_at(when(calm, "lurker 1 hits *"), 0.6 + 6 + 0.5 + 0.8);
    const Script woken =
        play(APRIL CLOSE HEROES("{wait: 2, if: {before: 1}}", IDLE, ONCE("use: sleep")), LURKER);
    assert_at(when(woken, "lurker 1 wakes"), 2.6);
    assert_at(when(woken, "lurker 1 hits *"), 2.6 + 0.5 + 0.8);
}

Test(combat_skills, the_final_sleep_reaches_further)
{
    const char *scene = "arena: RKC....m\n" HEROES(IDLE, IDLE, ONCE("use: sleep"));
    const char *still = LURKER " monsters.lurker.speed=0";
    assert_at(when(play(text_of(FINAL "%s", scene), still), "* falls asleep"), 0.6);
    assert_at(when(play(text_of(APRIL "%s", scene), still), "* falls asleep"), 1.2);
}

Test(combat_skills, healing_aura_pulses_five_times)
{
    const Script fight =
        play(APRIL CLOSE HEROES(IDLE, IDLE, "{wait: 1, if: {before: 1}}, healing_aura, " IDLE),
             "enemies.lurker=1 heroes.ranger.hp=250");
    assert_count(fight, "cleric heals ranger for 25", 5);
    assert_at(nth(fight, "cleric heals *", 4).time, 5);
}

Test(combat_skills, heal_other_fills_hp_but_not_max_hp)
{
    const Script fight =
        play(APRIL CLOSE HEROES(IDLE, IDLE, "{wait: 1.1, if: {before: 1}}, heal_other, " IDLE),
             "enemies.lurker=1 monsters.lurker.attack=60 time_limit=1.71");
    assert_at(when(fight, "cleric heals ranger for 40"), 1.7);
    assert_near(measure(fight.stage, "difficulty", 0), 0.2, 1e-9);
}

Test(combat_skills, rage_doubles_both_speeds)
{
    const Script fight = play(APRIL "arena: RCK...........m\n" HEROES(IDLE, IDLE, IDLE),
                              "enemies.brute_boss=1" TOUGH);
    assert_at(when(fight, "* hits knight *"), (12 - 2.018) / 10 + 0.35);
    assert_at(nth(fight, "* hits *", 1).time - when(fight, "* hits *"), 0.45);
    assert_near(nth(fight, "* uses rage", 1).time, 10 + 0.46, 0.46);
}

Test(combat_skills, a_sniper_boss_shoots_twice_as_fast)
{
    const Script fight = play(APRIL CLOSE HEROES(IDLE, IDLE, IDLE), "enemies.sniper_boss=1" TOUGH);
    assert_at(when(fight, "* uses sniper_stance"), 0);
    assert_at(nth(fight, "* hits *", 1).time - when(fight, "* hits *"), 0.45);
    const double damage = nth(fight, "* hits *", 0).amount;
    cr_assert(damage == 41 || damage == 45);
}

Test(combat_skills, thousand_blades_hits_three_times)
{
    const Script fight = play(APRIL CLOSE HEROES(IDLE, IDLE, IDLE), "enemies.lurker_boss=1" TOUGH);
    for (size_t i = 0; i < 3; i++)
        assert_near(nth(fight, "* hits ranger for 80", i).time, 0.16 + 0.2 * (double)i, 0.01);
    assert_at(nth(fight, "* hits *", 3).time, 0.58 + 0.8);
}

Test(combat_skills, teleport_hides_then_jumps_to_a_corner)
{
    const Script fight = play(APRIL FAR HEROES(IDLE, "{wait: 0.5, if: {before: 0.1}}", IDLE),
                              "enemies.lurker_boss=1 heroes.ranger.range=20" TOUGH);
    assert_at(when(fight, "* vanishes"), 0.95);
    const Line jump = nth(fight, "* appears beside ranger", 0);
    assert_near(jump.time, 1.2, 0.001);
    cr_assert(jump.x == 1 && jump.y == 1);
    cr_assert_gt(when(fight, "ranger hits *"), 1.45 + 0.7);
    assert_at(when(fight, "* uses thousand_blades *"), 1.7);
}

#define ESCORT "arena: |\n  R......\n  .......\n  .......\n  ...C.Km\n  ......m\n"

Test(combat_skills, order_sends_the_others_at_the_ranger)
{
    const Script fight =
        play(APRIL ESCORT HEROES(IDLE, IDLE, IDLE), "enemies.brute=1 enemies.leader_elite=1" TOUGH);
    assert_at(when(fight, "* 1 is forced onto ranger"), 0.6);
    assert_count(fight, "leader_elite 2 is forced *", 0);
    cr_assert_lt(when(fight, "* 1 hits knight *"), when(fight, "* 1 hits ranger *"));
}

Test(combat_skills, an_older_forced_target_returns_only_in_april)
{
    const char *scene = ESCORT HEROES("{wait: 1, if: {before: 1}}, taunt, " IDLE, IDLE, IDLE);
    const char *settings =
        "enemies.brute=1 enemies.leader_elite=1 skills.taunt.effects.2.taunt=0.1" TOUGH;
    cr_assert_gt(
        count_between(play(text_of(APRIL "%s", scene), settings), "* 1 hits ranger *", 0, 6), 0);
    cr_assert_eq(
        count_between(play(text_of(FINAL "%s", scene), settings), "* 1 hits ranger *", 0, 6), 0);
}

Test(combat_skills, a_leader_heals_itself_less_in_the_final_rules)
{
    const char *scene = CLOSE HEROES(IDLE, "", IDLE) "roles: {leader: {ai: [leader_aura]}}\n";
    const char *settings = "enemies.leader_boss=1 heroes.ranger.attack=50" TOUGH;
    assert_near(nth(play(text_of(APRIL "%s", scene), settings), "* heals itself *", 0).amount, 40,
                0);
    assert_near(nth(play(text_of(FINAL "%s", scene), settings), "* heals itself *", 0).amount, 13,
                0);
}

Test(combat_skills, an_aura_outlasts_its_caster_only_in_april)
{
    const char *scene =
        CLOSE HEROES(IDLE, IDLE, "healing_aura, " IDLE) "monsters: {lurker: {target: {pick: first "
                                                        "enemy, prefer: [cleric, knight]}}}\n";
    const char *settings = "enemies.lurker=1 heroes.cleric.hp=10";
    assert_count(play(text_of(APRIL "%s", scene), settings), "cleric heals knight *", 3);
    assert_count(play(text_of(FINAL "%s", scene), settings), "cleric heals *", 0);
}

Test(combat_skills, statues_are_drawn_only_in_april)
{
    cr_assert_gt(count(play("thesis-quest", "enemies.brute=40"), "statue * enters *"), 0);
    assert_count(play("thesis-quest-final", "enemies.brute=40"), "statue *", 0);
}

Test(combat_skills, monsters_past_the_last_start_cell_are_dropped_only_on_request)
{
    cr_assert_eq(
        count_between(play("thesis-quest", "enemies.minion=60"), "* (minion) enters *", 0, 0.001),
        60);
    assert_count(play("thesis-quest", "enemies.minion=60 options.drop_extra_monsters=true"),
                 "* (minion) enters *", 42);
}
