#include "tests/analysis/checks.h"

SandboxSuite(encounter);

static void run_matrix(void)
{
    run_job("m",
            "model: combat\nruns: 16\nmeasures: [difficulty]\nsweep:\n"
            "  party: {upgrades: [0, 3]}\n  enemies: {budgets: [1, 2, 3, 4, 5, 6], sample: 25}\n");
}

Test(encounter, estimates_generates_and_learns)
{
    run_matrix();
    write_file("ask.csv", "name;enemies.brute;Enemies.Sniper_Boss\r\nlight;1;\r\nheavy;2;1\r\n");
    write_file("pins.csv", "enemies.brute,difficulty,max_strength\n1,2.5,7000\n");
    check_in_python(
        "ask = lambda line: json.loads(playfarm('encounter %s --json' % line))\n"
        "matrix = open('m.h5', 'rb').read()\n"
        "light, heavy = ask('estimate m.h5 --table ask.csv')\n"
        "assert light['name'] == 'light' and light['estimate'] < 0.2 and heavy['estimate'] > 2\n"
        "pinned = 'estimate m.h5 --set enemies.brute=1 --overrides pins.csv'\n"
        "assert ask(pinned)[0]['estimate'] == ask(pinned + ' --method thesis')[0]['estimate'] == "
        "2.5\n"
        "assert ask(pinned + ' --set heroes.knight.hp_upgrades=1')[0]['estimate'] < 0.2\n"
        "line = 'generate m.h5 --target easy,hard --count 4 --verify --monsters brute*,sniper*'\n"
        "picks = ask(line)\n"
        "assert picks == ask(line) != ask(line + ' --seed 1')\n"
        "assert [pick['target'] for pick in picks] == [0.25, 2] * 4\n"
        "assert np.mean([abs(pick['simulated'] - pick['target']) for pick in picks]) < 0.35\n"
        "assert all(kind[:5] in ('brute', 'snipe') for pick in picks for kind in pick['enemies'])\n"
        "open('won.csv', 'w').write('enemies.sniper_boss,observed.difficulty\\n' + '1,0.3\\n' * "
        "8)\n"
        "for method in 'default', 'thesis':\n"
        "    ask(f'learn m.h5 won.csv --player {method} --method {method} --plot e.png "
        "--plot-matrix a.svg')\n"
        "    line = f'estimate m.h5 --set enemies.sniper_boss=1 --method {method}'\n"
        "    assert ask(f'{line} --player {method}')[0]['estimate'] < ask(line)[0]['estimate'] / "
        "2\n"
        "assert matrix == open('m.h5', 'rb').read()\n");
    const Outcome far =
        shell("playfarm encounter generate m.h5 --target 3 --monsters leader_elite");
    cr_assert_eq(far.status, 0);
    assert_contains(far.err, "cannot be reached");
    assert_refused("playfarm encounter generate m.h5 --target 1 --set enemies.brute=2",
                   "enemies.brute cannot be given");
    assert_contains(shell("playfarm encounter estimate m.h5 --set enemies.brute=40").err,
                    "outside");
    assert_refused("playfarm encounter estimate m.h5 --table ask.csv --set player=smart",
                   "never tried");
    assert_refused("playfarm encounter generate m.h5 --target 1 --monsters minion --boss yes",
                   "no group meets");
}

Test(encounter, starts_from_the_style_that_fits_and_verifies_with_it)
{
    run_job("m", "model: combat\nruns: 256\nmeasures: [difficulty]\nsweep:\n"
                 "  player: [simple, smart]\n  enemies.lurker_elite: [1, 2, 3]\n");
    check_in_python(
        "ask = lambda line: json.loads(playfarm('encounter %s --json' % line))\n"
        "smart = h5py.File('m.h5')['difficulty'][1]\n"
        "open('f.csv', 'w').write('enemies.lurker_elite,observed.difficulty\\n' + 8 * ''.join(\n"
        "    f'{i + 1},{value:.4f}\\n' for i, value in enumerate(smart)))\n"
        "assert ask('learn m.h5 f.csv --player p')['style'] == 'smart'\n"
        "pick, = ask('generate m.h5 --target 1 --player p --verify')\n"
        "assert abs(pick['simulated'] - smart[pick['enemies']['lurker_elite'] - 1]) < 0.3\n");
}

Test(encounter, refuses_bad_questions)
{
    run_job("m", "model: combat\nruns: 1\nsweep: {enemies.brute: [1, 2]}\n");
    write_file("bad.csv", "enemies.brute,observed.difficulty\n1,0\n1,7\n");
    assert_refused("playfarm encounter estimate m.h5", "no monsters");
    assert_refused("playfarm encounter estimate m.h5 --set enemies.brut=1", "enemies.brute");
    assert_refused("playfarm encounter estimate bad.csv", "neither a result");
    assert_refused("playfarm encounter generate m.h5 --target tough", "no target");
    assert_refused("playfarm encounter generate m.h5 --target 1 --forbid brut+sniper", "'brute'");
    assert_refused("playfarm encounter learn m.h5 bad.csv --player p", "bad.csv:3");
    assert_refused("playfarm encounter export m.h5 -o m.h5", "m.h5: ");
    assert_refused("playfarm encounter weights m.h5", "at least two");
}

