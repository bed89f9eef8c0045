#include "tests/analysis/checks.h"

#include <string.h>

SandboxSuite(level_findings);

#define HALL "#..............................#\n"
#define WALL "################################\n"

static const char *findings_with(const char *map, const char *sheet, const char *params)
{
    write_file("map.txt", map);
    write_file("e.csv", sheet);
    shell_ok("rm -f r.h5");
    run_job("r", text_of("model: explore\nruns: 64\nsweep: {profile: [explorer, aggressor]}\n"
                         "params: {level.map: map.txt, level.entities: e.csv, %s}\n",
                         params));
    return shell_ok("playfarm findings r.h5 --json");
}

/** For a level that starts in its top left corner. */
static const char *findings_of(const char *map, const char *entities, const char *params)
{
    return findings_with(map, text_of("name,type,x,y\nin,start,1,1\n%s", entities), params);
}

static bool has(const char *findings, const char *kind)
{
    return strstr(findings, text_of("\"kind\": \"%s\"", kind)) != NULL;
}

Test(level_findings, deadly_enemies_are_found_and_replayed_until_mended)
{
    const char *entities = "a,boss,10,1\nb,boss,20,1\nout,goal,30,1\n";
    const char *found = findings_of(WALL HALL WALL, entities, "experience: 0");
    cr_assert(has(found, "lethal-combat") && has(found, "scarce-healing"), "%s", found);
    assert_contains(found, "Without it, deaths fall from 100% to");
    check_in_python("first = json.loads(playfarm('findings r.h5 --json'))[0]\n"
                    "assert first['kind'] == 'lethal-combat' and first['severity'] == 'high'\n"
                    "assert first['entities'][0]['name'] == 'b'\n"
                    "close(first['figures'][1]['value'], h5py.File('r.h5')['died'][:].mean())\n"
                    "assert 'died = 1' in playfarm(first['replay'].split(' ', 1)[1])\n");
    cr_assert_eq(shell("playfarm findings r.h5 --fail-on high").status, 1);

    found = findings_of(WALL HALL WALL, entities, "damage_scale: 0.05");
    cr_assert(!has(found, "lethal-combat") && has(found, "too-easy"), "%s", found);
    shell_ok("playfarm findings r.h5 --fail-on HIGH");
    cr_assert(
        has(shell_ok("playfarm findings r.h5 --json --threshold intended-length=2"), "too-long"));
}

Test(level_findings, health_before_the_hazards_is_wasted)
{
    const char *found = findings_of(
        WALL HALL WALL, "kit,health_high,3,1\na,hazard,10,1\nb,hazard,20,1\nout,goal,30,1\n",
        "experience: 0, types.hazard.damage: 40");
    cr_assert(has(found, "wasted-healing") && has(found, "hazard-attrition"), "%s", found);
    found = findings_of(WALL HALL WALL,
                        "kit,health_low,15,1\na,hazard,10,1\nb,hazard,20,1\nout,goal,30,1\n",
                        "experience: 0, types.hazard.damage: 40");
    cr_assert(!has(found, "wasted-healing"), "%s", found);
}

Test(level_findings, a_walled_off_goal_is_unreachable)
{
    const char *found = findings_of(WALL HALL WALL HALL WALL, "out,goal,30,3\n", "time_limit: 5");
    cr_assert(has(found, "unreachable"), "%s", found);
    assert_contains(found, "cannot be finished");
}

Test(level_findings, a_doorway_is_a_bottleneck_only_if_it_forces_harm)
{
    const char *form = WALL HALL HALL HALL HALL "%s" HALL HALL HALL HALL WALL;
    const char *one = text_of(form, "#############.##################\n");
    const char *two = text_of(form, "#############.############..####\n");
    const char *guarded = "out,goal,30,9\nimp,enemy_medium,13,5\n";
    const char *timid = "time_limit: 60, experience: 0, aggression: 0, adrenaline: 0, caution: 1";
    assert_contains(findings_of(one, guarded, timid),
                    "With room to go round, the health lost falls");
    cr_assert(!has(findings_of(two, guarded, timid), "bottleneck"));
    cr_assert(!has(findings_of(one, "out,goal,30,9\n", timid), "bottleneck"));
}

