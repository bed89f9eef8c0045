#include "tests/analysis/checks.h"

SandboxSuite(export);

Test(export, gives_the_stored_numbers_exactly)
{
    run_small_job();
    check_in_python(
        "f = h5py.File('small.h5')\n"
        "def same(rows, *names):\n"
        "    for name in names:\n"
        "        assert [float(row[name]) for row in rows] == list(f[name][:].flat), name\n"
        "playfarm('export small.h5 -o out.json')\n"
        "for rows in table('export small.h5'), json.load(open('out.json')):\n"
        "    same(rows, 'runs', 'difficulty', 'difficulty_ci95', 'difficulty_p90', "
        "'duration_std')\n"
        "    assert list(rows[13])[:3] == ['player', 'heroes.knight.attack', 'enemies.brute']\n"
        "    assert [str(x) for x in rows[13].values()][:3] == ['smart', '10', '2']\n"
        "rows = table('export small.h5 --measure deaths,difficulty')\n"
        "same(rows, 'deaths', 'deaths_max')\n"
        "same(rows[::3], 'difficulty')\n"
        "assert [row['hero'] for row in rows[:3]] == list(f['hero'].asstr())\n"
        "same(table('export small.h5 -m difficulty_hist'), 'difficulty_hist')\n"
        "same(table('export small.h5 -m difficulty_runs -m duration_runs'), 'duration_runs')\n"
        "close([row['deaths'] for row in table('export small.h5 -w player=smart,hero=#1')],\n"
        "      f['deaths'][1, :, :, 1].flat)\n"
        "close([row['difficulty'] for row in table('export small.h5 --x enemies.brute')],\n"
        "      f['difficulty'][:].mean((0, 1)))\n");
}

Test(export, lists_a_grid_by_place)
{
    run_level_job();
    check_in_python("f = h5py.File('level.h5')\n"
                    "rows = table('export level.h5 -m heat -w curiosity=1')\n"
                    "close([row['heat'] for row in rows], f['heat'][1].flat)\n"
                    "close([row['x'] for row in rows[:f['x'].size]], f['x'][:])\n");
}

Test(export, keeps_text_as_text_and_describes_cases)
{
    write_file("fights.csv", "name,enemies.brute,note.why\n"
                             "=1+1,1,@home\n"
                             "\"say \"\"hi\"\", twice\",2,-x\n"
                             "\"Ørn\nline\",3,plain\n");
    run_job("odd", "model: combat\nruns: 1\nsweep: {fight: {table: fights.csv}}\n");
    check_in_python(
        "rows = table('export odd.h5')\n"
        "assert [row['fight'] for row in rows] == [\n"
        "    \"'=1+1\", 'say \"hi\", twice', '\\u00d8rn\\nline']\n"
        "[why] = [name for name in rows[0] if name.endswith('why')]\n"
        "assert [row[why] for row in rows] == [\"'@home\", \"'-x\", 'plain']\n"
        "assert rows[1]['enemies.brute'] == '2' and float(rows[1]['enemy_rating']) > 0\n"
        "assert rows[0]['difficulty_std'] == ''\n"
        "first = json.loads(playfarm('export odd.h5 --json'))[0]\n"
        "assert first['fight'] == '=1+1' and first['difficulty_std'] is None\n");
}

Test(export, refuses_without_harm)
{
    run_small_job();
    write_file("kept.csv", "mine");
    assert_refused("playfarm export small.h5 -m deaths,difficulty_hist -o kept.csv",
                   "different dimensions");
    cr_assert_eq(strcmp(read_file("kept.csv"), "mine"), 0);
    assert_refused("playfarm export small.h5 --format csv -o ./small.h5",
                   "is not an export that playfarm made");
    assert_refused("playfarm export small.h5 -o nowhere/table.csv", "cannot write here");
    cr_assert_eq(shell("playfarm export small.h5 >/dev/full").status, 1);
}
