#include "analysis/matrix/block.h"
#include "analysis/plot/chart.h"
#include "tests/analysis/checks.h"

SandboxSuite(show);

Test(show, summarises_and_says_what_it_averaged)
{
    run_small_job();
    const char *text = shell_ok("playfarm show small.h5");
    assert_contains(text, "24 cells, 768 runs (32 each)");
    assert_contains(text, "simple, smart");
    assert_contains(text, "duration (s)");
    assert_contains(text, "by heroes.knight.attack (down) and enemies.brute (across)");
    assert_contains(text, "Averaged over player (2 values).");
    cr_assert_null(strchr(text, '\033'));
    cr_assert_null(strstr(shell_ok("playfarm show small.h5 --where player=smart"), "Averaged"));
}

Test(show, colours_a_terminal)
{
    run_small_job();
    check_in_python("import os, pty\n"
                    "def shown(**variables):\n"
                    "    ours, theirs = pty.openpty()\n"
                    "    subprocess.run(['playfarm', 'show', 'small.h5'], stdout=theirs, env={\n"
                    "        **os.environ, 'TERM': 'xterm', 'COLORTERM': '', 'NO_COLOR': '',\n"
                    "        **variables})\n"
                    "    os.write(theirs, b'END')\n"
                    "    text = b''\n"
                    "    while not text.endswith(b'END'):\n"
                    "        text += os.read(ours, 65536)\n"
                    "    return text\n"
                    "assert shown().count(b'\\033[48;5;') == 12\n"
                    "assert shown(COLORTERM='truecolor').count(b'\\033[48;2;') == 12\n"
                    "assert b'\\033' not in shown(NO_COLOR='1')\n");
}

Test(show, averages_as_numpy_does)
{
    run_small_job();
    check_in_python(
        "f = h5py.File('small.h5')\n"
        "mean, ci = f['difficulty'][:], f['difficulty_ci95'][:]\n"
        "def matrix(options):\n"
        "    return json.loads(playfarm('show small.h5 --json ' + options))['matrix']\n"
        "m = matrix('--x enemies.brute --y player')\n"
        "close(m['mean'], mean.mean(1))\n"
        "close(m['ci95'], np.sqrt((ci ** 2).sum(1)) / 3)\n"
        "assert m['averaged_over'] == ['heroes.knight.attack']\n"
        "assert m['y']['values'] == ['simple', 'smart']\n"
        "close(matrix('--x player --y enemies.brute --panels heroes.knight.attack')['mean'],\n"
        "      mean.transpose(1, 2, 0))\n"
        "close(matrix('--x player -w enemies.brute=2:3,heroes.knight.attack=#2')['mean'],\n"
        "      mean[:, 2, 1:3].mean(1))\n"
        "close(matrix('--x enemies.brute --bins 2')['mean'],\n"
        "      mean.reshape(6, 2, 2).mean((0, 2)))\n"
        "close(matrix('-m deaths --x player')['mean'], f['deaths'][:].mean((1, 2)).T)\n"
        "close(matrix('-m duration_max --x player')['mean'], f['duration_max'][:].mean((1, 2)))\n"
        "close(matrix('-m difficulty_hist --x difficulty_bin')['mean'],\n"
        "      f['difficulty_hist'][:].mean((0, 1, 2)) / 32)\n");
}

Test(show, does_not_average_shared_errors_away)
{
    run_job("shared", "model: combat\n"
                      "runs: 64\n"
                      "sweep:\n"
                      "  heroes.knight.hp: [90, 100, 110]\n"
                      "  fight: {cases: {a: {enemies.brute: 2}, twin: {enemies.brute: 2},\n"
                      "                  b: {enemies.brute: 3}}}\n"
                      "paired: [heroes.knight.hp]\n");
    check_in_python(
        "ci = h5py.File('shared.h5')['difficulty_ci95'][:]\n"
        "def widths(x):\n"
        "    return json.loads(playfarm('show shared.h5 --json --x ' + x))['matrix']['ci95']\n"
        "close(widths('fight'), ci.mean(0))\n"
        "close(widths('heroes.knight.hp'), np.sqrt((ci ** 2 * [2, 2, 1]).sum(1)) / 3)\n");
}