Test(level_findings, loot_on_one_of_two_lanes_makes_them_lopsided)
{
#define LANES "#....######################....#\n"
    const char *map = WALL HALL HALL LANES LANES LANES LANES LANES LANES LANES HALL HALL WALL;
    const char *form = "name,type,x,y\nin,start,1,6\nout,goal,30,6\n%s";
    const char *north = "a,collectible,3,1\nb,collectible,15,1\nc,collectible,27,1\n";
    const char *found = findings_with(map, text_of(form, north), "");
    cr_assert(has(found, "lopsided-routes"), "%s", found);
    assert_contains(found, "(15, 11) is neglected");
    check_in_python("one = next(f for f in json.loads(playfarm('findings r.h5 --json')) if "
                    "f['kind'] == 'lopsided-routes')\n"
                    "assert 'visits b' in playfarm(one['replay'].split(' ', 1)[1])\n");
    found = findings_with(map, text_of(form, ""), "");
    cr_assert(!has(found, "lopsided-routes"), "%s", found);
}

Test(level_findings, copied_rooms_are_repetitive)
{
#define ROOMS "#......#......#......#......#......#\n"
    const char *map = "####################################\n" ROOMS ROOMS
                      "#..................................#\n" ROOMS ROOMS
                      "####################################\n";
    cr_assert(has(findings_of(map, "out,goal,34,5\n", "time_limit: 5"), "repetitive"));
    cr_assert(
        !has(findings_of(WALL HALL HALL WALL, "out,goal,30,1\n", "time_limit: 5"), "repetitive"));
}

Test(level_findings, the_keep_has_nothing_severe)
{
    shell_ok("playfarm run %s --runs 100 -o keep.h5 && playfarm findings keep.h5 --fail-on medium",
             source_path("examples/explore/keep.yaml"));
    assert_refused("playfarm findings keep.h5 --fail-on grave", "unknown severity");
    assert_refused("playfarm findings keep.h5 --threshold wast=1", "did you mean 'waste'");
    assert_refused("playfarm findings keep.h5 --threshold waste=75", "from 0 to 1");
}

Test(level_findings, a_side_room_that_nothing_leads_to_is_missed_and_unused)
{
    const char *map = WALL HALL "##############################.#\n" HALL HALL HALL WALL;
    const char *found =
        findings_of(map, "out,goal,4,1\ngem,collectible,1,5\n", "efficiency: 1, time_limit: 4");
    cr_assert(has(found, "missed-content") && !has(found, "unused-area"), "%s", found);
    assert_contains(found, "A large area goes unused too");
    assert_contains(found, "\"cause\": \"nothing_nearby\"");
}

Test(level_findings, level_and_findings_agree_on_what_is_reached_and_where_it_is)
{
    const char *map = "#######\n#....##\n#####.#\n#######\n";
    const char *found = findings_of(map, "out,goal,5,2\nlamp,poi,0,2\n", "level.tile_size: 0.5");
    assert_contains(found, "Nobody can reach 'out': no walk");
    assert_contains(shell_ok("playfarm findings r.h5"), "out at (5, 2)");
    const char *told = shell_ok("playfarm level map.txt --set entities=e.csv --set tile_size=0.5");
    assert_contains(told, "out (final_goal) at x 5, y 2");
    cr_assert_null(strstr(told, "lamp ("));
}

Test(level_findings, a_key_that_was_spent_is_not_said_to_be_missing)
{
    const char *found =
        findings_of(WALL HALL WALL, "k,key,3,1\na,door,6,1\nb,door,9,1\nout,goal,12,1\n",
                    "time_limit: 20, resources.key.start: 0, types: {door.costs.key: 1, "
                    "key: {like: collectible, gives.key: 1}}");
    assert_contains(found, "They spend 1 key a run");
}

Test(level_findings, a_gate_checks_every_level_and_fails_if_it_cannot)
{
    const char *maps = "";
    for (int i = 0; i < 70; i++) {
        write_file(text_of("%d.txt", i), i == 11 ? "S.#.G\n" : "S...G\n");
        maps = text_of("%s%d.txt,", maps, i);
    }
    const char *job =
        "model: explore\nruns: 4\nparams: {time_limit: 9, level.legend: {S: start, G: goal}}\n";
    run_job("all", text_of("%ssweep: {level.map: [%s]}\n", job, maps));
    cr_assert_eq(shell("playfarm findings all.h5 --fail-on high").status, 1);
    run_job("some",
            text_of("%ssweep: {level.map: [0.txt]}\nmeasures: [died, lowest_health]\n", job));
    assert_refused("playfarm findings some.h5 --fail-on high", "not everything was checked");
    shell_ok("playfarm findings some.h5 --fail-on high --allow-partial");
}
