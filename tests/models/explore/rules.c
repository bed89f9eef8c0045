/* Parameters, profiles, the user's own types, and PathOS's files. */
#include "tests/models/explore/playing.h"

SandboxSuite(explore_rules);

static void write_duel(const char *type)
{
    write_room(20, 15);
    write_entities(text_of("Foe,%s,10,7,1", type));
}

#define FIGHTER "aggression=1\ncaution=0\nexperience=0\ntime_limit=30\n"

Test(explore_rules, a_motive_is_a_number_a_range_or_the_profiles)
{
    write_duel("poi");
    g_autoptr(Playing) playing = explore(400, "time_limit=0.1\nprofile=Explorer\nCaution=0.9\n"
                                              "efficiency=0.4, 0.6\nexperience.min=0.8");
    cr_expect_float_eq(mean(playing, "drawn_caution"), 0.9, 1e-9);
    cr_expect_float_eq(mean(playing, "drawn_efficiency"), 0.5, 0.01);
    cr_expect_float_eq(mean(playing, "drawn_experience"), 0.9, 0.01);
    cr_expect_float_eq(mean(playing, "drawn_curiosity"), 0.875, 0.015);
    cr_expect_eq(explored_mean("drawn_caution", 1, "caution=0.1, 0.2\ncaution=0.5"), 0.5);
    assert_settings_refused("caution=0.8, 0.2", "job.yaml:6: caution runs from 0.8 down to 0.2");
    assert_settings_refused("caution=0, 2", "must be from 0 to 1");
    assert_settings_refused("profile=aggressor\ncaution.min=0.5", "caution runs from 0.5 down");
}

Test(explore_rules, a_job_can_have_profiles_of_its_own)
{
    write_duel("poi");
    g_autoptr(Playing) playing =
        explore(200, "time_limit=0.1\nprofile=racer\nprofiles.racer.efficiency=0.9..1");
    cr_expect_float_eq(mean(playing, "drawn_efficiency"), 0.95, 0.01);
    cr_expect_float_eq(mean(playing, "drawn_caution"), 0.5, 0.06);
    assert_settings_refused("profile=explorr", "did you mean 'explorer'");
}

static const char *profile_line(const char *name, int last_code)
{
    const char *ranges = "";
    for (int code = 0; code <= last_code; code += code == 0 ? 10 : 5)
        ranges = text_of("%s%s{\"heuristic\":%d,\"range\":{\"min\":%.17g,\"max\":%.17g}}", ranges,
                         code > 0 ? "," : "", code, (float)(code / 100.), (float)(code / 100.));
    return text_of("{\"name\":\"%s\",\"heuristicRanges\":[%s],\"expRange\":{\"min\":1,\"max\":1}}",
                   name, ranges);
}

Test(explore_rules, profiles_come_from_a_pathos_file)
{
    write_duel("poi");
    write_file("p.profiles", text_of("\xEF\xBB\xBF%s\r\n\r\n%s\r\n", profile_line("Novice", 35),
                                     profile_line("Speed Runner", 35)));
    cr_expect_eq(
        explored_mean("drawn_caution", 1, "profiles_file=p.profiles\nprofile=speed runner"), .3);
    cr_expect_eq(explored_mean("drawn_experience", 1, "profiles_file=p.profiles\nprofile=novice"),
                 1);
    write_file("p.profiles", text_of("%s\n%s\n", profile_line("A", 35), profile_line("B", 30)));
    assert_settings_refused("profiles_file=p.profiles",
                            "p.profiles:2: profile 'B' has no range for efficiency");
    write_file("p.profiles", text_of("%s\n{\"name\": \n", profile_line("A", 35)));
    assert_settings_refused("profiles_file=p.profiles", "not a PathOS profile");
}

static double weight(const char *path)
{
    g_autoptr(Playing) playing = explore(0, "weights_file=w.csv");
    return playing->scenario->values[pf_setup_find(playing->scenario->setup, path)];
}

