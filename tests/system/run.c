/* `run`: the same bytes however the work is done, and nothing lost when it is interrupted. */
#include "tests/support/farm.h"

FarmSuite(run);

/* Takes some seconds, but next to no processor time. */
static void write_slow_job(void)
{
    write_file("job.yaml", "model: toy\nruns: {min: 50, max: 400, ci95: {hit: 0.08}}\n"
                           "params: {pause: 1500}\nsweep: {chance: [0.02, 0.2, 0.5], size: [1, 3], "
                           "mean: [1e-9, 1e15]}\nkeep_runs: true\n"
                           "histograms: {value: {from: 0, to: 1, bins: 4}}\n");
    shell_ok("toyfarm run job.yaml -j 64 -o expected.h5");
}

static void await_commit(void)
{
    await("test -s r.h5.*.journal");
    g_usleep(200000);
}

Test(run, threads_task_sizes_and_workers_give_the_same_bytes)
{
    const char *job = "fights.yaml --runs 21 --seed 5";
    write_file("fights.yaml", "model: combat\nsweep:\n  party: {upgrades: [0, 6]}\n"
                              "  enemies: {budgets: [3, 6], sample: 20}\n");
    shell_ok("playfarm run %s -j1 -o one.h5 && playfarm run %s -j2 --task-runs 2 -o two.h5", job,
             job);
    for (int i = 0; i < 3; i++)
        start("worker.log", "playfarm-worker --connect @address -j1");
    shell_ok("playfarm run %s -j0 --listen 127.0.0.1:0 --address-file address -o tcp.h5", job);
    cr_assert(same_bytes("one.h5", "two.h5") && same_bytes("one.h5", "tcp.h5"));
}

Test(run, a_killed_workers_tasks_go_out_again)
{
    write_slow_job();
    const pid_t farm = start("run.log", "toyfarm run job.yaml -j0 -o r.h5 --listen 127.0.0.1:0 "
                                        "--address-file address");
    const pid_t doomed = start("worker.log", "toyfarm worker --connect @address -j1");
    await("playfarm status --connect @address --json | grep '\"runs_done\": [1-9]'");
    finish(doomed, SIGKILL);
    for (int i = 0; i < 2; i++)
        start("worker.log", "toyfarm worker --connect @address -j4");
    cr_assert_eq(finish(farm, 0), 0);
    cr_assert(same_bytes("r.h5", "expected.h5"));
}

Test(run, resumes_after_an_interrupt_and_after_a_kill)
{
    write_slow_job();
    shell_ok("toyfarm run job.yaml --runs 1 -o r.h5 && cp r.h5 earlier.h5");
    const pid_t killed = start("first.log", "toyfarm run job.yaml -j1 -o r.h5");
    await_commit();
    assert_contains(shell("toyfarm run job.yaml -o r.h5").err, "another playfarm is using");
    cr_assert_eq(finish(killed, SIGKILL), 128 + SIGKILL);

    const pid_t interrupted = start("second.log", "toyfarm run job.yaml -j1 -o r.h5");
    await("grep 'Resuming with' second.log");
    cr_assert_eq(finish(interrupted, SIGINT), 1);
    assert_contains(read_file("second.log"), "The same command resumes");
    cr_assert(same_bytes("r.h5", "earlier.h5"));

    assert_contains(shell("toyfarm run job.yaml -j16 -o r.h5").err, "Resuming with");
    cr_assert(same_bytes("r.h5", "expected.h5"));
    cr_assert_str_eq(shell_ok("ls r.h5*"), "r.h5\n");
}

Test(run, a_changed_input_starts_a_new_journal_and_keeps_the_old)
{
    write_file("data.txt", "1");
    write_file("job.yaml",
               "model: toy\nruns: 4000\nparams: {pause: 1000, spread: 0, file: data.txt}");
    const pid_t first = start("run.log", "toyfarm run job.yaml -j1 -o r.h5");
    await_commit();
    finish(first, SIGTERM);
    write_file("data.txt", "123");
    assert_contains(shell("toyfarm run job.yaml -j32 -o r.h5").err, "has changed");
    cr_assert_eq(*dataset("r.h5", "value"), 3);
    shell_ok("test -s r.h5.*.journal");
}

Test(run, resumes_after_a_full_disk)
{
    write_file("job.yaml", "model: toy\nruns: 4\nsweep: {mean: {from: 1, to: 9000}}\n");
    shell_ok("toyfarm run job.yaml -o expected.h5");
    /* The first limit stops the journal, and the second only the result. */
    const Outcome outcome = shell("ulimit -f 100; toyfarm run job.yaml -o r.h5");
    cr_assert_eq(outcome.status, 1, "%s", outcome.err);
    shell_ok("test ! -e r.h5 && toyfarm run job.yaml -o r.h5");
    cr_assert(same_bytes("r.h5", "expected.h5"));

    write_file("job.yaml", "model: toy\n");
    const Outcome unwritten = shell("ulimit -f 52; toyfarm run job.yaml -o r.h5");
    cr_assert_eq(unwritten.status, 1, "%s", unwritten.err);
    assert_contains(unwritten.err, "r.h5: cannot write: File too large");
    cr_assert(same_bytes("r.h5", "expected.h5"));
    assert_contains(shell("toyfarm run job.yaml -o r.h5").err, "Resuming with 64 runs done");
}

Test(run, a_value_that_is_not_finite_names_its_run)
{
    write_file("job.yaml", "model: toy\nparams: {faulty_run: 17}\nsweep: {fault: [none, nan]}\n");
    const Outcome outcome = shell("toyfarm run job.yaml --seed 3");
    cr_assert_eq(outcome.status, 1);
    assert_contains(outcome.err,
                    "run 17 of the cell fault = nan failed: the measure 'value' is not");
    const char *command = strstr(outcome.err, "playfarm replay");
    assert_contains(shell("toyfarm %s", command + strlen("playfarm ")).err, "is not a number");
}

Test(run, a_crash_names_its_run)
{
    write_file("job.yaml", "model: toy\nparams: {faulty_run: 5, fault: crash}\n");
    const Outcome outcome = shell("ASAN_OPTIONS=detect_leaks=0 toyfarm run job.yaml");
    cr_assert_eq(outcome.status, 1);
    assert_contains(outcome.err, "run 5 of the only cell failed: it crashes its worker");
}