Test(show, orders_and_bins_cases_by_a_descriptor)
{
    run_job("cases", "model: combat\n"
                     "runs: 2\n"
                     "sweep:\n"
                     "  party: {upgrades: [6, 0, 3], strategies: [balanced]}\n"
                     "  enemies: {budgets: [3, 6, 9], sample: 30}\n"
                     "measures: [difficulty]\n");
    check_in_python(
        "f = h5py.File('cases.h5')\n"
        "m = json.loads(playfarm('show cases.h5 --json --x enemy_rating --y party_strength'\n"
        "                        ' --bins 8'))['matrix']\n"
        "rating, strength = f['enemy_rating'][:], f['party_strength'][:]\n"
        "close(m['y']['values'], np.sort(strength))\n"
        "assert 2 <= len(m['x']['values']) <= 8 and np.sum(m['cells']) == f['runs'].size\n"
        "column = np.searchsorted(m['x']['values'], rating, 'right') - 1\n"
        "for i in set(column):\n"
        "    close([row[i] for row in m['mean']],\n"
        "          f['difficulty'][:][strength.argsort()][:, column == i].mean(1))\n"
        "assert 'enemy_rating (across' in playfarm('show cases.h5')\n");
}

Test(show, gives_a_long_tail_bins_that_grow)
{
    g_autoptr(GString) table = g_string_new("heroes.knight.hp,enemies.brute\n");
    for (int hp = 10; hp < 5000; hp += 1 + hp / 12)
        g_string_append_printf(table, "%d,1\n", hp);
    write_file("fights.csv", table->str);
    run_job("tail", "model: combat\nruns: 1\nsweep: {fight: {table: fights.csv}}\n");
    check_in_python(
        "m = json.loads(playfarm('show tail.h5 --json --x heroes.knight.hp'))['matrix']\n"
        "assert m['x']['values'][:5] == [10, 12, 15, 20, 25]\n"
        "hp = h5py.File('tail.h5')['heroes.knight.hp'][:]\n"
        "close(m['cells'], np.histogram(hp, m['x']['values'] + [5000])[0])\n");
}

Test(show, compares_simulated_with_observed)
{
    g_autoptr(GString) table = g_string_new("enemies.minion,enemies.brute,observed.difficulty\n");
    for (int i = 0; i < 24; i++)
        g_string_append_printf(table, "%d,%d,%s\n", i % 6 + 1, i / 6,
                               i == 5 ? "" : text_of("%g", i * 7 % 5 / 4.0 + i / 16.0));
    write_file("fights.csv", table->str);
    run_job("batch", "model: combat\nruns: 8\nsweep: {fight: {table: fights.csv}}\n");
    assert_contains(shell_ok("playfarm show batch.h5"), "Calibration of difficulty");
    shell_ok("playfarm plot batch.h5 -o a.png && playfarm plot batch.h5 --kind observed -o b.png");
    cr_assert(same_bytes("a.png", "b.png"));
    check_in_python(
        "f = h5py.File('batch.h5')\n"
        "a, b = (np.delete(f[name][:], 5) for name in ('difficulty', 'observed_difficulty'))\n"
        "rank = lambda v: [(v < x).sum() + (v == x).sum() / 2 for x in v]\n"
        "[o] = json.loads(playfarm('show batch.h5 --json'))['observed']\n"
        "close([o[key] for key in ('cases', 'rmse', 'mae', 'bias', 'spearman')],\n"
        "      [23, np.sqrt(((a - b) ** 2).mean()), abs(a - b).mean(), (a - b).mean(),\n"
        "       np.corrcoef(rank(a), rank(b))[0, 1]])\n"
        "low, high = o['calibration']\n"
        "close([low['observed'], high['observed']],\n"
        "      [part.mean() for part in np.split(b[a.argsort()], [low['cases']])])\n");
}

