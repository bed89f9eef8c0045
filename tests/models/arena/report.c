/* A match in the report. */
#include "tests/web/report/visit.h"

BrowserSuite(arena_report);

Test(arena_report, shows_the_map_and_the_bots_minds)
{
    shell_ok("playfarm run '%s' --runs 4 --set frag_limit=2 -o duel.h5",
             source_path("examples/arena/duel.yaml"));
    shell_ok("playfarm report duel.h5");
    visit("duel.html");
    open_tab("Level");
    browser_choose("[name=layer]", "kill_map");
    browser_wait_text("#level .legend", "Frags");
    open_tab("Replays");
    browser_wait_text("#replays", "TIMELINE");
    browser_choose("[name=time]", browser_eval("Math.floor($('[name=time]').max - 0.5)"));
    browser_wait("$$('[data-gauge=threat] .meter > div').some(e => e.clientWidth > 0)");
    browser_close();
}
