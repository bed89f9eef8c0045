/* The address, the keyboard, long labels and a phone's screen. */
#include "tests/web/report/visit.h"

#include "tests/analysis/checks.h"

BrowserSuite(report_getting_around);

static void go_back_and_reload(void)
{
    open_tab("Matrix");
    browser_choose("[name=measure]", "duration");
    browser_wait_text("#matrix .stage", "Duration");
    browser_choose("[name=rows]", "enemies");
    browser_choose("[name=columns]", "heroes.knight.attack");
    browser_click("[name='block 3']");
    browser_wait("location.hash.includes('picked')");
    const char *detail = browser_text(".detail");
    open_tab("About");
    browser_eval("history.back()");
    browser_wait("!$('#matrix').hidden");
    visit(browser_eval("location.href"));
    cr_assert_str_eq(browser_text(".detail"), detail);
    cr_assert_str_eq(browser_eval("$('.picked').name + $('[name=measure]').value"),
                     "block 3duration");
}

/** Labels are whole, and those of the picked tile are in view with it. */
static void assert_readable(void)
{
    cr_assert_str_eq(
        browser_eval("$$('.y-label, .x-label').filter(e => e.scrollWidth > e.clientWidth + 1 || "
                     "e.scrollHeight > e.clientHeight + 2).length"),
        "0");
    cr_assert_str_eq(browser_eval("(box => ['.y-label', '.x-label'].map(kind => $$(kind).map(e => "
                                  "e.getBoundingClientRect())"
                                  ".some(b => b.left >= box.left - 1 && b.right <= box.right + 1 "
                                  "&& b.top >= box.top - 1 && b.bottom <= box.bottom + 1)))"
                                  "($('.tiles').getBoundingClientRect())"),
                     "true,true");
    cr_assert_str_eq(browser_eval("document.documentElement.scrollWidth <= innerWidth"), "true");
}

static void keep_the_place(void)
{
    browser_resize(1280, 800);
    browser_click("[name='block 600']");
    browser_wait("$('.picked')?.name === 'block 600' && $('.tiles').scrollTop > 0");
    assert_readable();
    cr_assert_str_eq(browser_eval("$('.tiles').scrollWidth <= $('.tiles').clientWidth"), "true");
    browser_press("ArrowRight");
    browser_press("Tab");
    browser_press("Shift+Tab");
    cr_assert_str_eq(browser_eval("document.activeElement.name"), "block 601");
}

static void use_a_phone(void)
{
    browser_resize(390, 800);
    browser_click("[name='block 16']");
    assert_readable();
    open_tab("Replays");
    browser_wait("$('[name=time]').clientWidth > 250 && scrollY === 0");
}

Test(report_getting_around, the_view_is_in_the_address_and_stays_readable)
{
    run_job("wide", "model: combat\nruns: 2\nmeasures: [difficulty, duration]\n"
                    "sweep: {enemies: {budgets: [14], sample: 40}, heroes.knight.attack: {from: "
                    "10, to: 26}}\n");
    shell_ok("playfarm report wide.h5");
    visit("wide.html#tab=Matrix&measure=duration&rows=nonsense&picked=1e9&at.enemies=-4");
    browser_wait_text("#matrix .stage", "Duration");
    go_back_and_reload();
    keep_the_place();
    use_a_phone();
    browser_close();
}

Test(report_getting_around, any_number_on_a_tile_can_be_read)
{
    play_hall();
    shell_ok("playfarm report hall.h5");
    visit("hall.html");
    const char *least = browser_eval(
        "import('shared/colours.js').then(({Scale, inkOn}) => Math.min(...['light', "
        "'dark'].flatMap(theme => {"
        "  document.documentElement.dataset.theme = theme;"
        "  return ['amount', 'change'].flatMap(palette => Array.from({length: 201}, (_, i) => {"
        "    const rgb = new Scale(palette, [0, 1]).colourAt(i / 200);"
        "    const [r, g, b] = rgb.map(c => c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** "
        "2.4);"
        "    const light = 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;"
        "    return inkOn(rgb) === '#000' ? light / 0.05 : 1.05 / light; })); })))");
    cr_assert_geq(g_ascii_strtod(least, NULL), 4.5);
    browser_close();
}
