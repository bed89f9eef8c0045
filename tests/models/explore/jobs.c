/* Explore jobs through the real program. */
#include "tests/support/sandbox.h"

#include "tests/support/coverage.h"

#include <string.h>

SandboxSuite(explore_jobs);

Test(explore_jobs, the_same_bytes_on_any_number_of_threads)
{
    shell_ok("playfarm init explore .");
    for (int threads = 1; threads <= 3; threads += 2)
        shell_ok("playfarm run job.yaml --runs 24 --sweep behaviour=standard,pathos,pathos-plus "
                 "--set time_limit=40 -j %d -o %d.h5",
                 threads, threads);
    cr_expect(same_bytes("1.h5", "3.h5"));
    assert_contains(shell_ok("playfarm replay 1.h5 --cell profile=novice --cell behaviour=pathos"),
                    "heads for");
}

Test(explore_jobs, the_examples_run)
{
    for (const char *const *name = (const char *[]){"keep", "cove", "vault", NULL}; *name; name++)
        shell_ok("playfarm run '%s/%s.yaml' --runs 2 -o %s.h5", source_path("examples/explore"),
                 *name, *name);
}

static void write_job(const char *axis)
{
    write_file("level.txt", "#####\n#...#\n#####\n");
    write_file("job.yaml", text_of("model: explore\nruns: 1\nparams:\n  time_limit: 1\n"
                                   "  level: {map: level.txt, start: {x: 1, y: 1}}\n"
                                   "sweep:\n  who: %s\n",
                                   axis));
}

Test(explore_jobs, a_pathos_batch_file_is_a_table)
{
    write_file("agents.csv", "Experience,Curiosity,Achievement,Completion,Aggression,Adrenaline,"
                             "Caution,Efficiency\r\n1,1,1,1,1,1,1,1\r\n0,0,0,0,0,0,7.5E-01,0\r\n");
    write_job("{table: agents.csv}");
    assert_contains(shell_ok("playfarm replay job.yaml --cell 'who=#1'"), "drawn_caution = 0.75\n");
}

Test(explore_jobs, any_case_may_give_a_range)
{
    write_job("{cases: {a: {caution: 0.25}, b: {caution: [0.51, 0.59]}, c: {speed: 1}}}");
    assert_contains(shell_ok("playfarm replay job.yaml --cell who=a"), "drawn_caution = 0.25\n");
    assert_contains(shell_ok("playfarm replay job.yaml --cell who=b"), "drawn_caution = 0.5");
    shell_ok("playfarm run job.yaml -o result.h5");
}

Test(explore_jobs, a_level_name_that_picks_nothing_is_warned_of)
{
    write_job("{cases: {a: {speed: 1}}}");
    cr_assert_null(strstr(shell("playfarm check job.yaml").err, "level.name"));
    assert_contains(shell("playfarm check job.yaml --set level.name=Cave").err,
                    "level.txt: level.name is ignored");
}

Test(explore_jobs, scaling_what_is_not_set_is_refused)
{
    write_job("{scale: types.*.damage, by: [1, 2]}");
    assert_refused("playfarm run job.yaml -o result.h5", "with 'types.*.damage.*'");
}

Test(explore_jobs, intervals_hold_the_truth_where_harm_and_finishing_are_rare)
{
    write_file("l.txt", "S.......#...\n..#.E...D.$G\n..#...^.#...\nk.#.h...#..B\n");
    expect_intervals_cover(
        "model: explore\nruns: 16\nparams:\n"
        "  level.map: l.txt\n"
        "  level.legend: {S: start, G: goal, E: enemy_high, B: boss, D: door, k: key, h: health, "
        "'^': hazard, $: collectible}\n"
        "  resources.key.start: 0\n"
        "  types: {key: {like: collectible, gives.key: 1}, door.costs.key: 1, hazard.poison: 20}\n"
        "sweep: {profile: [random, novice], time_limit: [9, 40]}\n",
        100);
}
