/* The coordinator, its clients and its workers as separate processes. */
#include "tests/support/farm.h"

#include <math.h>

FarmSuite(service);

static void write_jobs(void)
{
    write_file("quick.yaml", "model: toy\nruns: 100\nsweep: {mean: [1, 2, 3]}\n");
    write_file("slow.yaml",
               "model: toy\nruns: {min: 50, max: 400, ci95: {hit: 0.08}}\n"
               "params: {pause: 4000}\nsweep: {chance: [0.02, 0.2, 0.5], size: [1, 3]}");
    write_file("endless.yaml", "model: toy\nruns: 10\nparams: {pause: 1000}\n"
                               "sweep: {mean: {from: 1, to: 100000}}\n");
}

static void await_progress(const char *id)
{
    await("playfarm status %s --json | grep '\"cells_done\": [1-9]'", id);
}

Test(service, a_job_goes_from_submit_to_remove)
{
    write_jobs();
    shell_ok("head -c 2500000 /dev/urandom >big.bin");
    start_coordinator("");
    const char *id = submit("quick.yaml --set file=big.bin");
    assert_contains(shell_ok("playfarm status"), "waiting for a worker with toy version 1");
    assert_contains(shell("playfarm fetch %s -o r.h5", id).err, "is only 0% done");
    assert_contains(shell("playfarm remove %s", id).err, "cancel it first");

    start("worker.log", "toyfarm worker -j2 --name bee");
    shell_ok("playfarm wait %s && playfarm fetch %s -o r.h5", id, id);
    shell_ok("toyfarm run quick.yaml --set file=big.bin -o expected.h5");
    cr_assert(same_bytes("r.h5", "expected.h5"));
    cr_assert_eq(job_figure(id, "runs_done"), 300);
    assert_contains(shell_ok("playfarm status --json"), "\"name\": \"bee\"");

    shell_ok("playfarm remove %s && test ! -e state/%s.journal", id, id);
    assert_refused(text_of("playfarm status %s", id), "there is no job");
}

Test(service, submitting_again_makes_one_job)
{
    write_jobs();
    start_coordinator("");
    cr_assert_str_eq(submit("quick.yaml --id abc"), submit("quick.yaml --id abc"));
    cr_assert_str_eq(shell_ok("playfarm status | grep -c quick.yaml"), "1\n");
    assert_refused("toyfarm submit quick.yaml --id abc --seed 1", "another job has the id");
    shell_ok(
        "echo 1 >a.txt && toyfarm submit quick.yaml --id def --set file=a.txt && echo 2 >a.txt");
    assert_refused("toyfarm submit quick.yaml --id def --set file=a.txt", "another job has the id");
}

Test(service, jobs_record_where_they_came_from_through_a_restart)
{
    write_jobs();
    const pid_t first = start_coordinator("");
    start("worker.log", "toyfarm worker -j1");
    const char *id = submit("quick.yaml --label 'Ogre nerf' --set pause=100 --wait");
    submit("quick.yaml --label other --wait");
    shell_ok("playfarm priority %s -3", id);
    finish(first, SIGKILL);
    start_coordinator("");
    const char *listed = shell_ok("playfarm status --label ogre --model toy --version 1 --days 1 "
                                  "--override pause=100 --state done --owner $(id -un)");
    assert_contains(listed, text_of("\"Ogre nerf\", by %s, 20", g_get_user_name()));
    cr_assert_null(strstr(listed, "other"));
    assert_contains(shell_ok("playfarm status --owner nobody-at-all"), "No jobs.");
    cr_assert(job_figure(id, "priority") == -3 &&
              job_figure(id, "cpu_hours") >= 300 * 100e-6 / 3600);
}

Test(service, small_tasks_share_messages_and_survive_a_killed_worker)
{
    write_file("small.yaml",
               "model: toy\nruns: 1\nparams: {pause: 100}\nsweep: {mean: {from: 1, to: 10000}}");
    start_coordinator("--task-runs 1");
    const pid_t first = start("worker.log", "toyfarm worker -j1");
    const char *id = submit("small.yaml");
    await("playfarm status --json | grep -E '\"tasks\": [0-9]{2}'");
    finish(first, SIGKILL);
    start("worker.log", "toyfarm worker -j4");
    shell_ok("playfarm wait %s -o sent.h5 && toyfarm run small.yaml && cmp sent.h5 small.h5", id);
}

