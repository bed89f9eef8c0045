#include "tests/analysis/checks.h"

SandboxSuite(diff);

/** Makes before.h5, and after.h5 with another seed and harder brutes. */
static void run_a_patch(void)
{
    run_job("before", "model: combat\n"
                      "runs: 256\n"
                      "sweep: {enemies.brute: [0, 3, 4], enemies.minion: [1, 3]}\n"
                      "measures: [difficulty, wipe, deaths]\n");
    shell_ok("playfarm run before.yaml -o after.h5 --seed 5 "
             "--set monsters.brute.variants.minotaur.attack=90");
}

Test(diff, lists_real_changes_largest_first)
{
    run_a_patch();
    const char *text = shell_ok("playfarm diff before.h5 after.h5 -o change.png");
    assert_contains(text, "6 cells in common");
    assert_contains(text, "monsters.brute.variants.minotaur.attack");
    assert_contains(read_file("change.png"), "PNG");
    check_in_python(
        "report = json.loads(playfarm('diff before.h5 after.h5 --json'))\n"
        "true = h5py.File('after.h5')['difficulty'][:] - h5py.File('before.h5')['difficulty'][:]\n"
        "found = [c for c in report['changes'] if c['measure'] == 'difficulty']\n"
        "close([c['change'] for c in found], np.sort(true[1:].flat)[::-1])\n"
        "assert all(c['cell']['enemies.brute'] > 0 for c in report['changes'])\n"
        "assert any('hero' in c['cell'] for c in report['changes'])\n"
        "assert {'name': 'seed', 'before': '0', 'after': '5'} in report['parameters']\n");
}

Test(diff, fails_only_over_the_limit)
{
    run_a_patch();
    const Outcome over = shell("playfarm diff before.h5 after.h5 --fail-over difficulty=0.1");
    cr_assert_eq(over.status, 1);
    assert_contains(over.err, "difficulty changed by more than 0.1 in");
    shell_ok("playfarm diff before.h5 after.h5 --fail-over difficulty=2.5");
    shell_ok("playfarm run before.yaml --seed 1 -o again.h5");
    assert_contains(shell_ok("playfarm diff before.h5 again.h5 --fail-over difficulty=0"),
                    "could be noise");
    assert_refused("playfarm diff before.h5 after.h5 --fail-over wip=1", "did you mean 'wipe'?");
    assert_refused("playfarm diff before.h5 after.h5 --fail-over wipe", "expected MEASURE=DELTA");
}

static void assert_unchecked(const char *arguments, const char *reason)
{
    const Outcome outcome = shell("playfarm diff %s", arguments);
    cr_assert_eq(outcome.status, 1, "%s", outcome.err);
    assert_contains(outcome.err, reason);
    shell_ok("playfarm diff %s --allow-partial", arguments);
}

Test(diff, a_gate_fails_on_what_it_could_not_check)
{
    run_job("a", "model: combat\nruns: 2\nsweep: {enemies.brute: [1, 2], player: [simple]}\n");
    shell_ok("playfarm run a.yaml --sweep enemies.brute=1,2,20 -o wider.h5 && "
             "playfarm run a.yaml --sweep enemies.brute=1 --sweep player=smart -o corner.h5 && "
             "playfarm merge a.h5 corner.h5 -o partial.h5 && "
             "playfarm run a.yaml --set monsters.brute.variants.minotaur.attack=900 "
             "--set monsters.brute.variants.minotaur.hp=90000 -o deadly.h5");
    assert_unchecked("a.h5 wider.h5 --fail-over wipe=0.1", "only wider.h5 has results in 1 cell");
    assert_unchecked("wider.h5 a.h5 --fail-over wipe=0.1", "only wider.h5 has results in 1 cell");
    assert_unchecked("partial.h5 partial.h5 --fail-over wipe=0.1", "one side lacks wipe in 1 cell");
    assert_unchecked("a.h5 deadly.h5 --fail-over wipe=0.1", "too few runs");
    shell_ok("playfarm diff a.h5 wider.h5 --fail-over wipe=0.1 --where enemies.brute=1:2");

    write_file("toy.yaml", "model: toy\n");
    const char *toyfarm = build_path("tests/tools/toyfarm");
    shell_ok("'%s' run toy.yaml && '%s' run toy.yaml --set chance=0 --set size=3 -o none.h5",
             toyfarm, toyfarm);
    assert_unchecked("toy.h5 none.h5 --fail-over parts=9", "one side lacks parts in 1 value");
    assert_refused("playfarm diff toy.h5 none.h5 --fail-over prize=1", "nothing was checked");
}

Test(diff, lines_cells_up_by_label)
{
    run_job("a", "model: combat\nruns: 64\n"
                 "sweep: {enemies.brute: [1, 2, 3], player: [simple, smart]}\n");
    run_job("b", "model: combat\nruns: 64\n"
                 "sweep: {player: [smart, simple], enemies.brute: [4, 3, 2]}\n");
    run_job("c", "model: combat\nruns: 64\nsweep: {enemies.brute: [1, 2, 3]}\n");
    check_in_python(
        "report = json.loads(playfarm('diff a.h5 b.h5 --json'))\n"
        "assert [report[key] for key in ('cells', 'only_before', 'only_after', 'changed')\n"
        "        ] == [4, 2, 2, 0]\n"
        "assert all(m['mean_change'] == 0 for m in report['measures'])\n");
    assert_refused("playfarm diff a.h5 c.h5", "--where 'player=simple'");
    assert_contains(shell_ok("playfarm diff c.h5 a.h5 --where player=simple"), "No cell changed");
    assert_refused(
        "playfarm diff a.h5 b.h5 --where enemies.brute=1",
        "no cell in common with a.h5, since they share no value of the axis 'enemies.brute'");
}

