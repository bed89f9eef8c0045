/* What each command makes of a result in which runs failed. */
#include "tests/support/farm.h"

#include <jansson.h>
#include <math.h>

FarmSuite(failure_marks);

/* Caves crash one time in four, and the void always does. */
static void play(const char *entry, const char *options)
{
    write_file("game.sh", "printf 'save\\0' >save.bin\n"
                          "case $1$(($3 % 4)) in cave0) echo \"no floor at $3\" >&2; exit 3;; "
                          "void*) kill -ABRT $$;; esac; echo \"score $(($3 % 7)) time $3\"");
    write_file("simulators.yaml",
               text_of("simulators:\n  game:\n    each_run: sh game.sh {map} {hp} {seed}\n"
                       "    keep: [save.bin]\n    parameters: {map: {type: text}, hp: {}}\n    %s\n"
                       "    measures:\n      score: {match: 'score (\\d+)', min: 0, max: 6}\n"
                       "      time: {match: 'time (\\d+)'}\n",
                       entry));
    write_file("job.yaml", "model: game\nruns: 20\nmax_failures: 50%\n"
                           "sweep: {map: [field, cave, void], hp: [1, 2]}\n");
    shell_ok("playfarm run job.yaml --config simulators.yaml %s", options);
}

static double figure(const json_t *failed, const char *key, size_t map)
{
    return json_number_value(json_array_get(json_object_get(failed, key), map));
}

Test(failure_marks, show_and_plots_give_the_range_of_the_mean)
{
    play("", "");
    const double failed = dataset("job.h5", "failed_runs")[2], mean = dataset("job.h5", "score")[2];
    cr_assert(failed > 0);
    json_auto_t *shown =
        json_loads(shell_ok("playfarm show job.h5 --json --x map --where hp=1"), 0, NULL);
    const json_t *ranges = json_object_get(json_object_get(shown, "matrix"), "failed");
    cr_assert(figure(ranges, "share", 0) == 0 && figure(ranges, "share", 2) == 1);
    cr_assert_float_eq(figure(ranges, "low", 1), mean * (20 - failed) / 20, 1e-9);
    cr_assert_float_eq(figure(ranges, "high", 1), (mean * (20 - failed) + 6 * failed) / 20, 1e-9);
    cr_assert(figure(ranges, "low", 2) == 0 && figure(ranges, "high", 2) == 6);

    cr_assert_str_eq(shell_ok("playfarm show job.h5 | grep '^  ' | grep -o '![0-9-]' | wc -l"),
                     "4\n");
    assert_contains(shell_ok("playfarm show job.h5 | xargs -d '\\n'"), "; 0.0 to 6.0 at ");
    assert_contains(shell_ok("playfarm show job.h5 --measure time | xargs -d '\\n'"),
                    "could be anything");
    shell_ok("! playfarm show job.h5 --where map=field | grep -i fail");
    assert_contains(shell_ok("playfarm export job.h5"), "map,hp,runs,failed_runs,score,");
    for (const char *const *kind = (const char *[]){"heatmap", "curves", "bars", NULL}; *kind;
         kind++)
        shell_ok("playfarm plot job.h5 --kind %s -o plot.svg && grep -q 'rgb(75%%, *12%%, *6%%)' "
                 "plot.svg",
                 *kind);
    shell_ok("playfarm plot job.h5 --measure failed_runs -o counts.png");
    assert_contains(shell("playfarm diff job.h5 job.h5 --fail-over score=1 --where map=cave").err,
                    "could not check everything: the simulator failed in ");
    shell_ok("playfarm diff job.h5 job.h5 --fail-over score=1 --where map=field");
    shell_ok("playfarm check job.yaml --config simulators.yaml --sweep map=cave,void");
}

Test(failure_marks, findings_group_them_and_their_commands_replay)
{
    play("", "");
    const Outcome outcome = shell("playfarm findings job.h5 --fail-on high | xargs -d '\\n'");
    assert_contains(outcome.err, "2 findings of severity high");
    assert_contains(outcome.out,
                    "In 16 runs the simulator crashed (Aborted). It happens only with map = void.");
    assert_contains(outcome.out, "ended with status 3, and its last words were \"no floor at ");
    assert_contains(outcome.out, "It happens only with map = cave. ");
    cr_assert_null(strstr(outcome.out, "with hp"));
    const char *replay = g_strchomp(
        (char *)shell_ok("playfarm findings job.h5 | grep -o 'playfarm replay.*cave.*'"));
    assert_contains(shell_ok("%s", replay), "--- errors\nno floor at ");
    assert_contains(shell("%s --config simulators.yaml", replay).err, "no floor at ");
    shell_ok("%s --files kept && printf 'save\\0' | cmp - kept/save.bin", replay);
    assert_refused(text_of("%s --files kept", replay), "not an empty folder");
    play("", "--sweep map=field -o sound.h5");
    assert_contains(shell_ok("playfarm findings sound.h5 --fail-on low"), "No findings.");
}

Test(failure_marks, a_game_that_does_not_repeat_is_replayed_from_what_was_kept)
{
    play("repeatable: false", "--sweep map=field --sweep hp=1");
    const int best = (int)dataset("job.h5", "time_max_run")[0];
    assert_contains(shell_ok("playfarm replay job.h5 --config simulators.yaml --run %d", best),
                    text_of(" time %.0f\n", dataset("job.h5", "time_max")[0]));
    assert_refused("playfarm replay job.h5 --run 20", "Of this cell, it keeps --run ");
}

Test(failure_marks, a_merge_keeps_them_and_refuses_another_program)
{
    play("version: '1'", "");
    play("version: '1'", "--sweep map=field -o a.h5");
    play("version: '1'", "--sweep map=cave,void --max-failures 99 -o b.h5");
    shell_ok("playfarm merge a.h5 b.h5 -o both.h5");
    cr_assert_arr_eq(dataset("both.h5", "failed_runs"), dataset("job.h5", "failed_runs"),
                     6 * sizeof(double));
    cr_assert_str_eq(shell_ok("playfarm findings both.h5 | sed s/both.h5/job.h5/"),
                     shell_ok("playfarm findings job.h5"));
    shell_ok("echo >>game.sh && playfarm run job.yaml --config simulators.yaml --sweep map=cave -o "
             "c.h5");
    assert_refused("playfarm merge a.h5 c.h5 -o mixed.h5", "it has program ");
    assert_contains(shell("playfarm replay a.h5 --cell hp=1 --config simulators.yaml").err,
                    "has changed since a.h5");
}
