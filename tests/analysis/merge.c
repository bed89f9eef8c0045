#include "tests/analysis/checks.h"

SandboxSuite(merge);

/** Every dataset of @whole is in @merged, with the same type, axes and values. */
static void assert_same_data(const char *merged, const char *whole)
{
    check_in_python(text_of(
        "import xarray as xr\n"
        "merged, whole = (xr.open_dataset(name, engine='h5netcdf') for name in ('%s', '%s'))\n"
        "xr.testing.assert_equal(merged, whole)\n"
        "for name, variable in whole.variables.items():\n"
        "    assert merged[name].dtype == variable.dtype, name\n"
        "    assert str(sorted(merged[name].attrs.items())) == "
        "str(sorted(variable.attrs.items()))\n"
        "assert merged.complete == 1 and merged.seed == whole.seed\n",
        merged, whole));
}

static void assert_same_replay(const char *cell, const char *merged, const char *whole)
{
    const char *expected = shell_ok("playfarm replay %s --cell '%s' --run 1", whole, cell);
    assert_contains(shell_ok("playfarm replay %s --cell '%s' --run 1", merged, cell), expected);
}

Test(merge, gives_what_one_run_would_have)
{
    run_small_job();
    shell_ok("playfarm run small.yaml --sweep enemies.brute=2,4 -o even.h5 && "
             "playfarm run small.yaml --sweep enemies.brute=1:3:1 -o low.h5 && "
             "playfarm merge even.h5 low.h5 -o all.h5 && ncdump -h all.h5");
    assert_same_data("all.h5", "small.h5");
    assert_same_replay("player=smart,heroes.knight.attack=20,enemies.brute=3", "all.h5",
                       "small.h5");
}

Test(merge, joins_generated_cases)
{
    const char *job = "model: combat\nruns: 4\nsweep: {enemies: {budgets: [%s], sample: 4}}\n";
    run_job("a", text_of(job, "2"));
    run_job("b", text_of(job, "5"));
    run_job("whole", text_of(job, "2, 5"));
    shell_ok("playfarm merge a.h5 b.h5 -o all.h5");
    check_in_python(
        "for name in 'enemies', 'difficulty', 'enemy_rating':\n"
        "    assert list(h5py.File('all.h5')[name]) == list(h5py.File('whole.h5')[name])\n");
    assert_same_replay("enemies=#6", "all.h5", "whole.h5");
}

Test(merge, counts_on_through_tables_without_names)
{
    const char *const rows[] = {"1,0.5\n2,1\n", "3,2.5\n", "1,0.5\n2,1\n3,2.5\n"};
    const char *const names[] = {"a", "b", "whole"};
    for (size_t i = 0; i < 3; i++) {
        write_file("fights.csv", text_of("enemies.brute,observed.difficulty\n%s", rows[i]));
        run_job(names[i], "model: combat\nruns: 4\nsweep: {fight: {table: fights.csv}}\n");
    }
    shell_ok("playfarm merge a.h5 b.h5 -o all.h5");
    assert_same_data("all.h5", "whole.h5");
    assert_same_replay("fight=#2", "all.h5", "whole.h5");
}

Test(merge, marks_gaps_and_fills_them_later)
{
    const char *job =
        "model: combat\nruns: 4\nsweep: {enemies.brute: [%s], enemies.minion: [%s]}\n";
    run_job("a", text_of(job, "1", "1"));
    run_job("b", text_of(job, "2", "1, 2"));
    run_job("c", text_of(job, "1", "2"));
    run_job("whole", text_of(job, "1, 2", "1, 2"));
    assert_contains(shell("playfarm merge a.h5 b.h5 -o all.h5").err, "No part finished 1 of them");
    assert_contains(shell_ok("playfarm show all.h5"), "partial");
    shell_ok("playfarm merge all.h5 c.h5 -o all.h5");
    assert_same_data("all.h5", "whole.h5");
}

Test(merge, refuses_strangers)
{
    run_job("a", "model: combat\nruns: 4\nsweep: {enemies.brute: [1, 2]}\n");
    const char *const rows[][2] = {
        {"--seed 2", "it has seed 2"},
        {"--set heroes.knight.hp=50", "it has heroes.knight.hp 50"},
        {"--sweep enemies.minion=1,2", "it has the axes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        shell_ok("playfarm run a.yaml %s -o b.h5", rows[i][0]);
        assert_refused("playfarm merge a.h5 b.h5 -o all.h5", rows[i][1]);
    }
    run_job("c", "model: combat\nruns: 4\nsweep: {fight: {cases: {x: {enemies.brute: 1}}}}\n");
    run_job("d", "model: combat\nruns: 4\nsweep: {fight: {cases: {x: {enemies.brute: 2}}}}\n");
    assert_refused("playfarm merge c.h5 d.h5 -o all.h5", "does not belong with");
    cr_assert_not(g_file_test("all.h5", G_FILE_TEST_EXISTS));
}

Test(merge, joins_parts_with_different_numbers_of_runs)
{
    run_job("few", "model: combat\nruns: 4\nkeep_runs: true\nsweep: {enemies.brute: [1, 2]}\n");
    shell_ok("playfarm run few.yaml --runs 16 --sweep enemies.brute=2,3 -o many.h5 && "
             "playfarm merge few.h5 many.h5 -o all.h5");
    check_in_python(
        "f, few, many = (h5py.File(name + '.h5') for name in ('all', 'few', 'many'))\n"
        "assert list(f['runs']) == [4, 16, 16] and f.attrs['complete'] == 1\n"
        "close(f['difficulty_ci95'], [few['difficulty_ci95'][0], *many['difficulty_ci95']])\n"
        "close(np.nanmean(f['duration_runs'], 1), f['duration'])\n");
    shell_ok("playfarm replay all.h5 --cell enemies.brute=3 --run 15");
}