Test(diff, names_what_changed_in_a_rules_file)
{
    shell_ok("cp '%s' game.yaml", source_path("models/combat/sim/assets/games/thesis-quest.yaml"));
    run_job("a", "model: combat\nruns: 1\nparams: {rules: game.yaml, enemies.brute: 1}\n");
    shell_ok("sed -i 's/{hp: 120, attack: 10}/{hp: 125, attack: 10}/' game.yaml");
    shell_ok("playfarm run a.yaml -o b.h5");
    assert_contains(shell_ok("playfarm diff a.h5 b.h5"),
                    "game.yaml: monsters.brute.variants.minotaur.hp  120  ->  125");
}

Test(diff, finds_nothing_between_seeds)
{
    write_file("job.yaml", "model: combat\n"
                           "runs: {min: 16, max: 128, ci95: {difficulty: 0.2}}\n"
                           "sweep: {enemies: {budgets: [2, 3, 4], sample: 20}}\n");
    for (int seed = 0; seed < 5; seed++) {
        shell_ok("playfarm run job.yaml --seed %d -o %d.h5", seed, seed);
        for (int other = 0; other < seed; other++)
            assert_contains(shell_ok("playfarm diff %d.h5 %d.h5", other, seed), "No cell changed");
    }
}

static void run_a_slight_patch(const char *more)
{
    write_file("monsters.csv", "name,hp,attack\nogre,130,9\nrat,10,2\n");
    write_file("rules.yaml",
               "heroes: {hero: {hp: 400, attack: 1d20}}\nmonsters: {table: monsters.csv}\n");
    run_job("a",
            text_of("model: combat\nruns: 512\nparams: {rules: rules.yaml}\nmeasures: [hp_lost, "
                    "damage_taken]\n"
                    "sweep: {foes: {cases: {ogre: {enemies.ogre: 1}, rat: {enemies.rat: 3}}}}\n%s",
                    more));
    write_file("monsters.csv", "name;attack;hp\nrat;2;10\nogre;9;131\n");
    shell_ok("playfarm run a.yaml -o b.h5");
}

Test(diff, pairs_runs_that_can_be_played_again_and_names_a_change_in_a_sheet)
{
    run_a_slight_patch("");
    const char *text = shell_ok("playfarm diff a.h5 b.h5 --no-replay");
    assert_contains(text, "differ:\n  monsters.csv: ogre hp  130  ->  131\n\n");
    assert_contains(text, "No cell changed");
    check_in_python("found = json.loads(playfarm('diff a.h5 b.h5 --json'))['changes']\n"
                    "assert [(c['measure'], c['cell']['foes']) for c in found] == [\n"
                    "    ('hp_lost', 'ogre'), ('damage_taken', 'ogre')], found\n");
}

Test(diff, pairs_kept_runs)
{
    run_a_slight_patch("keep_runs: true\n");
    check_in_python(
        "[found] = json.loads(playfarm('diff a.h5 b.h5 --json --no-replay'))['changes']\n"
        "a, b = (h5py.File(name)['hp_lost_runs'][0] for name in ('a.h5', 'b.h5'))\n"
        "width = np.hypot(2 * np.std(b - a, ddof=1) / 512 ** 0.5, 4 * np.ptp([a, b]) / 512)\n"
        "np.testing.assert_allclose(found['ci95'], width, 1e-6)\n");
}

/* Renaming an axis changes the streams, and nothing else. */
Test(diff, pairing_unrelated_runs_raises_no_alarm)
{
    const char *job = "model: combat\nruns: 32\nsweep: {foes: {cases: {%s}}}\n";
    for (int side = 0; side < 2; side++) {
        g_autoptr(GString) cases = g_string_new("");
        for (int i = 0; i < 60; i++)
            g_string_append_printf(cases, "c%d: {enemies.brute: %d, time_limit: %d}, ", i,
                                   1 + i % 5, 900 + 2 * i + side);
        run_job(side ? "b" : "a", text_of(job, cases->str));
    }
    const char *text = shell_ok("playfarm diff a.h5 b.h5");
    assert_contains(text, "No cell changed");
    cr_assert_null(strstr(text, "not compared in pairs"));
}

Test(diff, compares_heatmaps_tile_by_tile)
{
    write_file("open.txt", "#########\n#.......#\n#.#####.#\n#.......#\n#########\n");
    write_file("things.csv", "name,type,x,y\nIn,start,1,1\nOut,final_goal,7,3\n");
    run_job("a", "model: explore\nruns: 1024\nmeasures: [heat]\n"
                 "params: {level: {map: open.txt, entities: things.csv}, time_limit: 20}\n");
    shell_ok("playfarm run a.yaml --seed 1 -o again.h5 && sed -i '2s/#....../#...#../' open.txt && "
             "playfarm run a.yaml -o b.h5 && playfarm diff a.h5 b.h5 -m heat -o change.png");
    assert_contains(shell_ok("playfarm diff a.h5 again.h5 -m heat"), "No cell changed");
    check_in_python("found = json.loads(playfarm('diff a.h5 b.h5 -m heat --json'))['changes']\n"
                    "a, b = h5py.File('a.h5'), h5py.File('b.h5')\n"
                    "assert {c['change'] > 0 for c in found} == {False, True}\n"
                    "for c in found:\n"
                    "    at = tuple(list(a[name]).index(c['cell'][name]) for name in 'yx')\n"
                    "    close(c['change'], b['heat'][at] - a['heat'][at])\n"
                    "    assert 0 < c['ci95'] < 2 * abs(c['change'])\n");
}
