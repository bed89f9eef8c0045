/* Disks, networks and limits as clusters have them, and a Slurm that is busy. */
#include "tests/support/farm.h"

#define TROUBLED "env LD_PRELOAD=$PWD/troubles.so ASAN_OPTIONS=verify_asan_link_order=0 "

static void enter(void)
{
    farm_enter();
    shell_ok("cc -x c -shared -fPIC '%s' -o troubles.so", source_path("tests/support/troubles.h"));
    write_file("job.yaml", "model: toy\nruns: 20\n");
    g_setenv("PLAYFARM_CONNECT", "@address", TRUE);
}

TestSuite(cluster_life, .init = enter, .fini = farm_leave, .timeout = 240);

static void start_troubled_coordinator(const char *environment, const char *options)
{
    start("coordinator.log",
          TROUBLED "%s toyfarm coordinator --state state --address-file address %s", environment,
          options);
    await("test -s address");
}

Test(cluster_life, a_slow_disk_loses_no_worker)
{
    start_troubled_coordinator("", "--listen 127.0.0.1:0");
    const char *id = submit("job.yaml --runs 700 --set pause=10000");
    shell_ok("touch slow-disk");
    start("worker.log", "toyfarm worker -j1");
    await("test $(playfarm status %s --json | sed 's/.*\"runs_done\": \\([0-9]*\\).*/\\1/') = 700",
          id);
    shell_ok("rm slow-disk && playfarm wait %s && test $(grep -c joined coordinator.log) = 1", id);
}

Test(cluster_life, needs_no_file_locks)
{
    shell_ok(TROUBLED "NO_LOCKS=1 sh -c 'toyfarm run job.yaml && playfarm show job.h5'");
    start_troubled_coordinator("NO_LOCKS=1", "--listen 127.0.0.1:0");
    start("worker.log", "toyfarm worker -j1");
    shell_ok("toyfarm submit job.yaml -o sent.h5 && cmp job.h5 sent.h5");
    cr_assert_neq(shell("timeout 60 " TROUBLED
                        "NO_LOCKS=1 toyfarm coordinator --state state --listen 127.0.0.1:0")
                      .status,
                  124);
}

Test(cluster_life, works_deep_in_a_tree)
{
    shell_ok(
        "deep=$(seq -s / -f %%0100g 8); mkdir -p $deep && toyfarm run job.yaml -o $deep/job.h5");
}

Test(cluster_life, reaches_a_name_that_has_only_ipv6)
{
    if (shell("grep -q ' lo$' /proc/net/if_inet6").status != 0)
        cr_skip_test("this machine has no IPv6");
    start_troubled_coordinator("", "--listen 'tcp://[::1]:*' --metrics v6only:0");
    shell_ok(TROUBLED "playfarm status --connect tcp://v6only:$(sed 's/.*://' address) --insecure");
}

Test(cluster_life, a_worker_keeps_to_its_quota)
{
    write_file("nested/sys/fs/cgroup/slice/cpu.max", "100000 100000\n");
    write_file("nested/sys/fs/cgroup/slice/unit/cpu.max", "max 100000\n");
    write_file("nested/proc/self/cgroup", "0::/slice/unit\n");
    write_file("first/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
    write_file("first/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    write_file("first/proc/self/cgroup", "1:cpu,cpuacct:/\n");
    start_coordinator("");
    shell_ok(
        "for kind in nested first; do " TROUBLED
        "CGROUPS=$kind toyfarm worker --idle-exit 0.5 2>&1 | grep 'with 1 thread' || exit; done");
}

Test(cluster_life, the_limit_on_descriptors_is_named)
{
    start("coordinator.log", "sh -c 'ulimit -n 40; exec toyfarm coordinator --listen 127.0.0.1:0 "
                             "--state state --address-file address'");
    await("test -s address");
    for (int i = 0; i < 30; i++)
        start("worker.log", "toyfarm worker -j1");
    await("grep 'open files' coordinator.log");
}

Test(cluster_life, a_worker_without_a_cache_fails_no_job)
{
    write_file("simulators.yaml",
               "simulators:\n  game:\n    each_run: cat {level}\n"
               "    parameters: {level: {type: path}}\n    measures: {x: {found: a}}\n");
    write_file("job.yaml", "model: game\nruns: 2\nparams: {level: simulators.yaml}\n");
    start_coordinator("");
    start("worker.log", "playfarm-worker -j1 --config simulators.yaml --cache job.yaml/cache");
    shell_ok("playfarm submit job.yaml --id 1");
    await("playfarm status 1 | grep job.yaml/cache");
    start("worker.log", "playfarm-worker -j1 --config simulators.yaml --cache cache");
    shell_ok("playfarm wait 1");
}

/* Every other call times out, an sbatch after it has queued its array. That runs one worker here.
 */
static void mock_slurm(void)
{
    write_file("bin/busy", "#!/bin/sh\necho >>calls.$1; test $(($(wc -l <calls.$1) % 2)) = 1\n");
    write_file("bin/squeue", "#!/bin/sh\nbusy squeue && exit 1; test ! -s queue || echo 1 100\n");
    write_file("bin/scancel", "#!/bin/sh\nbusy scancel && exit 1; kill $(cat queue); rm queue\n");
    write_file("bin/sbatch", "#!/bin/bash\n[[ $* == *--test-only* ]] && exit\ngrep -o -- '--array "
                             "[^ ]*' <<<$* >>arrays\n"
                             "SLURM_CPUS_ON_NODE=1 SLURMD_NODENAME=node SLURM_ARRAY_TASK_ID=1 "
                             "\"${@: -3}\" >>worker.log 2>&1 &\n"
                             "echo $! >queue; exit 1\n");
    shell_ok("chmod +x bin/*");
    g_setenv("PATH", text_of("%s/bin:%s", g_strchomp((char *)shell_ok("pwd")), g_getenv("PATH")),
             TRUE);
}

Test(cluster_life, slurm_takes_a_build_through_timeouts_and_resumes_it)
{
    mock_slurm();
    write_file("nightly/simulators.yaml", "simulators:\n  game:\n    each_run: expr {seed} % 4\n"
                                          "    measures: {x: {match: '(\\d+)'}}\n");
    write_file("job.yaml", "model: game\nruns: 20\n");
    const char *options = "--workers 8%2 --listen 'tcp://127.0.0.1:*' --advertise 127.0.0.1";
    assert_contains(shell("playfarm-slurm job.yaml --build nightly --cache cache %s", options).err,
                    "ended with status 1");
    shell_ok("playfarm-slurm job.h5 --resume --max-failures 50%% %s && test ! -e queue", options);
    cr_assert_str_eq(read_file("arrays"), "--array 1-8%2\n--array 1-8%2\n");
    shell_ok("playfarm run job.yaml --build nightly --max-failures 50%% -o here.h5 && cmp job.h5 "
             "here.h5");
}
