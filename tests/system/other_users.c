/* Without keys, the machine's other users stay out. These need root, to act as one of them. */
#include "tests/support/farm.h"

#include <unistd.h>

#define AS_OTHER "setpriv --reuid 65534 --regid 65534 --clear-groups "

static void enter(void)
{
    farm_enter();
    if (geteuid() != 0)
        cr_skip_test("only root can act as another user");
    shell_ok("chmod 755 . && cp \"$(command -v playfarm)\" .");
}

TestSuite(other_users, .init = enter, .fini = farm_leave, .timeout = 240);

/* With --insecure the peer does not check whose coordinator it is, so the coordinator must. */
static void assert_kept_out(void)
{
    write_file("job.yaml", "model: toy\n");
    const char *id = submit("job.yaml");
    assert_contains(shell(AS_OTHER "./playfarm status").err, "belongs to another user");
    assert_contains(shell(AS_OTHER "./playfarm cancel %s --insecure", id).err,
                    "serves only its own user");
    assert_contains(shell(AS_OTHER "./playfarm worker -j1 --insecure").err,
                    "serves only its own user");
    assert_contains(read_file("coordinator.log"), "refused the user with id 65534");
    assert_contains(shell_ok("playfarm status %s", id), "waiting");
    assert_contains(read_file("coordinator.log"), "submitted by root");
}

Test(other_users, stay_out_over_loopback)
{
    start_coordinator("");
    assert_kept_out();
}

Test(other_users, stay_out_over_ipc)
{
    start_coordinator("--listen ipc://socket");
    shell_ok("chmod 777 socket");
    assert_kept_out();
}

Test(other_users, come_in_with_a_key_or_where_anybody_may)
{
    shell_ok("playfarm keygen && chmod 644 client.key coordinator.pub");
    const pid_t first = start_coordinator("--key coordinator.key --allow-clients client.pub");
    shell_ok(AS_OTHER "./playfarm status --key client.key --coordinator-key coordinator.pub");
    finish(first, SIGTERM);
    start_coordinator("--insecure");
    shell_ok(AS_OTHER "./playfarm status --insecure");
}

static const char *get_as_other(const char *url)
{
    return shell_ok(
        AS_OTHER
        "/usr/bin/python3 -c 'import http.client, sys, urllib.parse; "
        "u = urllib.parse.urlsplit(sys.argv[1]); c = http.client.HTTPConnection(u.netloc); "
        "c.request(\"GET\", u.path); print(c.getresponse().status, end=\"\")' %s",
        url);
}

Test(other_users, read_metrics_and_pages_only_when_named)
{
    const char *base =
        "http://127.0.0.1:$(sed -n 's/.*metrics on port //p' coordinator.log | tail -n 1)";
    const pid_t first = start_coordinator("--metrics 0");
    cr_assert_str_eq(get_as_other(text_of("%s/metrics", base)), "403");
    cr_assert_str_eq(get_as_other(text_of("%s/health", base)), "200");
    finish(first, SIGTERM);
    start_coordinator("--metrics 0 --metrics-user nobody");
    await("test $(grep -c listening coordinator.log) = 2");
    cr_assert_str_eq(get_as_other(text_of("%s/metrics", base)), "200");

    shell_ok("echo 'model: toy' >job.yaml && toyfarm run job.yaml");
    start("page.log", "playfarm report job.h5 --serve");
    await("grep http: page.log");
    cr_assert_str_eq(get_as_other("$(grep http: page.log)"), "403");
}

Test(other_users, cannot_answer_for_a_simulator)
{
    write_file("game.py",
               "import json, os, socket, sys, time\n"
               "if os.getuid() == 0:\n"
               "    open('port', 'w').write(sys.argv[1])\n"
               "    while not os.path.exists('go'): time.sleep(0.01)\n"
               "link = socket.create_connection(('127.0.0.1', int(sys.argv[1]))).makefile('rw')\n"
               "print(json.dumps({'playfarm': 1, 'version': 1}), file=link, flush=True)\n"
               "for line in link:\n"
               "    print(json.dumps({'runs': [{'x': os.getuid()}]}), file=link, flush=True)\n");
    write_file("job.yaml", "model: game\nruns: 1\nmeasures: [x]\n");
    const pid_t run = start(
        "run.log", "playfarm run job.yaml -j1 --simulator 'game=/usr/bin/python3 game.py {port}'");
    await("test -s port");
    shell(AS_OTHER "/usr/bin/python3 game.py $(cat port); touch go");
    cr_assert_eq(finish(run, 0), 0);
    cr_assert_eq(dataset("job.h5", "x")[0], 0);
    assert_contains(read_file("run.log"), "refused a connection");
}
