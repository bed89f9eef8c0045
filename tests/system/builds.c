/* Builds on their way from a client to workers, and who may send and take them. */
#include "tests/support/farm.h"

#include "common/job/manifest.h"

#include <sys/stat.h>

#define WORKER "playfarm-worker -j1 --key worker.key "

FarmSuite(builds);

/* The game leaves a mark outside its build, so that a test can tell whether it ever started. */
static void make_build(const char *folder, int level)
{
    write_file(
        text_of("%s/bin/game", folder),
        "#!/bin/sh\ntouch \"$MARK\"; cd \"$1\" && test -d empty && cmp data/big data/twin &&\n"
        "echo \"level $(cat current) mode $(stat -c %a data/level)\"\n");
    write_file(text_of("%s/data/level", folder), text_of("%d", level));
    write_file(text_of("%s/simulators.yaml", folder),
               "simulators:\n  game:\n    each_run: bin/game {here} {seed}\n    measures:\n"
               "      level: {match: 'level (\\d+)'}\n      mode: {match: 'mode (\\d+)'}\n");
    shell_ok("test -e big || head -c 3000000 /dev/urandom >big; cd %s && cp ../big data && "
             "cp ../big data/twin && chmod 755 bin/game && chmod 640 data/level && mkdir empty && "
             "touch data/nothing && ln -s data/level current",
             folder);
}

static void start_farm(void)
{
    write_file("job.yaml", "model: game\nruns: 2\n");
    shell_ok("playfarm keygen coordinator worker client builder");
    start_coordinator("--key coordinator.key --allow-workers worker.pub --allow-clients client.pub "
                      "--allow-builds builder.pub");
    g_setenv("PLAYFARM_COORDINATOR_KEY", "coordinator.pub", TRUE);
    g_setenv("PLAYFARM_KEY", "builder.key", TRUE);
    g_setenv("MARK", text_of("%s/started", g_strchomp((char *)shell_ok("pwd"))), TRUE);
    make_build("monday", 1);
}

Test(builds, travel_whole_and_then_only_in_what_changed)
{
    start_farm();
    make_build("tuesday", 2);
    start("worker.log", WORKER "--accept-builds --cache cache");
    assert_contains(shell("playfarm submit job.yaml --build monday -o 1.h5").err, "Sent 3.0 MB");
    shell_ok("playfarm submit job.yaml --build monday --id a1 --runs 100000");
    /* The worker must take this file from the build that it has. */
    shell_ok("head -c 3000000 /dev/zero >state/builds/$(sha256sum <big | cut -c -64)");
    assert_contains(shell("timeout 60 playfarm submit job.yaml --build tuesday -o 2.h5").err,
                    " kB of build");
    cr_assert(dataset("1.h5", "level")[0] == 1 && dataset("2.h5", "level")[0] == 2);
    cr_assert_eq(dataset("2.h5", "mode")[0], 640);
    shell_ok(
        "playfarm status a1 | grep running && playfarm run job.yaml --build tuesday -o here.h5");
    cr_assert(same_bytes("2.h5", "here.h5"));
}

Test(builds, go_with_a_question_too)
{
    start_farm();
    start("worker.log", WORKER "--accept-builds --cache cache");
    shell_ok("echo '    parameters: {x: {default: 0}}' >>monday/simulators.yaml && "
             "sed -i 's/{seed}/& {x}/' monday/simulators.yaml");
    const char *ask = "playfarm sensitivity job.yaml --build monday --set x=1 --vary x "
                      "--measure level --runs 4 --json";
    cr_assert_str_eq(shell_ok("timeout 60 %s --connect @address", ask),
                     shell_ok("env -u PLAYFARM_CONNECT %s", ask));
}

Test(builds, need_both_the_workers_flag_and_a_listed_key)
{
    start_farm();
    start("worker.log", WORKER "--cache cache");
    await("grep joined coordinator.log");
    const Outcome unlisted = shell("playfarm submit job.yaml --build monday --key client.key");
    cr_assert_eq(unlisted.status, 1);
    assert_contains(unlisted.err, "--allow-builds");
    shell_ok("test ! -e state/builds && playfarm submit job.yaml --build monday --id abc");
    assert_contains(shell_ok("sleep 0.5; playfarm status abc"),
                    "waiting for a worker with --accept-builds");
    shell_ok("test ! -e started && test ! -e cache");
    start("worker.log", WORKER "--accept-builds --cache cache");
    shell_ok("playfarm wait abc && test -e started");
}

Test(builds, are_refused_without_keys)
{
    write_file("job.yaml", "model: game\n");
    make_build("monday", 1);
    start_coordinator("");
    assert_contains(shell("playfarm submit job.yaml --build monday").err, "--allow-builds");
    assert_refused("playfarm worker --accept-builds --insecure", "give keys");
}

Test(builds, the_cache_drops_what_was_used_longest_ago)
{
    start_farm();
    make_build("tuesday", 2);
    make_build("wednesday", 3);
    start("worker.log", WORKER "--accept-builds --cache cache --cache-size 14M");
    shell_ok("mkdir -p cache/mine && for day in monday tuesday monday wednesday; do "
             "playfarm submit job.yaml --build $day --wait || exit; done; test -d cache/mine");
    cr_assert_str_eq(shell_ok("grep -h . cache/*/files/current | sort | xargs"), "1 3\n");
}

static bool is_sound(const char *path, uint32_t mode, const char *target)
{
    PfBuildEntry entries[] = {{.path = "a", .mode = S_IFDIR | 0755},
                              {.path = "a/up", .mode = S_IFLNK, .target = ".."},
                              {.path = (char *)path, .mode = mode, .target = (char *)target}};
    PfManifest manifest = PF_MANIFEST__INIT;
    manifest.entries = (PfBuildEntry *[]){entries, entries + 1, entries + 2};
    manifest.n_entries = G_N_ELEMENTS(entries);
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
        entries[i].base = (ProtobufCMessage)PROTOBUF_C_MESSAGE_INIT(&pf_build_entry__descriptor);
    return pf_manifest_check(&manifest, NULL);
}

Test(builds, no_path_or_link_leads_out)
{
    cr_assert(is_sound("a/b", S_IFDIR, "") && is_sound("a/b", S_IFLNK, "../a/up/a"));
    const char *const paths[] = {"../b", "/b", "a/../../b", "a/up/b", "a/up", "c/b", "", "a/"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        cr_expect_not(is_sound(paths[i], S_IFDIR, ""), "%s", paths[i]);
    const char *const targets[] = {"/etc", "../..", "up/..", "up/../b", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        cr_expect_not(is_sound("a/b", S_IFLNK, targets[i]), "%s", targets[i]);
    cr_expect_not(is_sound("a/b", S_IFDIR | S_ISGID, "") || is_sound("a/b", S_IFIFO, ""));

    write_file("job.yaml", "model: game\n");
    make_build("monday", 1);
    assert_refused("ln -s ../big monday/out && playfarm run job.yaml --build monday",
                   "'out' may lead out");
}
