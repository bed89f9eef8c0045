/* Runs that are taken from the store instead of being played. Only here is there a store. */
#include "tests/support/farm.h"

static void enter(void)
{
    farm_enter();
    g_setenv("PLAYFARM_STORE", "store", TRUE);
    g_unsetenv("PLAYFARM_STORE_SIZE");
    write_file("job.yaml", "model: toy\nruns: 64\nsweep: {mean: [1, 2, 3], size: [1, 2]}\n");
}

TestSuite(reuse, .init = enter, .fini = farm_leave, .timeout = 240);

static long reused_in(const char *json)
{
    assert_contains(json, "\"reused_runs\"");
    return strtol(strchr(strstr(json, "\"reused_runs\""), ':') + 1, NULL, 10);
}

/** Returns how many runs were reused, and insists on the bytes of a job that had no store. */
static long run(const char *arguments)
{
    const long reused = reused_in(shell_ok("toyfarm run %s --json -o reused.h5", arguments));
    shell_ok("PLAYFARM_STORE_SIZE=0 toyfarm run %s -o fresh.h5", arguments);
    cr_assert(same_bytes("reused.h5", "fresh.h5"), "%s", arguments);
    return reused;
}

Test(reuse, takes_the_cells_that_a_wider_or_reordered_sweep_shares)
{
    cr_assert_eq(run("job.yaml"), 0);
    cr_assert_eq(run("job.yaml"), 6 * 64);
    write_file("wider.yaml", "model: toy\nruns: 64\nsweep: {size: [1, 2], mean: [3, 9, 1]}\n");
    cr_assert_eq(run("wider.yaml"), 4 * 64);
    assert_contains(shell("toyfarm run wider.yaml").err, "Reusing 384 earlier runs.");
    cr_assert_eq(run("wider.yaml --fresh"), 0);
}

Test(reuse, takes_nothing_once_anything_that_a_run_depends_on_has_changed)
{
    write_file("data", "one");
    run("job.yaml --set file=data");
    cr_assert_eq(run("job.yaml --set file=data --seed 1"), 0);
    cr_assert_eq(run("job.yaml --set file=data --set chance=0.4"), 0);
    write_file("data", "three");
    cr_assert_eq(run("job.yaml --set file=data"), 0);
    g_setenv("TOY_VERSION", "2", TRUE);
    cr_assert_eq(run("job.yaml --set file=data"), 0);
}

Test(reuse, an_edited_file_keeps_the_cells_that_read_another)
{
    write_file("job.yaml", "model: toy\nruns: 64\nsweep: {file: [a, b, c]}\n");
    shell_ok("echo 1 >a; echo 22 >b; echo 333 >c");
    run("job.yaml");
    write_file("b", "longer");
    cr_assert_eq(run("job.yaml"), 2 * 64);
}

Test(reuse, more_runs_start_from_the_earlier_ones)
{
    run("job.yaml");
    cr_assert_eq(run("job.yaml --runs 128"), 6 * 64);
    cr_assert_eq(run("job.yaml --runs 1000"), 6 * 128);
    cr_assert_eq(run("job.yaml --runs 1000"), 6 * 1000);
    cr_assert_geq(run("job.yaml --runs 100"), 6 * 64);
    run("job.yaml --runs 200");
    run("job.yaml --runs 7");
}

static const char *stopping_job(const char *runs)
{
    write_file("job.yaml", text_of("model: toy\nruns: %s\nkeep_runs: true\n"
                                   "histograms: {value: {from: -1, to: 1, bins: 5}}\n"
                                   "sweep: {chance: [0, 0.1, 0.5]}\n",
                                   runs));
    return "job.yaml";
}

static long total_runs(void)
{
    const double *runs = dataset("fresh.h5", "runs");
    return (long)(runs[0] + runs[1] + runs[2]);
}

