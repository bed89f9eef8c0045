/* Results open in other people's tools, with their labels. */
#include "tests/analysis/checks.h"

SandboxSuite(elsewhere);

Test(elsewhere, xarray_h5py_and_ncdump_find_the_axes)
{
    run_small_job();
    run_level_job();
    run_job("one", "model: combat\nruns: 2\nparams: {enemies.brute: 1}\n");
    check_in_python(
        "import xarray as xr\n"
        "axes = ('player', 'heroes.knight.attack', 'enemies.brute')\n"
        "f = h5py.File('small.h5')\n"
        "assert tuple(d.keys()[0] for d in f['deaths'].dims) == axes + ('hero',)\n"
        "assert list(f['player'].asstr()) == ['simple', 'smart']\n"
        "for engine in 'h5netcdf', 'netcdf4':\n"
        "    data = xr.open_dataset('small.h5', engine=engine)\n"
        "    assert data.difficulty.dims == axes and data.duration.units == 's'\n"
        "    cell = data.sel({'player': 'smart', axes[1]: 20, axes[2]: 4, 'hero': 'ranger'})\n"
        "    close([cell.duration, cell.deaths], [f['duration'][1, 1, 3], f['deaths'][1, 1, 3, "
        "1]])\n"
        "    assert data.difficulty_hist.dims == axes + ('difficulty_bin',)\n"
        "    level = xr.open_dataset('level.h5', engine=engine)\n"
        "    assert level.heat.dims == ('curiosity', 'y', 'x')\n"
        "    assert xr.open_dataset('one.h5', engine=engine).runs.item() == 2\n");
    const char *dump = shell_ok("ncdump -v player small.h5");
    assert_contains(dump, "double difficulty(player, heroes.knight.attack, enemies.brute)");
    assert_contains(dump, "player = \"simple\", \"smart\"");
}

Test(elsewhere, the_documented_recipes_run)
{
    shell_ok("playfarm run '%s' --runs 1 -o matrix.h5", source_path("examples/combat/matrix.yaml"));
    g_auto(GStrv) parts = g_strsplit(read_file(source_path("docs/results.md")), "```python\n", -1);
    cr_assert_eq(g_strv_length(parts), 3);
    const char *const expected[] = {"party_strength", "the hardest group is"};
    for (size_t i = 0; i < 2; i++) {
        *strstr(parts[i + 1], "```") = '\0';
        write_file("recipe.py", parts[i + 1]);
        assert_contains(shell_ok("\"$PLAYFARM_PYTHON\" recipe.py"), expected[i]);
    }
}
