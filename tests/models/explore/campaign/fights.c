/* Groups given outright, in a game whose fights can be worked out by hand. */
#include "tests/models/explore/playing.h"
#include "tests/support/coverage.h"
#include "tests/support/farm.h"

FarmSuite(campaign_fights);

/* A rat strikes first, once, for 30, and falls to the first blow. A wolf takes two blows of 10. */
static const char GAME[] = "time: real\n"
                           "defaults: {period: 1, windup: 0.5}\n"
                           "heroes:\n"
                           "  ann: {hp: 100, attack: 10, upgrade: {hp: 100, attack: 10},\n"
                           "        growth: {2: {hp: 50}}%s}\n"
                           "%s"
                           "monsters:\n"
                           "  rat: {hp: 1, attack: 30, windup: 0.4, target: first enemy}\n"
                           "  wolf: {hp: 20, attack: 30, windup: 0.4, target: first enemy}\n"
                           "  rock: {hp: 100000, attack: 0}\n";
static const char BOB[] = "  bob: {hp: 100, attack: 10, upgrade: {hp: 10, attack: 1}}\n";

/** Plays a corridor of @things, which she meets in order on her way to the goal. */
static Playing *corridor(const char *ann, const char *others, const char *things,
                         const char *settings)
{
    write_file("game.yaml", text_of(GAME, ann, others));
    write_file("level.txt", "##############################\n"
                            "##############################\n"
                            "#............................#\n"
                            "##############################\n");
    g_autoptr(GString) rows = g_string_new("type,x,y,always_known,group\nfinal_goal,27,2,1,\n");
    g_auto(GStrv) types = g_strsplit(things, " ", 0);
    for (int i = 0; types[i] != NULL; i++) {
        g_auto(GStrv) parts = g_strsplit(types[i], ":", 2);
        g_string_append_printf(rows, "%s,%d,2,0,%s\n", parts[0], 5 + 4 * i,
                               parts[1] != NULL ? parts[1] : "");
    }
    write_file("entities.csv", rows->str);
    return explore(4,
                   "campaign.rules=game.yaml\ntypes.enemy_low.group=rat\nefficiency=1\ncaution=0\n"
                   "aggression=1\nadrenaline=1\nexperience=0\n%s",
                   settings);
}

#define expect_mean(measure, index, value)                                                 \
    cr_expect_float_eq(mean_at(playing, measure, index), value, 1e-5, "%s is %g", measure, \
                       mean_at(playing, measure, index))

Test(campaign_fights, wounds_carry_on_until_the_party_is_wiped_out)
{
    g_autoptr(Playing) playing =
        corridor("", "", "enemy_low enemy_low enemy_low enemy_low enemy_low", "");
    for (int fight = 0; fight < 4; fight++) {
        expect_mean("fight_health", fight, 100 - 30 * fight);
        expect_mean("fight_difficulty", fight, MIN(30.0 / (100 - 30 * fight), 1));
        expect_mean("fight_wipe", fight, fight == 3);
    }
    expect_mean("fight_reached", 4, 0);
    expect_mean("died", 0, 1);
    expect_mean("entity_kills", 4, 1);
    cr_expect_float_eq(total(playing, "death_map"), 1, 1e-5);
    cr_expect_float_eq(total(playing, "hero_death_map"), 1, 1e-5);
    cr_expect_float_eq(total(playing, "difficulty_map"), 4 * mean(playing, "difficulty"), 1e-4);
}

Test(campaign_fights, a_potion_is_kept_until_it_is_needed)
{
    g_autoptr(Playing) playing =
        corridor("", "", "poi enemy_low enemy_low enemy_low",
                 "resources.potions.start=0\ntypes.poi.gives.potions=2\ncampaign.drink_below=0.45");
    expect_mean("fight_health", 1, 70);
    expect_mean("fight_health", 2, 90);
    expect_mean("potions_left", 0, 1);
    expect_mean("health", 0, 60);
}

