/* Links, floors, and getting stuck. */
#include "tests/analysis/checks.h"
#include "tests/models/explore/playing.h"

SandboxSuite(explore_links);

static void write_rooms(const char *entities)
{
    write_file("level.txt", "###################\n"
                            "#.....#.....#.....#\n"
                            "#.....#.....#.....#\n"
                            "#.....#.....#.....#\n"
                            "###################\n");
    write_file("entities.csv", text_of("name,type,x,y,to,time,costs,requires,gives\n%s", entities));
}

Test(explore_links, players_find_stairs_wait_on_them_and_come_back)
{
    write_rooms("up,stairs,5,2,top,10\ntop,stairs,13,2\nlever,mandatory_goal,17,2\nout,exit,1,1\n");
    g_autoptr(Playing) playing = explore(50, "profile=random");
    cr_expect(mean(playing, "finished") == 1 && mean_at(playing, "visited", 1) == 1);
    cr_expect_gt(mean(playing, "finish_time"), 20);
    cr_expect_lt(mean(playing, "distance"), 3.5 * (mean(playing, "time") - 19));
    cr_expect_float_eq(total(playing, "heat"), mean(playing, "time"), 1e-3);
    cr_expect_eq(explored_mean("finished", 10, "behaviour=pathos"), 0);
}

Test(explore_links, a_link_takes_its_price_each_time)
{
    write_rooms("ferry,lift,5,2,quay,1,coin\nquay,lift,13,2,,,coin\nlever,mandatory_goal,17,2\nout,"
                "exit,1,1\n");
    cr_expect_eq(explored_mean("coin_spent", 20, "resources.coin.start=2"), 2);
    cr_expect_eq(explored_mean("finished", 20, "resources.coin.start=2"), 1);
    cr_expect_eq(explored_mean("timeout", 20, "resources.coin.start=1"), 1);
    write_rooms("ferry,lift,5,2,quay,1,,,coin\nquay,lift,13,2\n");
    assert_settings_refused("resources.coin.start=0", "cannot give anything");
}

Test(explore_links, a_drop_into_a_pit_leaves_players_stuck_and_is_found)
{
    write_rooms(
        "hole,drop,5,1,pit\npit,poi,9,2\nshaft,drop,5,3,yard\nyard,poi,13,2\nout,exit,17,2\n");
    g_autoptr(Playing) playing = explore(200, "profile=random");
    cr_expect(mean(playing, "stuck") > 0.1 && mean(playing, "finished") > 0.1);
    cr_expect_float_eq(mean(playing, "stuck") + mean(playing, "finished"), 1, 1e-9);
    cr_expect_eq(mean_at(playing, "entity_stuck", 0), mean(playing, "stuck"));
    run_job("r", "model: explore\nruns: 100\nparams: {level: {map: level.txt, entities: "
                 "entities.csv, start: {x: 2, y: 2}}}\n");
    check_in_python(
        "first = json.loads(playfarm('findings r.h5 --json'))[0]\n"
        "assert first['kind'] == 'soft-lock' and \"go through 'hole'\" in first['sentence']\n"
        "close(first['figures'][0]['value'], h5py.File('r.h5')['stuck'][()].mean())\n"
        "assert 'is stuck' in playfarm(first['replay'].split(' ', 1)[1])\n");
}

Test(explore_links, floors_get_a_dimension_pictures_and_logs)
{
    write_file("a.txt", "########\n#......#\n#......#\n########\n");
    write_file("b.txt", "#####\n#...#\n#...#\n#...#\n#####\n");
    write_file("e.csv", "name,type,x,y,floor\nin,start,1,1,hall\nsteps,stairs,6,2,hall\nsteps,"
                        "stairs,1,1,vault\nout,exit,3,3,vault\n");
    const char *level = "level: {floors: {hall: a.txt, vault: b.txt}, entities: e.csv}";
    run_job(
        "r",
        text_of("model: explore\nruns: 40\nparams: {%s, split_by_outcome: true, time_slice: 60}\n",
                level));
    check_in_python(
        "r = h5py.File('r.h5')\n"
        "assert r['finished'][()].mean() == 1 and r['heat'].shape[-5:] == (3, 4, 2, 5, 8)\n"
        "passed = r['passed_map'][()].reshape(2, 5, 8)\n"
        "assert passed[0, 1, 1] == passed[0, 2, 6] == passed[1, 1, 1] == 1\n"
        "assert passed[1, :, 4:].sum() == 0 == passed[0, 3:].sum()\n"
        "assert r['seen_map'][()].reshape(2, 5, 8)[1, 1, 1] == 1\n");
    shell_ok("playfarm plot r.h5 -o heat.svg && playfarm plot r.h5 --runs 0-3 -o paths.png && "
             "playfarm findings r.h5 && playfarm report r.h5 -o r.html");
    assert_contains(shell_ok("playfarm replay r.h5 --run 0"), "to (1, 1) on vault");

    write_file("p.csv", "player,time,x,y,floor\na,0,1.5,1.5,hall\na,2,6.5,1.5,hall\na,3,1.5,1.5,"
                        "vault\na,4,1.5,3.5,vault\n");
    run_job("l", text_of("model: logs\nruns: 1\nparams: {%s, logs.1: p.csv}\n", level));
    check_in_python("r = h5py.File('l.h5')\n"
                    "close(r['distance'][()].mean(), 7)\n"
                    "close(r['heat'][()].reshape(2, -1)[1].sum(), 1)\n");
}