Test(encounter, follows_the_thesis_through_its_own_file)
{
    run_matrix();
    shell_ok("playfarm encounter export m.h5 -o Matrix.txt");
    check_in_python(
        "rows = list(csv.reader(open('Matrix.txt'), delimiter=';'))\n"
        "assert rows[0] == ['sep=', ''] and rows[1][32] == 'Sniper elite  Count'\n"
        "assert {len(row) for row in rows[1:]} == {34}\n"
        "weights = [110, 320, 710, 1860, 0, 790, 1470, 290, 930, 2060, 470, 960, 2050]\n"
        "S, D = (np.array([float(row[i]) for row in rows[2:]]) for i in (3, 4))\n"
        "R = np.array([list(map(int, row[21:])) for row in rows[2:]]) @ weights\n"
        "assert np.abs(D - h5py.File('m.h5')['difficulty'][:].ravel()).max() < 1e-4\n"
        "def estimate(s, r):\n"
        "    far = abs(R - r) + 1000 * abs(np.rint(S / 2000) - np.rint(s / 2000))\n"
        "    near = np.argsort(far, kind='stable')[:5]\n"
        "    return np.average(D[near], weights=far[near] if far.min() else far[near] == 0)\n"
        "open('ask.csv', 'w').write('enemies.minion,enemies.sniper,heroes.knight.hp\\n' + "
        "''.join(\n"
        "    f'{m},{s},{200 + 30 * m}\\n' for m in range(9) for s in range(1, 5)))\n"
        "def compare(more):\n"
        "    for got in json.loads(playfarm('encounter estimate Matrix.txt --method thesis "
        "--table ask.csv --json' + more)):\n"
        "        assert abs(got['estimate'] - estimate(got['party_strength'], "
        "got['enemy_rating'])) < 1e-3\n"
        "compare('')\n"
        "open('one.csv', 'w').write('enemies.sniper,observed.difficulty\\n3,2.5\\n')\n"
        "playfarm('encounter learn Matrix.txt one.csv --player p --method thesis --rate 0.5')\n"
        "miss = 2.5 - estimate(6500, 1410)\n"
        "S, R, D = np.append(S, 6500), np.append(R, 1410), np.append(D, 2.5)\n"
        "alike = 1 - abs(S - 6500) / np.maximum(S, 6500) - abs(R - 1410) / np.maximum(R, 1410)\n"
        "D = np.clip(D + 0.5 * miss * np.maximum(alike, 0), 0, 3)\n"
        "compare(' --player p')\n");
}

Test(encounter, rates_the_monsters_of_another_game)
{
    write_file("rules.yaml", "heroes: {fighter: {hp: 60, attack: 1d8+2}}\nmonsters:\n"
                             "  rat: {hp: 4, attack: 1}\n  wolf: {hp: 11, attack: 1d4}\n"
                             "  twin: {hp: 11, attack: 1d4}\n");
    run_job("m", "model: combat\nruns: 16\nparams: {rules: rules.yaml}\n"
                 "sweep: {enemies: {budgets: [1, 2, 3, 4, 5, 6]}}\n");
    check_in_python(
        "rat, wolf, twin = json.loads(playfarm('encounter weights m.h5 --json -o r.yaml'))\n"
        "assert rat['high'] < wolf['low'] < twin['rating'] < wolf['high']\n"
        "playfarm('run m.yaml --set rules=r.yaml --runs 1 -o r.h5')\n"
        "assert abs(h5py.File('r.h5')['enemy_rating'][:].min() - rat['rating']) < 0.01\n");
    assert_refused("playfarm encounter export m.h5 -o Matrix.txt", "a knight");
}

Test(encounter, serves_a_program_built_on_the_installed_library)
{
    run_matrix();
    shell_ok(
        "MAKEFLAGS= make -C %s install-encounter BUILD=$PWD/build PREFIX=$PWD/usr CFLAGS=-O1 && "
        "cc -std=c99 -Wall -Wextra -Werror %s -o game $(PKG_CONFIG_PATH=usr/lib/pkgconfig "
        "pkg-config --cflags --libs playfarm-encounter) && "
        "playfarm encounter export m.h5 -o game.encounter && head -c 999 game.encounter >cut",
        source_path("."), source_path("examples/combat/dungeon_master.c"));
    cr_assert_str_eq(shell_ok("./game | grep -c '^[01]\\...: [1-9]'"), "10\n");
    cr_assert_str_eq(shell_ok("nm -A usr/lib/*.a | grep -E 'U .*alloc' | cut -d: -f2 | uniq"),
                     "file.o\n");
    assert_refused("./game cut", "cut short");
    assert_refused("./game m.h5", "another kind");
}

Test(encounter, a_fight_that_cannot_be_won_is_not_easy)
{
    write_file("rules.yaml", "time: turns\ntime_limit: 20\n"
                             "heroes: {knight: {hp: 100, attack: 1d6, armour: 4}}\n"
                             "monsters:\n  wolf: {hp: 15, attack: 1d8+4}\n"
                             "  golem: {hp: 500, attack: 1d5, armour: 10}\n");
    const char *job = "model: combat\nruns: 200\nparams: {rules: rules.yaml}\n"
                      "sweep: {enemies: {budgets: [1, 2, 3, 4]}}\n";
    run_job("all", job);
    run_job("one", text_of("%smeasures: [difficulty]\n", job));
    check_in_python(
        "for matrix in 'all.h5', 'one.h5':\n"
        "    ask = lambda line: json.loads(playfarm(f'encounter {line} {matrix} --json'))\n"
        "    assert ask('estimate --set enemies.golem=1')[0]['estimate'] > 0.9\n"
        "    assert not any('golem' in pick['enemies']\n"
        "                   for pick in ask('generate --target easy --count 5'))\n"
        "    assert ask('generate --target 1 --monsters golem --verify')[0]['simulated'] == 1\n");
}

Test(encounter, a_matrix_of_an_earlier_version_still_answers)
{
    shell_ok("cp '%s' old.h5 && playfarm encounter estimate old.h5 --set enemies.rat=1",
             source_path("tests/models/combat/version-1.h5"));
}
