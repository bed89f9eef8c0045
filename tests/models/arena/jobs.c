/* Arena jobs through the real program. */
#include "tests/support/farm.h"

#include "tests/analysis/checks.h"
#include "tests/support/coverage.h"
#include "tests/support/manual.h"

FarmSuite(arena_jobs);

Test(arena_jobs, the_same_bytes_on_one_thread_and_on_workers)
{
    shell_ok("playfarm init arena .");
    assert_same_bytes_on_workers("job.yaml --runs 8 --set frag_limit=3 --sweep players=2,5 "
                                 "--sweep brain=human,classic");
    assert_contains(shell_ok("playfarm replay job.yaml --cell player.1.skill=0.5"), "is killed by");
}

Test(arena_jobs, the_examples_run)
{
    static const char *const NAMES[] = {"duel", "skill", "weapons", "unfair", "brains"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        shell_ok("playfarm run '%s/%s.yaml' --runs 1 -o %zu.h5", source_path("examples/arena"),
                 NAMES[i], i);
}

Test(arena_jobs, rules_add_and_remove_weapons)
{
    shell_ok("playfarm init arena .");
    write_file("rules.yaml",
               "\xEF\xBB\xBFWeapons:\r\n  Pistol: Remove\r\n"
               "  railgun: {damage: 80, interval: '1,5'}\r\nstart_weapon: Railgun\r\n");
    const char *story = shell_ok("playfarm replay job.yaml --cell player.1.skill=0.5");
    assert_contains(story, "deals 80 to player 1 with the railgun");
    cr_expect_null(strstr(story, "pistol"));
}

Test(arena_jobs, bad_rules_are_refused_with_their_place)
{
    static const char *const CASES[][2] = {
        {"\nbody: {helth: 3}",
         "rules.yaml:2: unknown rule 'body.helth'; did you mean 'body.health'"},
        {"body: {speed: fast}", "rules.yaml:1: "},
        {"weapons:\n  bow: {damage: 3}", "rules.yaml:2: weapon 'bow' needs 'interval'"},
        {"weapons: {pistol: remove}", "unknown start_weapon 'pistol'"},
        {"frag_limit: [1, 2]", "rules.yaml:1: 'frag_limit' needs one value"},
        {"body.speed: 1\nbody: {speed: 2}", "rules.yaml:2: 'body.speed' is given twice"},
        {"format: 2", "rules.yaml:1: "},
        {"teams: 1", "all players are in one team"},
        {"player: {1: {team: 2}}", "player.1.team is 2, but teams is 0"},
        {"states: {flee: {to: 0.2}}", "states.flee.from must be below"},
        {"states: {engage: {to: 0.4}, find_health: {from: 0.5}}", "no state can follow"},
        {"weapons: {plasma: {speed: 0.1}}", "projectiles in flight"},
    };
    shell_ok("playfarm init arena .");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        write_file("rules.yaml", CASES[i][0]);
        assert_refused("playfarm check job.yaml", CASES[i][1]);
    }
}

Test(arena_jobs, bad_levels_are_refused_with_their_place)
{
    static const char *const CASES[][2] = {
        {"a,spawn,0,0,,", "needs at least 2 spawns, and the level has 1"},
        {"a,spawn,0,0,,\nb,spawn,2,0,,", "things.csv:3: spawn 'b' (x 2, y 0) is inside a wall"},
        {"a,spawn,0,0,,\nb,spawn,3,0,,", "things.csv:3: no walk leads from spawn 'b' to spawn 'a'"},
        {"a,spawn,0,0,1,\nb,spawn,1,0,1,", "no spawn for team 2"},
        {"a,spawn,0,0,red,", "things.csv:2: "},
        {"a,weapon,0,0,,rockit", "things.csv:2: unknown weapon 'rockit'; did you mean 'rocket'"},
    };
    write_file("level.txt", "..#.\n");
    write_file("job.yaml", "model: arena\nruns: 1\nparams:\n  teams: 2\n"
                           "  level: {map: level.txt, entities: things.csv}\n");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        write_file("things.csv", text_of("name,type,x,y,team,weapon\n%s\n", CASES[i][0]));
        assert_refused("playfarm check job.yaml", CASES[i][1]);
    }
}

Test(arena_jobs, intervals_hold_the_truth_in_even_and_lopsided_matches)
{
    expect_intervals_cover(text_of("model: arena\nruns: 8\nsweep: {player.1.skill: [0.5, 0]}\n"
                                   "params: {frag_limit: 2, time_limit: 30, level: {map: '%s', "
                                   "entities: '%s'}}\n",
                                   source_path("examples/arena/foundry.txt"),
                                   source_path("examples/arena/foundry.csv")),
                           100);
}

Test(arena_jobs, no_seat_is_favoured)
{
    write_file("l.txt", "S..h..S\n.#...#.\n...r...\nS.....S\n");
    write_file("job.yaml",
               "model: arena\nruns: 3000\nmeasures: [lead]\n"
               "params: {players: 4, frag_limit: 1, time_limit: 20, level: {map: l.txt, "
               "legend: {S: spawn, h: health, r: rocket}}}\nsweep: {teams: [0, 2]}\n");
    shell_ok("playfarm run job.yaml -o r.h5");
    check_in_python("for lead in h5py.File('r.h5')['lead'][:]:\n"
                    "    assert abs(lead - lead.mean()).max() < 0.028, lead\n");
}

Test(arena_jobs, the_manuals_first_commands_work)
{
    run_opening_commands("arena");
}
