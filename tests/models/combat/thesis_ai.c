/* Each rule by which the monsters and the two players of Thesis Quest decide. */
#include "tests/models/combat/thesis.h"

CombatSuite(combat_ai);

#define STILL HEROES(IDLE, IDLE, IDLE)
#define SMART " player=smart"

Test(combat_ai, brutes_and_minions_go_for_the_nearest)
{
    assert_count(play(APRIL "arena: K.R.C....m\n" STILL, "enemies.brute=1 time_limit=2" TOUGH),
                 "* hits cleric *", 1);
    assert_count(play(APRIL "arena: K.C.R....m\n" STILL, "enemies.minion=1 time_limit=2" TOUGH),
                 "* hits ranger *", 1);
}

Test(combat_ai, ties_go_to_the_first_in_the_list)
{
    const Script fight = play(APRIL "arena: CRmK\n" STILL, "enemies.brute=1" TOUGH);
    assert_count(fight, "* hits knight *", count(fight, "* hits *"));
}

Test(combat_ai, lurkers_and_leaders_take_ranger_cleric_knight)
{
    for (int i = 0; i < 2; i++) {
        const Script fight = play(APRIL CLOSE STILL, text_of("time_limit=99 enemies.%s=1",
                                                             i ? "lurker" : "leader_elite"));
        cr_assert_lt(when(fight, "ranger dies"), when(fight, "* hits cleric *"));
        cr_assert_lt(when(fight, "cleric dies"), when(fight, "* hits knight *"));
    }
}

Test(combat_ai, only_regular_snipers_keep_changing_targets)
{
    const Script regular = play(APRIL CLOSE STILL, "enemies.sniper=1 time_limit=90" TOUGH);
    cr_assert_gt(count(regular, "* hits knight *"), 20);
    cr_assert_gt(count(regular, "* hits ranger *"), 20);
    cr_assert_gt(count(regular, "* hits cleric *"), 20);

    Stage *elite = stage_new(APRIL CLOSE STILL, "enemies.sniper_elite=1" TOUGH);
    int on_knight = 0;
    for (uint64_t run = 0; run < 90; run++) {
        const Script fight = play_run(elite, run);
        const size_t hits = count(fight, "* hits knight *");
        cr_assert(hits == 0 || hits == count(fight, "* hits *"));
        on_knight += hits > 0;
    }
    assert_near(on_knight, 30, 12);
}

Test(combat_ai, elites_use_their_skill_below_half_hp_and_regulars_never)
{
    static const char *const types[] = {"brute", "lurker", "sniper"};
    const char *rules = APRIL CLOSE HEROES("", IDLE, IDLE);
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        assert_count(play(rules, text_of("enemies.%s=1" TOUGH, types[i])), "* uses *", 0);
        const Script fight =
            play(rules, text_of("enemies.%s_elite=1 time_limit=60" TOUGH, types[i]));
        const size_t blows = (size_t)(nth(fight, "* 1 *enters *", 0).amount / 2 / 15);
        assert_near(when(fight, "* uses *"), nth(fight, "knight hits *", blows).time + 0.5, 0.5);
    }
}

Test(combat_ai, the_order_needs_all_heroes_alive_and_no_taunt)
{
    const char *leader = "enemies.leader_elite=1 time_limit=25";
    assert_count(play(APRIL CLOSE STILL, text_of("%s" TOUGH, leader)), "* uses order on ranger", 3);
    assert_count(play(APRIL CLOSE STILL, leader), "* uses order *", 1);
    const Script taunted =
        play(APRIL CLOSE HEROES(ONCE("use: taunt"), IDLE, IDLE), text_of("%s" TOUGH, leader));
    cr_assert_geq(when(taunted, "* uses order *"), 5);
}

Test(combat_ai, a_leader_with_its_aura_chases_the_weakest_hero)
{
    const Script fight =
        play(APRIL "arena: |\n  R.K......\n  C.......m\n  ........m\n" STILL,
             "enemies.leader_boss=1 enemies.sniper=1 skills.order.cooldown=0.5 "
             "monsters.leader_boss.speed=1" TOUGH " roles.leader.ai.1.if.enemies_at_least=4 "
             "monsters.leader_boss.range=20");
    cr_assert_gt(when(fight, "leader_boss 1 moves towards *"), when(fight, "* hits *"));
}

Test(combat_ai, a_lurker_boss_teleports_only_from_afar)
{
    assert_count(play(APRIL FAR STILL, "enemies.lurker_boss=1" TOUGH), "* uses teleport *", 1);
    assert_count(play(APRIL CLOSE STILL, "enemies.lurker_boss=1" TOUGH), "* uses teleport *", 0);
}