Test(service, a_cancelled_job_resumes)
{
    write_jobs();
    start_coordinator("");
    start("worker.log", "toyfarm worker -j8");
    const char *id = submit("slow.yaml");
    await("playfarm status %s --json | grep '\"runs_done\": [1-9]'", id);
    shell_ok("playfarm cancel %s && playfarm resume %s && playfarm wait %s -o r.h5", id, id, id);
    shell_ok("toyfarm run slow.yaml -j64 -o expected.h5");
    cr_assert(same_bytes("r.h5", "expected.h5"));
}

Test(service, jobs_expire_by_age_or_size_and_must_fit_the_disk)
{
    write_jobs();
    const pid_t first = start_coordinator("--keep-size 60k");
    start("worker.log", "toyfarm worker -j1");
    const char *ids[] = {submit("quick.yaml --wait"), submit("quick.yaml --wait"),
                         submit("quick.yaml --wait")};
    await("test $(ls state/*.journal | wc -l) = 2");
    shell_ok("test ! -e state/%s.journal", ids[0]);
    const Outcome huge =
        shell("toyfarm submit quick.yaml --sweep mean=1:1000000 --sweep spread=1:1000000");
    assert_contains(huge.err, "the coordinator's disk has");
    cr_assert_str_eq(shell_ok("playfarm status | grep -c quick.yaml"), "2\n");
    finish(first, SIGTERM);
    start_coordinator("--keep-days 0.00001");
    await("playfarm status | grep 'No jobs'");
}

Test(service, a_job_of_an_earlier_model_version_keeps_its_work)
{
    write_jobs();
    const pid_t first = start_coordinator("");
    start("worker.log", "toyfarm worker -j2");
    const char *done = submit("quick.yaml -o before.h5"), *begun = submit("endless.yaml");
    await_progress(begun);
    finish(first, SIGTERM);
    g_setenv("TOY_VERSION", "2", TRUE);
    start_coordinator("");
    assert_contains(shell("playfarm wait %s", begun).err, "begun with version 1 of 'toy'");
    shell_ok("playfarm fetch %s --partial -o part.h5 && playfarm fetch %s -o after.h5", begun,
             done);
    cr_assert(same_bytes("before.h5", "after.h5") && job_figure(begun, "runs_done") > 0);
}

Test(service, a_run_that_will_not_stop_does_not_keep_its_worker)
{
    write_jobs();
    start_coordinator("");
    start("worker.log", "toyfarm worker -j1");
    const char *id = submit("quick.yaml --set pause=1e7");
    await("playfarm status --json | grep '\"tasks\": [1-9]'");
    shell_ok("sleep 0.2 && playfarm cancel %s && toyfarm submit quick.yaml --wait", id);
    assert_contains(read_file("worker.log"), "would not stop");
}

Test(service, a_short_job_passes_a_long_one_which_can_be_fetched_in_part)
{
    write_jobs();
    start_coordinator("");
    start("worker.log", "toyfarm worker -j2");
    const char *id = submit("endless.yaml");
    await_progress(id);
    submit("quick.yaml --wait -o quick.h5");
    shell_ok("playfarm cancel %s && playfarm fetch %s --partial -o part.h5", id, id);
    cr_assert_eq(shell("playfarm wait %s", id).status, 1);

    const double *runs = dataset("part.h5", "runs"), *values = dataset("part.h5", "value");
    double total = 0;
    for (int cell = 0; cell < 100000; cell++) {
        total += runs[cell];
        if (runs[cell] > 0 ? !(fabs(values[cell] - cell - 1) <= 0.5) : !isnan(values[cell]))
            cr_assert_fail("cell %d is %g", cell, values[cell]);
    }
    cr_assert_eq(total, job_figure(id, "runs_done"));
    assert_contains(shell_ok("h5dump -a complete part.h5"), "(0): 0");
}