Test(reuse, a_tighter_target_goes_on_where_each_cell_stopped)
{
    run(stopping_job("{min: 20, max: 5000, ci95: {hit: 0.1}}"));
    const long loose = total_runs();
    cr_assert_eq(run(stopping_job("{min: 20, max: 5000, ci95: {hit: 0.03}}")), loose);
    cr_assert_gt(total_runs(), 4 * loose);
    cr_assert_eq(run(stopping_job("{min: 20, max: 5000, ci95: {hit: 0.1}}")), loose);
}

Test(reuse, any_rule_for_stopping_may_follow_any_other)
{
    static const int counts[] = {1, 3, 16, 20, 32, 40, 64, 100, 128, 160, 256, 1000, 4096};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    long reused = 0;
    for (int i = 0; i < 80; i++) {
        const int a = counts[g_rand_int_range(random, 0, G_N_ELEMENTS(counts))],
                  b = counts[g_rand_int_range(random, 2, G_N_ELEMENTS(counts))];
        if (i % 8 == 0)
            shell_ok("rm -rf store");
        reused += run(stopping_job(i % 3 == 0 || a >= b || a == 1
                                       ? text_of("%d", a)
                                       : text_of("{min: %d, max: %d, ci95: {hit: 0.%02d}}", a, b,
                                                 g_rand_int_range(random, 3, 20))));
    }
    cr_assert_gt(reused, 0);
}

Test(reuse, check_forecasts_only_what_is_left)
{
    run("job.yaml");
    const char *said = shell_ok("toyfarm check job.yaml --runs 256");
    assert_contains(said, "runs      1,152\nreused    384");
    assert_contains(shell_ok("toyfarm check job.yaml --fresh"), "runs      384\ntime");
}

Test(reuse, a_damaged_store_costs_only_time)
{
    run("job.yaml");
    const char *path = g_strchomp((char *)shell_ok("ls store/*"));
    g_autofree char *bytes = NULL;
    size_t size = 0;
    cr_assert(g_file_get_contents(path, &bytes, &size, NULL));
    for (size_t i = 0; i < 16; i++) {
        shell_ok("rm -f store/*");
        bytes[size * i / 16] ^= 4;
        g_file_set_contents(path, bytes, (gssize)(i % 8 == 7 ? size * i / 16 : size), NULL);
        bytes[size * i / 16] ^= 4;
        cr_assert_lt(run("job.yaml"), 6 * 64);
        cr_assert_eq(run("job.yaml"), 6 * 64);
    }
    shell_ok("rm -r store && touch store");
    cr_assert_eq(run("job.yaml"), 0);
}

Test(reuse, the_store_is_private_and_drops_what_was_used_longest_ago)
{
    run("job.yaml -j1");
    cr_assert_str_eq(shell_ok("stat -c %%a store store/*"), "700\n600\n");
    const long size = strtol(shell_ok("cat store/* | wc -c"), NULL, 10);
    g_setenv("PLAYFARM_STORE_SIZE", text_of("%.3fK", 4.0 * (double)size / 1024), TRUE);
    for (int seed = 1; seed < 9; seed++) {
        run(text_of("job.yaml -j1 --seed %d", seed));
        cr_assert_eq(run("job.yaml"), 6 * 64);
    }
    cr_assert_leq(strtol(shell_ok("cat store/* | wc -c"), NULL, 10), 4 * size);
    cr_assert_eq(run("job.yaml --seed 1"), 0);
}

Test(reuse, commands_share_the_store_while_it_is_being_deleted)
{
    run("job.yaml --runs 256");
    shell_ok("for round in 1 2 3 4 5 6; do for i in 1 2 3; do "
             "toyfarm run job.yaml --runs 256 -q -o $round-$i.h5 & done; "
             "toyfarm run job.yaml -q & sleep 0.0$round; rm -rf store; wait; done; "
             "for round in 1 2 3 4 5 6; do for i in 1 2 3; do "
             "cmp fresh.h5 $round-$i.h5 || exit 1; done; done");
}

