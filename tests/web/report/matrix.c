/* The page's matrix has the bins and the numbers of `show` and `export`. */
#include "tests/analysis/checks.h"
#include "tests/web/report/visit.h"

#include <jansson.h>

BrowserSuite(report_matrix);

static void open_matrix(const char *name)
{
    shell_ok("playfarm report %s.h5", name);
    visit(text_of("%s.html", name));
    open_tab("Matrix");
}

static void check_the_shared_averages(void)
{
    const char *wrong = browser_eval(
        "import('report/matrix/blocks.js').then(({average}) => %s.filter(want => {"
        "  const numbers = list => Float64Array.from(list, value => value ?? NaN);"
        "  const got = average({entries: [...want.means.keys()], sharing: want.sharing},"
        "                      numbers(want.means), numbers(want.ci95s), !!want.stopsEarly);"
        "  return ['mean', 'ci95'].some(key => want[key] === null ? !Number.isNaN(got[key])"
        "                                      : !(Math.abs(got[key] - want[key]) < 1e-12));"
        "}).map(want => want.name).join() + '.')",
        read_file(source_path("tests/analysis/averages.json")));
    cr_assert_str_eq(wrong, ".");
}

/* Writes what the page says of each tile, and compares it with the commands' matrices. */
static void assert_same_matrix(const char *x, const char *y)
{
    browser_choose("[name=rows]", y);
    browser_choose("[name=columns]", x);
    write_file("page.json",
               browser_eval("JSON.stringify(Object.fromEntries($$('.tile').map(tile => {"
                            "  tile.dispatchEvent(new Event('mouseenter'));"
                            "  return [tile.name.slice(6), $('.tooltip').innerText]; })))"));
    check_in_python(text_of(
        "import re\n"
        "x, y, page = '%s', '%s', json.load(open('page.json'))\n"
        "options = f' bins.h5 -m difficulty --x {x} --y {y}'\n"
        "m = json.loads(playfarm('show --json' + options))['matrix']\n"
        "xs, ys, rows = m['x']['values'], m['y']['values'], table('export' + options)\n"
        "assert len(page) == len(xs) * len(ys) and max(map(max, m['cells'])) > 1\n"
        "assert len(rows) == np.count_nonzero(m['cells'])\n"
        "lines = playfarm('show' + options).split('(down)')[1].splitlines()\n"
        "for row in rows:\n"
        "    i, j = (np.isclose(v, float(row[n])).argmax() for v, n in ((ys, y), (xs, x)))\n"
        "    exported = [float(row[key]) for key in ('difficulty', 'difficulty_ci95', 'cells')]\n"
        "    close(exported, [m[key][i][j] for key in ('mean', 'ci95', 'cells')])\n"
        "    tip = page[str(i * len(xs) + j)].replace(',', '')\n"
        "    mean, ci, at_y, at_x, cells = map(float, re.search(\n"
        "        r'(\\S+) ± (\\S+).*?: ([\\d.]+).*?: ([\\d.]+).* in (\\d+) cell', tip, "
        "re.S).groups())\n"
        "    np.testing.assert_allclose([at_y, at_x, cells], [ys[i], xs[j], exported[2]], 1e-4)\n"
        "    assert abs(mean - exported[0]) < 0.06 * ci > abs(ci - exported[1]), (tip, row)\n"
        "heads = [w for l in lines if re.match(r' {6,}[\\d ,.]+$', l) and '–' not in l\n"
        "         for w in l.replace(',', '').split()]\n"
        "assert all(np.isclose([float(w) for w in heads], v, 1e-4).any() for v in xs), lines\n",
        x, y));
}