Test(campaign_fights, upgrades_and_levels_count_in_later_fights)
{
    g_autoptr(Playing) playing =
        corridor("", "", "enemy_low:wolf poi enemy_low:wolf",
                 "resources.hp_upgrades.start=0\nresources.attack_upgrades.start=0\n"
                 "resources.levels.start=0\ntypes.poi.gives.hp_upgrades=1\n"
                 "types.poi.gives.attack_upgrades=1\ntypes.poi.gives.levels=3");
    expect_mean("fight_difficulty", 0, 0.6);
    expect_mean("fight_strength", 1, 0.4 * 250 * 20);
    expect_mean("fight_difficulty", 1, 0.3);
    expect_mean("levels_left", 0, 2);
}

Test(campaign_fights, the_strategy_says_who_gets_upgrades)
{
    const struct {
        const char *name;
        double hp;
    } strategies[] = {{"balanced", 310}, {"ann", 400}, {"bob", 220}};
    for (size_t i = 0; i < G_N_ELEMENTS(strategies); i++) {
        g_autoptr(Playing) playing = corridor(
            "", BOB, "enemy_low",
            text_of("resources.hp_upgrades.start=2\ncampaign.strategy=%s", strategies[i].name));
        expect_mean("fight_strength", 0, 10 * strategies[i].hp);
    }
}

Test(campaign_fights, the_fallen_return_with_a_tenth)
{
    g_autoptr(Playing) playing = corridor("", BOB, "enemy_low", "heroes.ann.condition=0.2");
    expect_mean("fight_health", 0, 60);
    expect_mean("hero_deaths", 0, 1);
    expect_mean("lowest_health", 0, 50);
    expect_mean("health", 0, 55);
    expect_mean("finished", 0, 1);
}

Test(campaign_fights, the_first_layer_of_health_regenerates)
{
    const char *const things = "enemy_low:wolf enemy_low:wolf";
    for (int rate = 0; rate <= 1000; rate += 1000) {
        g_autoptr(Playing) playing =
            corridor(", health_layers: 2", "", things, text_of("campaign.regeneration=%d", rate));
        expect_mean("fight_difficulty", 0, 0);
        expect_mean("fight_difficulty", 1, rate > 0 ? 0 : 0.2);
    }
}

Test(campaign_fights, plain_damage_and_healing_reach_the_heroes)
{
    g_autoptr(Playing) playing =
        corridor("", "", "enemy_high enemy_low health_low enemy_low",
                 "types.enemy_high.damage=50\ntypes.health_low.healing=40");
    expect_mean("fights", 0, 2);
    expect_mean("fight_strength", 0, 50 * 10);
    expect_mean("fight_strength", 1, 60 * 10);
}

Test(campaign_fights, a_fight_that_runs_out_of_time_is_no_death_and_no_win)
{
    g_autoptr(Playing) playing =
        corridor("", "", "enemy_low:rock", "campaign.fight_time_limit=7\ntime_limit=100");
    expect_mean("timeout", 0, 1);
    expect_mean("fight_time", 0, 7);
}

Test(campaign_fights, a_group_may_be_written_in_many_ways)
{
    const char *const ways[] = {"2 rat + 1 wolf", "2 x Rat, wolf", "rat; WOLF;rat",
                                "rat: 2,wolf x1"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(Playing) playing =
            corridor("", "", "enemy_low", text_of("types.enemy_low.group=%s", ways[i]));
        expect_mean("fight_rating", 0, 2 * 30 + 20 * 30);
    }
}