Test(service, survives_a_killed_coordinator_that_returns_on_another_port)
{
    write_jobs();
    start("worker.log", "toyfarm worker --connect @address -j1");
    const pid_t first = start_coordinator("");
    const char *id = submit("slow.yaml");
    const pid_t waiter = start("wait.log", "playfarm wait %s -o r.h5 --patience 60", id);
    await_progress(id);
    const Outcome second = shell("toyfarm coordinator --listen 127.0.0.1:0 --state state");
    cr_assert_eq(second.status, 1);
    assert_contains(second.err, "another playfarm is using this state folder");
    g_usleep(700000);
    finish(first, SIGKILL);

    start_coordinator("");
    cr_assert_gt(job_figure(id, "runs_done"), 0);
    await("test $(grep -c joined worker.log) -ge 2");
    start("other.log", "toyfarm worker -j16");
    cr_assert_eq(finish(waiter, 0), 0);
    shell_ok("toyfarm run slow.yaml -j64 -o expected.h5");
    cr_assert(same_bytes("r.h5", "expected.h5"));
}

Test(service, workers_leave_on_sigterm_and_when_idle)
{
    write_jobs();
    start_coordinator("");
    shell_ok("toyfarm worker --idle-exit 0.3");
    const pid_t worker = start("worker.log", "toyfarm worker -j2 --name bee");
    await_progress(submit("endless.yaml"));
    cr_assert_eq(finish(worker, SIGTERM), 0);
    await("grep 'worker bee left' coordinator.log");
}

Test(service, another_model_version_is_turned_away_on_both_sides)
{
    write_jobs();
    start_coordinator("");
    const Outcome worker = shell("TOY_VERSION=2 toyfarm worker");
    cr_assert_eq(worker.status, 1);
    assert_contains(worker.err, "version 2 of the model 'toy'");
    assert_contains(read_file("coordinator.log"), "version 2 of the model 'toy'");
    assert_contains(shell("TOY_VERSION=2 toyfarm submit quick.yaml").err, "the job has version 2");
}

Test(service, a_run_that_keeps_crashing_fails_its_job_alone)
{
    write_jobs();
    start_coordinator("");
    start("worker.log", "toyfarm worker -j1");
    const Outcome failed = shell("toyfarm submit quick.yaml --sweep mean=1 --set faulty_run=7 "
                                 "--sweep fault=none,crash --wait");
    cr_assert_eq(failed.status, 1);
    assert_contains(failed.err, "run 7 of the cell mean = 1, fault = crash failed: it crashes");
    assert_contains(failed.err, "replay partial.h5 --cell 'mean=#0' --cell 'fault=#1' --run 7");
    submit("quick.yaml --wait");
}

Test(service, a_run_that_keeps_getting_workers_killed_fails_its_job)
{
    write_file("job.yaml", "model: toy\nruns: 1\nparams: {fault: kill}\n");
    start_coordinator("");
    const char *id = submit("job.yaml");
    await("toyfarm worker -j1 --idle-exit 2; playfarm status %s | grep failed", id);
    assert_contains(shell("playfarm wait %s", id).err,
                    "run 0 of the only cell failed: every worker");
}

Test(service, a_spot_check_names_the_faulty_machine)
{
    write_jobs();
    start_coordinator("--spot-check 1");
    start("worker.log", "toyfarm worker -j4 --name good-1");
    start("worker.log", "toyfarm worker -j4 --name good-2");
    await("test $(grep -c joined coordinator.log) -eq 2");
    submit("quick.yaml --set pause=500 --wait");

    const pid_t faulty = start("faulty.log", "env TOY_BIAS=1 toyfarm worker -j4 --name bad");
    await("grep 'worker bad joined' coordinator.log");
    const Outcome outcome = shell("toyfarm submit endless.yaml --wait");
    cr_assert_eq(outcome.status, 1);
    assert_contains(outcome.err, "worker bad gives other answers than two that agree");
    cr_assert_eq(finish(faulty, 0), 1);
}

Test(service, serves_metrics_and_health)
{
    write_jobs();
    start_coordinator("--metrics 127.0.0.1:0");
    start("worker.log", "toyfarm worker -j1");
    submit("quick.yaml --wait");
    const char *get = "$PLAYFARM_PYTHON -c 'import http.client, sys; "
                      "c = http.client.HTTPConnection(\"127.0.0.1\", int(sys.argv[1])); "
                      "c.request(\"GET\", sys.argv[2]); print(c.getresponse().read().decode())' "
                      "$(sed -n 's/.*metrics on port //p' coordinator.log)";
    assert_contains(shell_ok("%s /metrics", get), "\nplayfarm_runs_total 300\n");
    assert_contains(shell_ok("%s /health", get), "ok");
}