static void page_through_labels(void)
{
    GString *table = g_string_new("name,enemies.brute\n");
    for (int i = 0; i < 130; i++)
        g_string_append_printf(table, "case%d,%d\n", i, i % 2 ? 20 : 1);
    write_file("many.csv", table->str);
    g_string_free(table, TRUE);
    run_job("many", "model: combat\nruns: 2\nmeasures: [wipe]\nsweep: {foes: {table: many.csv}}\n");
    open_matrix("many");
    browser_choose("[name=rows]", "foes");
    browser_wait("$$('.y-label').length === 120");
    browser_choose("[name='foes page']", "120");
    browser_wait("$$('.y-label').length === 10 && $('.y-label').innerText === 'case120'");
    cr_assert_str_eq(browser_eval("$$('.amount').map(e => e.innerText[0]).join('')"), "0101010101");
}

/* A hero is in some parties only, and a tile stands for many cells. */
static void count_and_pick_within_a_tile(void)
{
    run_job("heroes",
            text_of("model: combat\nruns: 8\nmeasures: [deaths]\nparams: {rules: '%s'}\n"
                    "sweep: {party: {choose: [3]}, enemies: {budgets: [4, 12, 20], sample: 3}}\n",
                    source_path("examples/combat/drowned-bell/rules.yaml")));
    open_matrix("heroes");
    browser_choose("[name=rows]", "hero");
    browser_choose("[name=columns]", "");
    write_file("tip", tooltip_at(browser_point("[name='block 0']", 0.5, 0.5), "cells"));
    browser_click("[name='block 0']");
    write_file("detail", browser_text(".detail td + td"));
    check_in_python("own = h5py.File('heroes.h5')['deaths'][..., 0]\n"
                    "known = own[~np.isnan(own)]\n"
                    "assert f'{8 * known.size} runs in {known.size} cells' in open('tip').read()\n"
                    "nearest = known[np.abs(known - known.mean()).argmin()]\n"
                    "assert known.size < own.size and known.min() < known.max()\n"
                    "assert abs(float(open('detail').read().split()[0]) - nearest) < 0.01\n");
}

Test(report_matrix, agrees_with_the_commands)
{
    run_job("bins", "model: combat\nruns: 16\nmeasures: [difficulty]\npaired: [heroes.knight.hp]\n"
                    "sweep: {enemies: {budgets: [2, 5, 9, 14], sample: 40},\n"
                    "        heroes.knight.hp: [100, 150]}\n");
    open_matrix("bins");
    check_the_shared_averages();
    assert_same_matrix("enemy_rating", "heroes.knight.hp");
    assert_same_matrix("enemy_rating", "enemies.brute");
    page_through_labels();
    count_and_pick_within_a_tile();
    browser_close();
}

Test(report_matrix, marks_failed_runs_and_bounds_their_means)
{
    write_file("game.sh",
               "case $1$(($3 % 4)) in cave0|void*) echo '<b>no floor' >&2; exit 3;; esac; "
               "echo \"score $(($3 % 7))\"");
    write_file("simulators.yaml",
               "simulators:\n  game:\n    each_run: sh game.sh {map} {hp} {seed}\n"
               "    parameters: {map: {type: text}, hp: {}}\n"
               "    measures: {score: {match: 'score (\\d+)', min: 0, max: 6}}\n");
    write_file("job.yaml", "model: game\nruns: 20\nmax_failures: 50%\n"
                           "sweep: {map: [field, cave, void], hp: [1, 2]}\n");
    g_setenv("PLAYFARM_CONFIG", "simulators.yaml", TRUE);
    shell_ok("playfarm run job.yaml");
    open_matrix("job");
    browser_wait("$$('.tile.failed').length == 4");
    const double failed = stored("job.h5", "failed_runs", 2);
    const double low = stored("job.h5", "score", 2) * (20 - failed) / 20;
    const char *tooltip = tooltip_at(browser_point("[name='block 2']", 0.5, 0.5), "failed");
    assert_shown(tooltip, "could be ", low);
    assert_shown(tooltip, " to ", low + 6 * failed / 20);
    open_tab("Findings");
    browser_wait_text(".finding", "its last words were \"<b>no floor\"");
    browser_wait_text(".finding code", "playfarm replay job.h5 --cell map=");
    browser_close();
}