Test(explore_rules, weights_come_from_a_pathos_file)
{
    write_duel("poi");
    write_file("w.csv",
               ",ET_NONE,ET_HAZARD_ENEMY,ET_POI,\nCAUTION,0,-0.25,,\nCURIOSITY,0,0,2E-1,\n");
    cr_expect_eq(weight("types.boss.weights.caution"), -0.25);
    cr_expect_eq(weight("types.enemy_low.weights.caution"), -0.25);
    cr_expect_eq(weight("types.poi.weights.curiosity"), 0.2);
    cr_expect_eq(weight("types.poi.weights.completion"), 0.1);
    write_file("w.csv", "Our weights;;\r\nmotive;boss;et_poi\r\n;;\r\ncaution;-0,5;1\r\n");
    cr_expect_eq(weight("types.boss.weights.caution"), -0.5);
    cr_expect_eq(weight("types.enemy_low.weights.caution"), -1);
    write_file("w.csv", ",,ET_POI,ET_POI_NPC\n,CAUTION,1,2\n");
    cr_expect_eq(weight("types.npc.weights.caution"), 2);
    write_file("w.csv", ",ET_POI\nCURIOSTY,1\n");
    assert_settings_refused("weights_file=w.csv", "w.csv:2: unknown motive 'CURIOSTY'");
    write_file("w.csv", ",ET_POY\nCURIOSITY,1\n");
    assert_settings_refused("weights_file=w.csv", "did you mean 'ET_POI'");
}

Test(explore_rules, a_type_of_ones_own_takes_after_a_built_in_one)
{
    write_duel("Goblin");
    const char *job = FIGHTER "types.goblin.like=enemy_low\ntypes.enemy_low.damage=12\n";
    cr_expect_eq(explored_mean("damage", 5, job), 12);
    cr_expect_eq(explored_mean("damage", 5, text_of("%stypes.goblin.damage=33", job)), 33);
    cr_expect_lt(
        explored_mean("danger_visits", 20, text_of("%stypes.goblin.weights.aggression=-9", job)),
        0.5);
    assert_settings_refused("", "unknown entity type 'Goblin'");
    assert_settings_refused("types.enemy_lo.damage=1", "did you mean 'enemy_low'");
    assert_settings_refused("types.goblin.damage=1", "needs types.goblin.like");
}

Test(explore_rules, an_entitys_properties_override_its_type)
{
    write_room(20, 5);
    write_file("entities.csv",
               "name,type,x,y,damage,gives,costs.coin\nFoe,boss,10,2,7,\"coin 3, 2 gem\",1\n");
    g_autoptr(Playing) playing =
        explore(3, FIGHTER "resources.coin.start=1\nresources.gem.start=0");
    cr_expect_eq(mean(playing, "damage"), 7);
    cr_expect_eq(mean(playing, "coin_left"), 3);
    cr_expect_eq(mean(playing, "gem_gained"), 2);
    cr_expect_geq(explored_mean("damage", 3, FIGHTER "entity_properties=false"), 70);
    assert_settings_refused("resources.coin.start=0", "entities.csv:2: unknown resource 'gem'");
    assert_settings_refused("types.door.costs.key=1", "declare it with resources.key.start");
}

Test(explore_rules, what_cannot_be_played_is_refused)
{
    write_room(100, 5);
    write_entities("Gate,door,2,2,0");
    assert_settings_refused("", "the start is inside the door 'Gate'");
    write_entities("Well,poi,9,2,0");
    assert_settings_refused("level.tile_size=100", "plays up to 8192 m");
    assert_settings_refused("grid.cell_size=0.001", "grid.cell_size of 0.001 m cuts this level");
    assert_settings_refused("time_slice=0.1\ntime_limit=86400", "raise time_slice");
    assert_settings_refused("resources.a.start=2\nresources.a.max=1", "more than its max");
}
