#include "tests/support/sandbox.h"

#include "common/base/random.h"
#include "common/result/reader.h"
#include "tests/support/coverage.h"

#include <math.h>

SandboxSuite(logs);

/** The sum of a measure's values in the only cell. */
static double total(const char *path, const char *name)
{
    g_autoptr(PfResult) result = pf_result_open(path, NULL);
    const size_t width = pf_result_width(result, name, "");
    g_autofree double *values = g_new(double, width);
    cr_assert(width > 0 && pf_result_read(result, name, "", 0, 1, values, NULL), "no %s", name);
    double sum = 0;
    for (size_t i = 0; i < width; i++)
        sum += values[i];
    return sum;
}

#define assert_total(path, name, expected) \
    cr_assert_float_eq(total(path, name), expected, 1e-4, "%s is %g", name, total(path, name))

static const char *import(const char *arguments)
{
    write_file("a.txt", "..........\n..........\n..........\n..........\n");
    write_file("e.csv", "name,type,x,y\nchest,collectible,4,0\nway out,final_goal,8,3\n");
    return text_of("playfarm import %s --level a.txt --set entities=e.csv -o r.h5", arguments);
}

Test(logs, a_plain_log_gives_one_run_for_each_player)
{
    write_file("p.csv", "Playtest\n\nPlayer;Time;X;Y\nann;104;8,5;0,5\nbo;0;0,5;3,5\nann;100;0,5;0,"
                        "5\nbo;2;0,5;3,5\n");
    assert_contains(shell_ok("%s", import("p.csv")), "2 sessions");
    assert_total("r.h5", "time", 3);
    assert_total("r.h5", "heat", 3);
    assert_total("r.h5", "distance", 4);
    assert_total("r.h5", "passed_map", 5);
    assert_total("r.h5", "visited", 0.5);
    assert_contains(shell_ok("playfarm replay r.h5 --run 0"), "visits chest");
    shell_ok("playfarm plot r.h5 && playfarm plot r.h5 --kind paths && playfarm plot r.h5 --kind "
             "entities");
    shell_ok("playfarm import p.csv && playfarm plot logs.h5");
}

Test(logs, pathos_logs_of_both_versions_are_laid_on_the_level)
{
    write_file("logs/v1/agent-0.csv",
               "HEADER,SAMPLE,4\nPOSITION,0,-4.5,0,9.5,0,0.3,0\n"
               "INTERACTION,1,renamed,-0.4,7.6E-06,9.4\nPOSITION,2,-0.5,0,9.5,0,0.3,0\n");
    write_file("logs/v2/agent-0.CSV",
               "HEADER;SAMPLE;4;;;\r\nPOSITION;0;3,5;0;9,5;0;90;0;100;;\r\n\r\n"
               "INTERACTION;4;way out;3,5;0;6,5;100\r\nPOSITION;4;3,5;0;6,5;0;90;0;0\r\n");
    shell_ok("%s", import("logs --set origin.x=-5 --set origin.z=10"));
    assert_total("r.h5", "distance", 3.5);
    assert_total("r.h5", "visits", 1);
    assert_total("r.h5", "finished", 0.5);
    assert_total("r.h5", "died", 1);
    assert_total("r.h5", "damage_map", 50);
    assert_refused(import("logs"), "agent-0.csv:2: this log does not fit the level");
}

Test(logs, broken_logs_name_their_line)
{
    const char *const cases[][2] = {
        {"HEADER,SAMPLE,4\nPOSITION,0,1,1\n", "p.csv:2: POSITION has 4 fields"},
        {"HEADER,SAMPLE,4\nPOSITION,0,02,1,5,0,1,5,0,0,0\n", "decimal commas"},
        {"HEADER,SAMPLE,4\nPOSITION,0,x,0,1,0,0,0\n", "p.csv:2: 'x' is not a number"},
        {"POSITION,0,1,0,1,0,0,0\nJUMP,1\n", "p.csv:2: 'JUMP' is not"},
        {"HEADER,SAMPLE,4\nPOSITION,,1,0,1,0,0,0,100\n",
         "p.csv:2: a field of this POSITION is empty"},
        {"player,time,x,y\nann,0,1,1\nAnn,1,1,1\n", "p.csv:3: are 'ann' and 'Ann' one player"},
        {"player,time,x,y\nann,0,1,1\nTotal,0,1,1\n", "p.csv:3: 'Total' looks like a summary"},
        {"HEADER,SAMPLE,4\n", "no positions"},
        {"player,x,y\na,1,1\n", "no column 'time'"},
        {"time,x,y\n1,1,1\n0,1,1\n", "p.csv:3: time runs backwards"},
        {"player,seconds,x,y\na,0,1,1\na,1e12,1,1\n", "over 100 days"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("p.csv", cases[i][0]);
        assert_refused(import("p.csv"), cases[i][1]);
    }
    write_file("p.csv", "player,time,x,y\nann,0,1,1\n");
    assert_refused("playfarm import p.csv -o p.csv", "is not a result that playfarm made");
}

Test(logs, written_logs_read_back_as_the_runs_that_they_came_from)
{
    shell_ok("cp %s/* .", source_path("examples/explore/levels/keep"));
    write_file("job.yaml", "model: explore\nruns: 6\nparams:\n  profile: aggressor\n"
                           "  level: {map: keep.tmx, origin: {x: -40, z: 20}}\n");
    shell_ok("playfarm run job.yaml -j1 -o sim.h5 && playfarm replay sim.h5 --count 6 --log out");
    shell_ok(
        "playfarm import out --level keep.tmx --set origin.x=-40 --set origin.z=20 -o back.h5");
    const char *const same[] = {"time",     "heat", "visits", "danger_visits",
                                "finished", "died", "health"};
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++)
        assert_total("back.h5", same[i], total("sim.h5", same[i]));
    cr_assert_lt(fabs(total("back.h5", "distance") / total("sim.h5", "distance") - 1), 0.03);

    shell_ok("playfarm replay sim.h5 --run 2 --log one.csv");
    cr_assert(same_bytes("one.csv", "out/agent-2.csv"));
    cr_assert(g_regex_match_simple(
        "\\AHEADER,SAMPLE,4\nHEADER,HEURISTICS,EXPERIENCE,0\\.\\d+,([A-Z]+,[^,]+,){7}\n"
        "POSITION,0,-34.5,0,-12.5,0,90,0,100\n"
        "((POSITION(,[^,\n]+){8}|INTERACTION(,[^,\n]+){6})\n)++\\z",
        read_file("one.csv"), 0, 0));
    assert_refused("playfarm replay sim.h5 --run 5 --count 2 --log out", "from 0 to 5");
}