Test(show, refuses_what_the_result_lacks)
{
    run_small_job();
    assert_refused("playfarm show small.h5 --measure dificulty", "did you mean 'difficulty'?");
    assert_refused("playfarm show small.h5 --x enemies.brut", "did you mean 'enemies.brute'?");
    assert_refused("playfarm show small.h5 --x player --y player", "already shown by --x");
    assert_refused("playfarm show small.h5 --where hero=knight", "does not vary by 'hero'");
    assert_refused("playfarm show small.h5 --measure duration_hist", "with `histograms`");
}

static void run_alternating_cases(const char *name, int count, bool has_names)
{
    g_autoptr(GString) table = g_string_new(has_names ? "name,enemies.brute\n" : "enemies.brute\n");
    for (int i = 0; i < count; i++)
        g_string_append_printf(table, "%s%d\n", has_names ? text_of("case%d,", i) : "",
                               i % 2 ? 20 : 1);
    write_file("cases.csv", table->str);
    run_job(name, "model: combat\nruns: 1\nmeasures: [wipe]\n"
                  "sweep: {foes: {table: cases.csv}, time_limit: [300, 301]}\n");
}

Test(show, never_averages_labels_to_make_them_fit)
{
    run_alternating_cases("named", 2100, true);
    run_alternating_cases("numbered", 70, false);
    check_in_python(
        "import re\n"
        "for sides in '--y foes --x time_limit', '--x foes --y time_limit', '--x foes':\n"
        "    for name, count in ('named', 2100), ('numbered', 70):\n"
        "        options = f' {name}.h5 {sides}'\n"
        "        text = playfarm('show' + options).split('wipe by')[1]\n"
        "        assert 'together' not in text and not re.search(r' 0\\.50*( ±|$)', text, re.M)\n"
        "        assert ('Only the first 1,000 values of foes' in text) == (count > 1000)\n"
        "        rows = table('export' + options)\n"
        "        assert len({row['foes'] for row in rows}) == count\n"
        "        assert {row['wipe'] for row in rows} == {'0', '1'}\n"
        "m = json.loads(playfarm('show numbered.h5 --json --panels foes --x "
        "time_limit'))['matrix']\n"
        "close(np.array(m['mean'])[:, 0], np.arange(70) % 2)\n");

    const PfViewRequest request = {.x = "time_limit", .y = "foes"};
    g_autoptr(PfResult) result = pf_result_open("named.h5", NULL);
    g_autoptr(PfResultView) view = pf_view_new(result, &request, PF_CHART_ROOM, NULL);
    const PfGrouping *rows = &view->sides[PF_SIDE_Y];
    cr_assert(!rows->is_merged && rows->count == 240 && rows->n_cut == 1860);
}

static PfEstimate read_difficulty(const void *result, size_t cell)
{
    PfEstimate estimate;
    cr_assert(pf_result_read(result, "difficulty", "", cell, 1, &estimate.value, NULL) &&
              pf_result_read(result, "difficulty", "_ci95", cell, 1, &estimate.ci95, NULL));
    return estimate;
}

Test(show, a_block_in_memory_averages_as_a_matrix_does)
{
    run_job("shared", "model: combat\nruns: 16\npaired: [heroes.knight.hp]\n"
                      "sweep: {heroes.knight.hp: [90, 100], time_limit: [300, 301],\n"
                      "  fight: {cases: {a: {enemies.brute: 2}, b: {enemies.brute: 3},\n"
                      "                  c: {enemies.brute: 4}, twin: {enemies.brute: 2}}}}\n");
    g_autoptr(PfResult) result = pf_result_open("shared.h5", NULL);
    const PfViewRequest request = {.where = (char *[]){"fight=a,fight=c,fight=twin", NULL}};
    g_autoptr(PfResultView) view = pf_view_new(result, &request, PF_CHART_ROOM, NULL);
    PfOverall overall;
    cr_assert(pf_overall_compute(view, view->quantity, &overall, NULL));

    const PfCellBlock block = {.positions[2] = (size_t[]){0, 2, 3}, .counts[2] = 3};
    const PfAverage average =
        pf_block_average(result, view->streams, &block, read_difficulty, result);
    cr_assert_float_eq(pf_average_mean(&average), overall.mean, 1e-6);
    cr_assert_float_eq(pf_average_ci95(&average, false), overall.ci95, 1e-6);
}
