/* A report with --compare says what `diff` says, and compares like with like. */
#include "tests/analysis/checks.h"
#include "tests/web/report/visit.h"

BrowserSuite(report_comparison);

static void play(const char *name, int attack, const char *brutes)
{
    run_job(name, text_of("model: combat\nruns: 64\nmeasures: [duration, difficulty]\nparams: "
                          "{heroes.ranger.attack: %d}\n"
                          "sweep: {heroes.knight.attack: [10, 20], enemies.brute: [%s]}\n",
                          attack, brutes));
}

static const char *figure(const char *expression)
{
    check_in_python(text_of("d = json.loads(playfarm('diff before.h5 after.h5 --json'))\n"
                            "open('figure', 'w').write(str(%s))\n",
                            expression));
    return read_file("figure");
}

static double exported(const char *name)
{
    check_in_python(text_of("rows = table('export %s.h5 -m duration -x heroes.knight.attack "
                            "--where enemies.brute=2 --where enemies.brute=3')\n"
                            "open('figure', 'w').write(rows[0]['duration'])\n",
                            name));
    return g_ascii_strtod(read_file("figure"), NULL);
}

static const char *first_value(const char *mode)
{
    press_button(text_of("compare:%s", mode));
    return tooltip_at(browser_point("[name='block 0']", 0.5, 0.5), "2 cells");
}

TestInBrowsers(report_comparison, opens_on_what_changed_in_the_cells_that_both_have)
{
    play("before", 3, "1, 2, 3");
    play("after", 30, "6, 2, 3, 8");
    shell_ok("playfarm report after.h5 --compare before.h5");
    visit("after.html");
    browser_wait_text("#changes h2", text_of("%s values changed", figure("d['changed']")));
    browser_wait_text(".partners",
                      "4 of the 8 cells here have no partner in before.h5. 2 cells there");
    browser_wait_text(".parameters", "heroes.ranger.attack\t3\t30");
    assert_shown(
        browser_text(".moved"), "duration\t4 of 4\t",
        g_ascii_strtod(
            figure("[m for m in d['measures'] if m['name'] == 'duration'][0]['mean_change']"),
            NULL));
    const char *where = browser_eval("$('.largest .link').innerText.split(' \\u00b7 ')[1]");
    browser_click(".largest .link");
    browser_wait_text(".detail", where);

    browser_choose("[name=measure]", "duration");
    browser_wait_text("#matrix .stage", "Duration");
    browser_choose("[name=rows]", "heroes.knight.attack");
    browser_choose("[name=columns]", "");
    assert_shown(first_value("this"), "", exported("after"));
    assert_shown(first_value("other"), "", exported("before"));
    assert_shown(first_value("change"), "", exported("after") - exported("before"));

    const char *change =
        "[c for c in d['changes'] if c['measure'] == 'duration' and "
        "c['cell'] == {'heroes.knight.attack': 10, 'enemies.brute': 2}][0]['ci95']";
    browser_choose("[name=columns]", "enemies.brute");
    const int index =
        (int)strtol(browser_eval("$$('.x-label').findIndex(e => e.innerText == '2')"), NULL, 10);
    assert_shown(tooltip_at(browser_point(text_of("[name='block %d']", index), 0.5, 0.5), "1 cell"),
                 "± ", g_ascii_strtod(figure(change), NULL));
    browser_close();
}

Test(report_comparison, shows_findings_that_went_and_the_change_on_the_map)
{
    play_hall();
    shell_ok("mv hall.h5 before.h5 && sed -i s/,5000/,5/ hall.csv && playfarm run hall.yaml -o "
             "after.h5 && "
             "playfarm report after.h5 --compare before.h5 --threshold noticeable=0.05");
    visit("after.html");
    browser_wait_text(".went", "Lethal combat");
    browser_click("[name='map heat']");
    browser_choose("#level [name=profile]", "1");
    browser_wait_text(
        "#level .caption",
        "The change from before.h5, over this result's level. Per run, for profile: aggressor");
    const size_t columns = 24, n_squares = columns * 8;
    size_t square = 3 * columns + 19;
    double change = 0;
    for (; change == 0; square++)
        change = stored("after.h5", "heat", n_squares + square) -
                 stored("before.h5", "heat", n_squares + square);
    const size_t x = (square - 1) % columns, y = (square - 1) / columns;
    assert_shown(tooltip_at(browser_map_point("#level", (double)x + 0.5, (double)y + 0.5), "at "),
                 "", change);
    browser_close();
}