static void assert_log(const char *text, const char *options, const char *measure, double expected)
{
    write_file("p.csv", text);
    shell_ok("playfarm import p.csv -o r.h5 %s", options);
    cr_assert_float_eq(total("r.h5", measure), expected, 1e-3, "%s is %g in %s", measure,
                       total("r.h5", measure), text);
}

Test(logs, every_clock_gives_seconds)
{
    const char *const clocks[][3] = {
        {"timestamp", "1700000000000", "1700000002000"},
        {"timestamp", "1700000000", "1700000002"},
        {"t", "1700000000000000000", "1700000002000000000"},
        {"Time (ms)", "500", "2500"},
        {"time", "2024-12-31 23:59:59.5", "2025-01-01T00:00:01.5Z"},
        {"date", "20241231235959", "20250101000001"},
        {"time", "23:59:59", "00:00:01"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(clocks); i++)
        assert_log(text_of("player,%s,x,y\na,%s,1,1\na,%s,3,1\n", clocks[i][0], clocks[i][1],
                           clocks[i][2]),
                   "", "time", 2);
    assert_log("time,x,y\n0,1,1\n250,2,1\n500,3,1\n", "--set time_unit=ms", "time", 0.5);
    assert_refused("playfarm import p.csv", "set time_unit to ms");
}

Test(logs, sessions_are_runs_of_their_own)
{
    assert_log("player,session,time,x,y\na,1,0,1,1\na,1,1,3,1\na,2,0,21,21\na,2,1,23,21\n", "",
               "distance", 2);
    assert_log("player,time,x,y\na,1700000000,1,1\na,1700000001,3,1\na,1700090000,21,21\n"
               "a,1700090001,23,21\n",
               "", "time", 1);
    const char *const refused[][2] = {
        {"player,time,x,y\na,0,1,1\na,1,3,1\na,0.1,21,21\na,1.1,23,21\n", "p.csv:4: the time of"},
        {"id,time,x,y\n1,0,1,1\n2,1,2,1\n3,2,3,1\n", "only numbers the rows"},
        {"map,time,x,y\ncave,0,1,1\nkeep,1,2,1\n", "one map at a time"},
        {"player,sesion,time,x,y\na,1,0,1,1\n", "did you mean 'session'"},
        {"player,time,x,y,helth\na,0,1,1,9\n", "did you mean 'health'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        write_file("p.csv", refused[i][0]);
        assert_refused("playfarm import p.csv", refused[i][1]);
    }
}

Test(logs, the_ground_is_the_plane_that_players_move_in)
{
    assert_log("time,x,y,z\n0,1,1,0\n1,1,5,0\n2,5,5,0\n", "", "distance", 8);
    assert_log("time,x,y,z\n0,1,0,1\n1,1,1,5\n2,5,0,5\n", "", "distance", 8);
    assert_log("time,x,y\n0,-7,-1\n1,3,-1\n", "", "distance", 10);
    assert_log("time,x,y,z\n0,1,1,0\n1,1,5,1\n2,5,5,0\n", "--set up=z", "distance", 8);
    assert_refused("playfarm import p.csv", "which is height");
}

/** One player in twenty plays for 500 s and the rest for 5, so the mean is 29.75. */
static void write_skewed_log(uint64_t seed, int players)
{
    PfRandom random = pf_random_stream(seed, 0, 0);
    g_autoptr(GString) text = g_string_new("player,seconds,x,y,health\n");
    for (int i = 0; i < players; i++) {
        const bool is_rare = pf_random_below(&random, 20) == 0;
        g_string_append_printf(text, "%d,0,0.5,0.5,100\n%d,%d,%d,0.5,%d\n", i, i, is_rare ? 500 : 5,
                               is_rare ? 9 : 1, is_rare ? 0 : 100);
    }
    write_file("p.csv", text->str);
}

Test(logs, intervals_hold_the_truth_when_a_few_players_are_unlike_the_rest)
{
    import("");
    write_skewed_log(0, 3000);
    expect_intervals_cover("model: logs\nruns: 30\nparams: {logs.1: p.csv, level.map: a.txt, "
                           "level.entities: e.csv}\n",
                           100);
    /* Here each interval knows only its own players. */
    int covered = 0;
    for (uint64_t trial = 1; trial <= 30; trial++) {
        write_skewed_log(trial, 100);
        shell_ok("playfarm import p.csv -o r.h5");
        g_autoptr(PfResult) result = pf_result_open("r.h5", NULL);
        double ci95 = 0;
        cr_assert(pf_result_read(result, "time", "_ci95", 0, 1, &ci95, NULL));
        covered += fabs(total("r.h5", "time") - 29.75) <= ci95;
    }
    cr_assert_geq(covered, 28);
}