Test(combat_ai, the_simple_player_tries_a_skill_one_time_in_five)
{
    Stage *stage = stage_new(APRIL CLOSE, "enemies.brute_boss=1 time_limit=0.001");
    static const struct {
        const char *pattern;
        double chance;
    } skills[] = {
        {"knight uses power_strike *", 0.1},
        {"knight uses taunt", 0.1 / 3},
        {"knight uses to_the_rescue *", 0.2 / 3},
        {"ranger uses sniper_shot *", 0.1},
        {"ranger uses rapid_stance", 0.1 / 3},
        {"ranger uses poison_cloud *", 0.2 / 3},
        {"cleric uses sleep *", 0.1},
        {"cleric uses healing_aura", 0.1 / 3},
        {"cleric uses heal_other *", 0.2 / 3},
    };
    enum { RUNS = 4000 };
    double uses[G_N_ELEMENTS(skills)] = {0};
    for (uint64_t run = 0; run < RUNS; run++) {
        const Script fight = play_run(stage, run);
        for (size_t i = 0; i < G_N_ELEMENTS(skills); i++)
            uses[i] += (double)count(fight, skills[i].pattern);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(skills); i++)
        assert_near(uses[i] / RUNS, skills[i].chance, 4 * sqrt(skills[i].chance / RUNS));
}

Test(combat_ai, one_cooldown_serves_all_of_a_heros_skills)
{
    const Script fight = play(APRIL CLOSE HEROES("taunt, power_strike", IDLE, IDLE),
                              "enemies.lurker=1 monsters.lurker.hp=5000" TOUGH);
    assert_count(fight, "knight uses *", 1);
}

#define PAIR "arena: |\n  ..R..\n  ..KC.\n  ..mm.\n"
#define HARDY " monsters.lurker.hp=5000 monsters.lurker_elite.hp=5000"

Test(combat_ai, the_smart_cleric_sleeps_the_top_monster_and_the_others_take_the_next)
{
    const Script fight =
        play(APRIL PAIR, "enemies.lurker=1 enemies.lurker_elite=1" HARDY TOUGH SMART);
    assert_near(when(fight, "cleric uses sleep on lurker_elite 2"), 0, 0);
    assert_near(when(fight, "knight uses power_strike on lurker 1"), 0.017, 0.001);
    assert_near(when(fight, "ranger uses sniper_shot on lurker 1"), 0.017, 0.001);
    cr_assert_eq(count_between(fight, "* hits lurker_elite 2 *", 0, 6.6), 0);
}

Test(combat_ai, the_smart_player_saves_its_skills_for_danger)
{
    const Script fight = play(APRIL PAIR, "enemies.brute=2" TOUGH SMART);
    assert_count(fight, "* uses *", count(fight, "ranger uses rapid_stance"));
    assert_at(when(fight, "ranger uses rapid_stance"), 0);
    cr_assert_lt(when(fight, "* 2 dies"), when(fight, "* 1 dies"));
}

Test(combat_ai, the_smart_ranger_finishes_off_the_weak)
{
    const Script fight = play(APRIL PAIR, "enemies.minion=1 enemies.brute_elite=1" TOUGH SMART);
    assert_near(when(fight, "ranger hits * 1 for 22"), when(fight, "ranger hits *"), 0);
}

Test(combat_ai, the_smart_knight_taunts_to_save_an_ally)
{
    const char *harmless = "monsters.leader_elite.danger=1 monsters.lurker.danger=1" HARDY SMART;
    const Script ordered =
        play(APRIL PAIR, text_of("enemies.leader_elite=1 enemies.lurker=1 %s" TOUGH, harmless));
    assert_near(when(ordered, "knight uses taunt") - when(ordered, "* forced onto ranger"), 0.5,
                0.5);
    const Script hurt = play(APRIL PAIR, text_of("enemies.lurker=1 %s", harmless));
    assert_near(when(hurt, "knight uses taunt") - nth(hurt, "* hits ranger *", 1).time, 0.5, 0.5);
}

Test(combat_ai, the_smart_cleric_heals_or_else_raises_its_aura)
{
    const char *lurker = "enemies.lurker=1 monsters.lurker.danger=1" HARDY SMART;
    const Script light = play(APRIL PAIR, text_of("%s monsters.lurker.attack=45", lurker));
    assert_at(when(light, "cleric uses heal_other on ranger"), 0.917);
    const Script grave = play(APRIL PAIR, text_of("%s monsters.lurker.attack=90", lurker));
    assert_at(when(grave, "cleric uses healing_aura"), 0.917);
}

Test(combat_ai, the_smart_cleric_carries_its_aura_to_the_wounded)
{
    const Script fight = play(APRIL "arena: |\n  C.......Rm\n  ........K.\n",
                              "enemies.lurker=1 monsters.lurker.danger=1 monsters.lurker.attack=90 "
                              "heroes.cleric.range=20" HARDY SMART);
    assert_at(when(fight, "cleric moves towards ranger"), when(fight, "cleric uses healing_aura"));
}

Test(combat_ai, a_stuck_smart_hero_attacks_the_nearest)
{
    const Script fight =
        play(APRIL "arena: RC.Kx...m\nmonsters: {minion: {start: x, speed: 0, hp: 5000}}\n",
             "enemies.minion=1 enemies.sniper=1" TOUGH SMART);
    assert_near(when(fight, "knight hits * 1 *"), 1 + 0.6, 0.25);
}
