#include "tests/support/sandbox.h"

#include "tests/support/coverage.h"

SandboxSuite(dungeon_commands);

static void copy_examples(void)
{
    shell_ok("cp %s/* .", source_path("examples/dungeon"));
}

Test(dungeon_commands, a_neighbour_may_lead_into_a_closed_part)
{
    copy_examples();
    assert_contains(shell_ok("playfarm room score crypt.dungeon -o a.png"), "Feasible");
    assert_contains(shell_ok("playfarm room score crypt.dungeon --room hall -o b.svg"), "Feasible");
    shell_ok("grep -v '10, 1' crypt.dungeon >cut.dungeon");
    assert_contains(shell_ok("playfarm room score cut.dungeon"),
                    "in hall, 2 tiles (with 1 door, 1 treasure)");
}

Test(dungeon_commands, files_lose_nothing)
{
    copy_examples();
    shell_ok(
        "playfarm room convert crypt.dungeon a.dungeon && playfarm room convert a.dungeon b.tmx && "
        "playfarm room convert b.tmx c.tmj && playfarm room convert c.tmj d.dungeon && cmp "
        "a.dungeon d.dungeon");
    shell_ok("playfarm room convert a.dungeon e.xml && playfarm room convert e.xml f.xml && cmp "
             "e.xml f.xml");
    write_file("a.map", "\xEF\xBB\xBF"
                        "0500\r\n1230\r\n\r\n0004");
    assert_contains(shell_ok("playfarm room convert a.map"),
                    "entrance: [0, 1]\n    tiles: |\n      .#.\n      DT.\n      .E.\n      ..D\n");
    write_file("a.txt", "##.\r\ndT.\r\n..D\r\n");
    assert_contains(shell_ok("playfarm room convert a.txt"), "      ##.\n      DT.\n      ..D\n");
    write_file("a.txt", "##.\nDT\n..D\n");
    assert_refused("playfarm room score a.txt", "a.txt:2: the grid is ragged");
}

Test(dungeon_commands, bad_input_is_named)
{
    copy_examples();
    write_file("a.map", "050\n00\n000\n");
    assert_refused("playfarm room score a.map", "a.map:2: the grid is ragged");
    write_file("a.map", "050\n000\n060\n");
    assert_refused("playfarm room score a.map", "a.map:3: unknown tile '6'");
    assert_refused(
        "playfarm room convert crypt.dungeon a.xml && rm room-*.xml && playfarm room score a.xml",
        "the room's file is missing");
    write_file("a.dungeon",
               "rooms: [{tiles: ['D#.', '##.', '..D'], locks: ['.x.', 'x..', '...']}]");
    assert_refused("playfarm room suggest a.dungeon", "locked walls cut off the door at 2, 2");
    assert_refused("playfarm room suggest --set preset=smal", "did you mean 'small'");
}

Test(dungeon_commands, a_result_holds_the_best_rooms_whatever_the_threads)
{
    copy_examples();
    write_file("job.yaml", "model: dungeon\nruns: 9\nparams: {room: crypt.dungeon, room_name: "
                           "lair, search.generations: 8}\n"
                           "sweep: {algorithm: [fi2pop, map_elites]}\n");
    shell_ok("playfarm run job.yaml -j 1 --task-runs 1 -o a.h5 && playfarm run job.yaml -j 3 "
             "--task-runs 4 -o b.h5");
    cr_assert(same_bytes("a.h5", "b.h5"));
    shell_ok("playfarm plot a.h5 && playfarm plot a.h5 --kind elites && playfarm room export a.h5 "
             "--where algorithm=fi2pop -o best.dungeon");
    const char *score = shell_ok("playfarm room score best.dungeon --json");
    const double fitness = g_ascii_strtod(strstr(score, "\"fitness\":") + 10, NULL);
    const char *best =
        shell_ok("playfarm export a.h5 --measure fitness_max --where algorithm=fi2pop");
    cr_assert_float_eq(fitness, g_ascii_strtod(strrchr(best, ',') + 1, NULL), 1e-12, "%s", best);
}

Test(dungeon_commands, dungeons_are_played)
{
    copy_examples();
    assert_contains(shell_ok("playfarm level crypt.dungeon --json"), "lair boss 1");
    shell_ok("playfarm room convert crypt.dungeon a.xml && playfarm run playtest.yaml --runs 4 "
             "--set level.map=a.xml -o a.h5");
    const char *ranked = "playfarm room suggest -n 1 --candidates 6 --runs 20 --set "
                         "search.generations=5 --json --want time=%d | grep '\"time\"'";
    const double quick = g_ascii_strtod(strchr(shell_ok(ranked, 0), ':') + 1, NULL);
    cr_assert(quick < g_ascii_strtod(strchr(shell_ok(ranked, 9999), ':') + 1, NULL));
}

Test(dungeon_commands, intervals_hold_the_truth_in_short_searches)
{
    expect_intervals_cover(
        "model: dungeon\nruns: 8\n"
        "params: {width: 5, height: 5, search: {population: 8, generations: 3}}\n"
        "sweep: {algorithm: [fi2pop, map_elites], scoring: [standard, eddy]}\n",
        100);
}
