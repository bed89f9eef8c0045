/* The dashboard, in a browser. */
#include "tests/support/browser.h"
#include "tests/support/farm.h"

#define LABEL "</script><img src=x onerror=alert(1)>"

static void leave(void)
{
    browser_close_all();
    farm_leave();
}

TestSuite(dashboard, .init = farm_enter, .fini = leave, .timeout = 240);

/* Each run waits until its cell is opened, so that the test sets the pace. */
static void write_game(void)
{
    write_file("game.sh",
               "until test -e \"$1/open$2\"; do sleep 0.05; done; test $2$3 != 32 || exit 7\n"
               "echo \"x $2$3\"; printf 'x,y\\n%s,0\\n' $2 >path.csv");
    write_file("simulators.yaml",
               "simulators:\n  game:\n    each_run: sh game.sh {here} {a} {b} {seed}\n"
               "    parameters: {a: {}, b: {}}\n    dimensions: {x: 4, y: 2}\n    measures:\n"
               "      score: {match: 'x (\\d+)', min: 0, max: 40}\n"
               "      heat: {positions: path.csv, dimensions: [y, x]}\n");
    write_file("job.yaml", "model: game\nruns: 1\nsweep: {a: [1, 2, 3], b: [1, 2]}\n");
    g_setenv("PLAYFARM_CONFIG", "simulators.yaml", TRUE);
}

static void await_tiles(int count)
{
    browser_wait("$$('.tile').length == 6 && $$('.tile:not(.empty)').length == %d", count);
}

static void cancel_resume_and_download(void)
{
    await_tiles(0);
    shell_ok("touch open1");
    await_tiles(2);
    browser_click("[name=Cancel]");
    browser_wait_text("#job .state", "cancelled");
    shell_ok("touch open2");
    browser_click("[name=Resume]");
    await_tiles(4);
    shell_ok("touch open3");
    browser_wait_text("#job .message", "ended with status 7");
    browser_type("[name=max_failures]", "1");
    browser_click("[name=Resume]");
    browser_wait_text("#job .state", "done");
    await_tiles(5);
    browser_wait("$$('.tile.failed').length == 1");
    browser_click(".download");
    shell_ok("playfarm run job.yaml --max-failures 1 -o plain.h5");
    cr_assert(same_bytes(browser_download("job.h5"), "plain.h5"));
}

Test(dashboard, watches_and_manages_a_job_through_a_restart)
{
    write_game();
    const pid_t coordinator = start_coordinator("");
    start("worker.log", "playfarm-worker -j6 --name '<b>node</b>'");
    const char *address = server_start("status --serve");
    browser_open(address);
    browser_wait_text("#job", "Send a job");
    shell_ok("playfarm submit job.yaml --label '" LABEL "'");
    browser_wait_text("#job h2", LABEL);
    browser_wait_text("#workers", "<b>node</b>");
    cancel_resume_and_download();
    browser_choose("[name=measure]", "heat");
    browser_wait("$('.heatmap canvas')");

    finish(coordinator, SIGKILL);
    browser_wait_text(".lost:not([hidden])", "out of reach");
    start_coordinator("");
    browser_wait("$('.lost').hidden");
    browser_type("[name=search]", "no such job");
    browser_wait("!$('.job')");
    browser_type("[name=search]", "onerror done");
    browser_wait_text(".job", LABEL);
    cr_assert_str_eq(browser_eval("$$('img').length"), "0");
    browser_close();
    cr_assert_eq(server_stop(SIGINT), 0);
}

Test(dashboard, does_the_same_for_a_local_run)
{
    write_game();
    browser_open(server_start("run job.yaml -j6 --serve"));
    cancel_resume_and_download();
    await("cmp job.h5 plain.h5");
    browser_close();
    cr_assert_eq(server_stop(SIGINT), 0);
    shell_ok("! ls *.journal");
}
