/* Who may connect, and what each key may do. */
#include "tests/support/farm.h"

#define AS(name) "--key " name ".key --coordinator-key coordinator.pub"

FarmSuite(keys);

static void start_secured(void)
{
    write_file("job.yaml", "model: toy\n");
    shell_ok("playfarm keygen && playfarm keygen stranger && cp worker.pub workers.txt");
    start_coordinator(
        "--key coordinator.key --allow-workers workers.txt --allow-clients client.pub");
}

static void assert_fails(const char *command, const char *message)
{
    const Outcome outcome = shell("timeout 60 %s", command);
    cr_assert_eq(outcome.status, 1, "%s gave %d: %s", command, outcome.status, outcome.err);
    assert_contains(outcome.err, message);
}

Test(keys, are_private_and_never_replaced)
{
    cr_assert_str_eq(shell_ok("playfarm keygen a >/dev/null && stat -c %%a a.key a.pub"),
                     "600\n600\n");
    assert_refused("playfarm keygen a", "never replaced");
    assert_refused("playfarm status --connect 127.0.0.1:1 --key a.pub --coordinator-key a.pub",
                   "a.pub:1: this is a public key");
}

Test(keys, are_needed_beyond_loopback)
{
    /* Both are refused before any socket is bound or connected. */
    assert_refused("playfarm coordinator --listen 'tcp://*:0' --state state", "or --insecure");
    assert_refused("playfarm worker --connect tcp://no-such-host.invalid:1", "or --insecure");
}

Test(keys, each_has_its_role)
{
    start_secured();
    start("worker.log", "toyfarm worker -j1 " AS("worker"));
    const char *id = submit("job.yaml --wait " AS("client"));
    assert_fails("toyfarm submit job.yaml " AS("worker"), "list of clients");
    assert_fails(text_of("playfarm fetch %s " AS("worker"), id), "list of clients");
    assert_fails(text_of("playfarm cancel %s " AS("worker"), id), "list of clients");
    assert_fails("toyfarm worker " AS("client"), "not on the list of workers");
}

Test(keys, a_mistake_is_named)
{
    start_secured();
    assert_fails("toyfarm worker " AS("stranger"), "refused the key in stranger.key");
    assert_fails("playfarm status --key client.key --coordinator-key stranger.pub",
                 "--coordinator-key is not its key");
    assert_fails("toyfarm worker", "it needs keys");
    assert_fails("playfarm status --connect ipc://nobody --patience 0",
                 "no coordinator is listening");
}

Test(keys, the_lists_change_without_a_restart)
{
    start_secured();
    const pid_t worker = start("worker.log", "toyfarm worker -j1 " AS("worker"));
    await("grep joined worker.log");
    shell_ok("cp stranger.pub workers.txt");
    cr_assert_eq(finish(worker, 0), 1);
    assert_contains(read_file("worker.log"), "not on the list of workers");
    start("stranger.log", "toyfarm worker -j1 " AS("stranger"));
    submit("job.yaml --wait " AS("client"));
}

Test(keys, a_path_to_listen_on_is_never_taken_from_its_owner)
{
    write_file("notes", "mine");
    assert_refused("playfarm coordinator --listen ipc://notes --state a", "this is no socket");
    cr_assert_str_eq(read_file("notes"), "mine");
    const pid_t first = start("first.log", "playfarm coordinator --listen ipc://door --state a");
    write_file("address", "\xEF\xBB\xBFipc://door\r\n");
    shell_ok("playfarm status --connect @address --patience 60");
    assert_fails("playfarm coordinator --listen ipc://door --state b", "already in use");
    finish(first, SIGKILL);
    start("second.log", "playfarm coordinator --listen ipc://door --state b");
    shell_ok("playfarm status --connect @address --patience 60");
}

Test(keys, only_an_admin_manages_the_jobs_of_others)
{
    write_file("job.yaml", "model: toy\n");
    shell_ok("playfarm keygen coordinator ann bo boss && cat ann.pub bo.pub >clients");
    start_coordinator("--key coordinator.key --allow-clients clients --allow-admins boss.pub");
    shell_ok("toyfarm submit job.yaml --id a1 " AS("ann"));
    const char *const changes[] = {"cancel a1", "remove a1", "resume a1", "priority a1 5"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        assert_fails(text_of("playfarm %s " AS("bo"), changes[i]), "belongs to ann");
    assert_contains(shell_ok("playfarm status --owner ann " AS("bo")), "by ann");
    shell_ok("playfarm cancel a1 " AS("ann") " && playfarm remove a1 " AS("boss"));
    assert_contains(read_file("coordinator.log"), "boss asks to remove job 0000000000a1");
}