Test(explore_links, bots_use_links_and_shun_those_with_no_way_back)
{
    write_file(
        "level.txt",
        "###################\n#.....#.....#.....#\n#.....#.....#.....#\n###################\n");
    write_file("e.csv", "name,type,x,y,to_x,to_y\na,spawn,1,1\nb,spawn,17,1\nup,stairs,5,2,13,"
                        "2\nhole,drop,3,2,9,2\n");
    run_job("r", "model: arena\nruns: 20\nparams: {level: {map: level.txt, entities: e.csv}}\n");
    check_in_python(
        "r = h5py.File('r.h5')\n"
        "assert r['death_map'][()].sum() > 5 and r['heat'][()][..., 7:12].sum() == 0\n");
    write_file("e.csv", "name,type,x,y,to_x,to_y\na,spawn,1,1\nb,spawn,17,1\nhole,drop,5,2,13,2\n");
    assert_refused("playfarm run r.yaml -o s.h5", "and back");
}

Test(explore_links, rpg_makers_random_encounters_are_a_campaigns_fights)
{
    write_file("data/System.json", "{\"startMapId\":1,\"startX\":0,\"startY\":0}");
    write_file("data/Tilesets.json", "[null,{\"flags\":[16,0]}]");
    write_file("data/Troops.json",
               "[null,{\"name\":\"Rats\",\"members\":[{\"enemyId\":1},{\"enemyId\":1}]},{\"name\":"
               "\"Nest\",\"members\":[{\"enemyId\":1}]}]");
    g_autoptr(GString) tiles = g_string_new("1");
    for (int i = 1; i < 6 * 40; i++)
        g_string_append(tiles, i < 40 ? ",1" : i >= 5 * 40 + 20 ? ",3" : ",0");
    write_file("data/Map001.json", text_of("{\"width\":40,\"height\":1,\"tilesetId\":1,\"data\":[%"
                                           "s],\"encounterStep\":10,\"encounterList\":["
                                           "{\"troopId\":1,\"weight\":5,\"regionSet\":[3]},{"
                                           "\"troopId\":2,\"weight\":5,\"regionSet\":[4]}]}",
                                           tiles->str));
    write_file(
        "rules.yaml",
        "heroes: {knight: {hp: 500, attack: 20}}\nmonsters: {cave_rat: {hp: 5, attack: 1}}\n"
        "troops: {rats: {id: 1, monsters: 2 cave_rat}, nest: {id: 2, monsters: cave_rat}}\n");
    run_job("r", "model: explore\nruns: 200\nparams: {time_limit: 120, level.map: "
                 "data/System.json, campaign.rules: rules.yaml}\n");
    check_in_python("r = h5py.File('r.h5')\n"
                    "heat = r['heat'][()].ravel()\n"
                    "expected = r['distance'][()] * heat[20:].sum() / heat.sum() / 10\n"
                    "assert 0.85 < r['fights'][()] / expected < 1.25, (r['fights'][()], expected)\n"
                    "assert list(r['visited'][()]) == [1, 0] and "
                    "r['difficulty_map'][()].ravel()[:20].sum() == 0\n");
    assert_contains(shell_ok("playfarm replay r.h5 --run 0"), "is attacked by Rats");
}

Test(explore_links, one_rpg_maker_project_gives_both_the_level_and_the_rules)
{
    shell_ok("cp -r %s game", source_path("examples/combat/rpg-maker"));
    write_file("game/data/Tilesets.json", "[null,{\"flags\":[16,0]}]");
    write_file("game/data/Map001.json",
               "{\"width\":3,\"height\":1,\"tilesetId\":1,\"data\":[1,1,1,0,0,0,0,0,0,0,0,0],"
               "\"encounterStep\":5,\"encounterList\":[{\"troopId\":1,\"weight\":1}]}");
    g_autofree char *here = g_get_current_dir();
    for (int i = 0; i < 2; i++) {
        const char *game = i == 0 ? "game" : text_of("%s/game", here);
        run_job(text_of("r%d", i),
                text_of("model: explore\nruns: 8\nparams: {campaign.rules: %s, level: {map: "
                        "%s/data/Map001.json, start: {x: 0, y: 0}}}\n",
                        game, game));
        assert_contains(shell_ok("playfarm replay r%d.h5 --run 0", i), "faces");
    }
}