Test(campaign_fights, mistakes_are_named)
{
    static const char *const MISTAKES[][2] = {
        {"types.boss.group=2 brut", "job.yaml:7: unknown monster 'brut'; did you mean 'brute'?"},
        {"types.boss.group=2 brute 1 sniper", "write a group as"},
        {"types.boss.group=2 brute 1", "write a group as"},
        {"types.boss.group=0 brute", "holds no monster"},
        {"types.boss.group=99999999999 brute", "at most 512 units"},
        {"types.boss.group.brute=2", "is one line"},
        {"types.boss.difficulty=1", "needs campaign.estimator"},
        {"campaign.estimator=level.txt", "encounter export"},
        {"enemies.brute=1", "set types.TYPE.group"},
        {"types.boss.group=brute\nbehaviour=pathos", "behaviour: standard"},
        {"speed=1", "no enemy of the level is an encounter"},
    };
    write_room(9, 9);
    write_entities("king,boss,5,5,0");
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++)
        assert_settings_refused(text_of("campaign.rules=thesis-quest\n%s", MISTAKES[i][0]),
                                MISTAKES[i][1]);
    assert_settings_refused("types.boss.group=brute", "needs a game to fight in");
}

Test(campaign_fights, a_cell_is_untouched_by_those_before_it)
{
    write_room(9, 9);
    write_entities("king,boss,2,2,0\nqueen,boss,2,2,0");
    write_file("job.yaml",
               "model: explore\nruns: 20\nparams:\n  time_limit: 1\n"
               "  level: {map: level.txt, entities: entities.csv, start: {x: 2, y: 2}}\n"
               "  campaign: {rules: thesis-quest, strategy: random}\n"
               "  resources.hp_upgrades.start: 2\n  types.boss.group: 3 sniper\n");
    const char *run = "playfarm run job.yaml -j1 -o %s.h5 --sweep monsters.minion.hp=%s";
    shell_ok(run, "alone", "3");
    shell_ok(run, "last", "1,2,3");
    cr_expect_gt(dataset("alone.h5", "difficulty")[0], 0);
    cr_expect_eq(dataset("alone.h5", "difficulty")[0], dataset("last.h5", "difficulty")[2]);
}

Test(campaign_fights, a_fight_is_as_hard_as_the_combat_model_says)
{
    const char *party = "  player: smart\n  heroes.knight: {condition: 0.6, attack_upgrades: 2}\n";
    write_room(9, 9);
    write_entities("king,boss,2,2,0");
    write_file("campaign.yaml",
               text_of("model: explore\nparams:\n%s  time_limit: 0.1\n"
                       "  level: {map: level.txt, entities: entities.csv, start: {x: 2, y: 2}}\n"
                       "  campaign.rules: thesis-quest\n  types.boss.group: 4 sniper + 3 brute\n",
                       party));
    write_file("combat.yaml",
               text_of("model: combat\nparams:\n%s  enemies: {sniper: 4, brute: 3}\n", party));
    shell_ok("for job in campaign combat; do playfarm run $job.yaml --runs 4000 -o $job.h5; done");
    cr_expect_float_eq(dataset("campaign.h5", "difficulty")[0],
                       dataset("combat.h5", "difficulty")[0],
                       2 * dataset("combat.h5", "difficulty_ci95")[0]);
}

Test(campaign_fights, intervals_cover_rare_and_skewed_runs)
{
    write_file("game.yaml", "time: turns\ntime_limit: 30\n"
                            "heroes: {ann: {hp: 100, attack: 1d10}}\n"
                            "monsters:\n  rat: {hp: 9, attack: 60, hit_chance: 2%}\n"
                            "  rock: {hp: 1, attack: 0, dodge_chance: 85%}\n");
    write_file("level.txt", "#########\n#S.e.B.X#\n#########\n");
    expect_intervals_cover(
        "model: explore\nruns: 32\n"
        "measures: [fights, fight_time, hero_deaths, difficulty, fight_reached,\n"
        "  fight_difficulty, fight_wipe, fight_health, fight_strength,\n"
        "  fight_rating, entity_difficulty, out_of_reach]\nparams:\n"
        "  level: {map: level.txt, legend: {S: start, X: final_goal, "
        "e: enemy_low, B: boss}}\n"
        "  campaign: {rules: game.yaml}\n"
        "  types: {enemy_low: {group: 2 rat}, boss: {group: rock}}\n",
        200);
}
