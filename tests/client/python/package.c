/* The Python package, against the real program and a real service. */
#include "tests/support/browser.h"
#include "tests/support/farm.h"

#include <stdio.h>

static void enter(void)
{
    farm_enter();
    g_autofree char *folder = g_get_current_dir();
    g_setenv("PYTHONPATH", source_path("client/python"), TRUE);
    g_setenv("XDG_CACHE_HOME", folder, TRUE);
    g_setenv("IPYTHONDIR", folder, TRUE);
}

TestSuite(python, .init = enter, .fini = farm_leave, .timeout = 240);

static void check(const char *name)
{
    start("coordinator.log",
          "playfarm coordinator --listen 'tcp://127.0.0.1:*' --state state --address-file address");
    await("test -s address");
    g_setenv("PLAYFARM_CONNECT", "@address", TRUE);
    start("worker.log", "playfarm worker -j1");
    shell_ok("\"$PLAYFARM_PYTHON\" '%s' %s", source_path("tests/client/python/checks.py"), name);
}

Test(python, the_manuals_recipes_work)
{
    check("recipes");
}

Test(python, a_path_or_a_dict_here_or_on_a_service_gives_the_commands_values)
{
    check("values");
}

Test(python, mistakes_are_exceptions_that_say_why)
{
    check("errors");
}

Test(python, a_function_is_played_with_what_it_uses_now)
{
    check("functions");
}

Test(python, an_interrupt_stops_the_work_and_keeps_it)
{
    check("interrupts");
}

BrowserSuite(python_notebook);

Test(python_notebook, runs_in_a_kernel_and_shows_its_report)
{
    const char *said =
        shell_ok("PYTHONPATH='%s' XDG_CACHE_HOME=$PWD HOME=$PWD \"$PLAYFARM_PYTHON\" '%s' '%s'",
                 source_path("client/python"), source_path("tests/client/python/notebook.py"),
                 source_path("examples"));
    if (*said != '\0')
        fputs(said, stderr); /* A warning of Criterion's would fail the run. */
    browser_open("cell.html");
    browser_wait(
        "$('iframe').contentDocument.querySelector('.top-bar')?.innerText.includes('18 cells')");
    browser_close();
}