Test(reuse, a_service_shares_runs_between_jobs_and_across_a_restart)
{
    const pid_t coordinator = start_coordinator("");
    const pid_t worker = start("worker.log", "toyfarm worker -j1");
    shell_ok("toyfarm submit job.yaml -o first.h5");
    await("ls state/runs | grep -v new-");
    assert_contains(shell("toyfarm submit job.yaml --runs 128 -o more.h5").err, "Reusing 384");
    run("job.yaml --runs 128");
    cr_assert(same_bytes("more.h5", "fresh.h5"));
    cr_assert_null(strstr(shell("toyfarm submit job.yaml --fresh -o first.h5").err, "Reusing"));

    finish(worker, SIGTERM);
    finish(coordinator, SIGTERM);
    start_coordinator("");
    shell_ok("timeout 60 toyfarm submit job.yaml --runs 128 -o again.h5");
    cr_assert(same_bytes("again.h5", "fresh.h5"));
}

static long run_game(const char *options)
{
    return reused_in(shell_ok("playfarm run job.yaml --json %s", options));
}

static void make_build(const char *job)
{
    write_file("job.yaml", job);
    write_file("build/game", "#!/bin/sh\ntest $2 != \"$FAULTY_SEED\" && echo $2 "
                             ">\"${LAST_SEED:-/dev/null}\" && cat \"$1/level\"\n");
    write_file("build/level", "level 1\n");
    write_file("build/simulators.yaml", "simulators:\n  game:\n    each_run: ./game {here} {seed}\n"
                                        "    measures: {level: {match: 'level (\\d+)'}}\n");
    shell_ok("chmod +x build/game");
}

Test(reuse, a_users_simulator_only_as_a_build_or_when_asked)
{
    make_build("model: game\nruns: 4\n");
    for (int i = 0; i < 2; i++) {
        cr_assert_eq(run_game("--config build/simulators.yaml"), 0);
        cr_assert_eq(run_game("--config build/simulators.yaml --reuse"), 4 * i);
        cr_assert_eq(run_game("--build build"), 4 * i);
    }
    write_file("build/level", "level 2\n");
    cr_assert_eq(run_game("--build build"), 0);
}

Test(reuse, a_cell_with_a_failed_run_is_played_again)
{
    make_build("model: game\nruns: 4\nmax_failures: 1\n");
    g_setenv("LAST_SEED", text_of("%s/seed", g_strchomp((char *)shell_ok("pwd"))), TRUE);
    run_game("--config build/simulators.yaml -j1");
    g_setenv("FAULTY_SEED", g_strchomp((char *)read_file("seed")), TRUE);
    run_game("--build build");
    g_unsetenv("FAULTY_SEED");
    cr_assert_eq(run_game("--build build"), 0);
    cr_assert_eq(run_game("--build build"), 4);
}

Test(reuse, a_monster_is_played_again_only_where_it_appears)
{
    shell_ok("playfarm init combat game");
    write_file("job.yaml", "model: combat\nruns: 4\nparams: {rules: game/rules.yaml}\n"
                           "sweep: {enemies: {budgets: [1, 2, 5]}}\n");
    run_game("");
    shell_ok("sed -i s/Ogre,130/Ogre,200/ game/monsters.csv");
    cr_assert_eq(run_game(""), 4 * (1 + 3 + 6));
    shell_ok("echo Troll,90,9,1,0,5, >>game/monsters.csv");
    cr_assert_eq(run_game(""), 4 * (1 + 3 + 7));
}

static void edit_at_random(const char *model, int n_edits)
{
    shell_ok("\"$PLAYFARM_PYTHON\" '%s' %s %d", source_path("tests/system/random_edits.py"), model,
             n_edits);
}

Test(reuse, random_edits_to_a_combat_game_always_give_a_fresh_runs_bytes)
{
    edit_at_random("combat", TRIALS(200));
}

Test(reuse, random_edits_to_levels_always_give_a_fresh_runs_bytes)
{
    edit_at_random("explore", TRIALS(40));
    edit_at_random("arena", TRIALS(40));
}
