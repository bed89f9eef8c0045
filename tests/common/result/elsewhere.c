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
    shell_ok("sed -n '/^```r$/,/^```$/p' '%s' | grep -v '^```' >recipe.R",
             source_path("docs/results.md"));
    assert_contains(shell_ok("Rscript recipe.R"), "brute");
}

static void assert_read_everywhere(const char *paths)
{
    shell_ok("\"$PLAYFARM_PYTHON\" '%s' %s", source_path("tests/common/result/readers.py"), paths);
}

Test(elsewhere, every_reader_opens_a_result_of_every_model)
{
    shell_ok("for model in combat explore arena; do playfarm init $model $model && "
             "playfarm run $model/job.yaml --runs 1 -o $model.h5 || exit 1; done");
    shell_ok(
        "playfarm run '%s' --runs 1 --sweep search.generations=2 --sweep preset=big -o rooms.h5",
        source_path("examples/dungeon/presets.yaml"));
    write_file("log.csv", "player,time,x,y\nann,0,1,1\nann,8,3,1\n");
    write_file("hall.txt", "#####\n#...#\n#####\n");
    shell_ok("playfarm import log.csv --level hall.txt -o logs.h5");
    run_small_job();
    shell_ok("playfarm run small.yaml --sweep enemies.brute=5 -o more.h5 && "
             "playfarm merge small.h5 more.h5 -o merged.h5");
    assert_read_everywhere("combat.h5 explore.h5 arena.h5 rooms.h5 logs.h5 merged.h5");
}

Test(elsewhere, the_stored_job_means_the_same_to_another_yaml_reader)
{
    write_file("job.yaml", "model: combat\nruns: 1\nsweep: {mood: {cases: "
                           "{no: {enemies.brute: 1}, 010: {enemies.brute: 2}}}}\n");
    write_file("read.py",
               "import h5py, yaml\njob = yaml.safe_load(h5py.File('job.h5').attrs['job'])\n"
               "print(*job['sweep']['mood']['cases'])\n");
    cr_assert_str_eq(shell_ok("playfarm run job.yaml -q && \"$PLAYFARM_PYTHON\" read.py"),
                     "no 010\n");
}

Test(elsewhere, no_unit_or_name_upsets_a_reader)
{
    write_file("sim.py",
               "import json, sys\n"
               "units = ['seconds', 'days', 'hours since start', 'sincerity', 'µs']\n"
               "print(json.dumps({'playfarm': 1, 'version': '1', 'measures':\n"
               "    {f'm{i}': {'unit': unit} for i, unit in enumerate(units)}}), flush=True)\n"
               "for line in sys.stdin:\n"
               "    print(json.dumps({'runs': [{f'm{i}': 1.5 for i in range(5)}\n"
               "        for _ in json.loads(line)['seeds']]}), flush=True)\n");
    write_file("cases.csv", "name,n,note.cafe\u0301 au lait\nà,1,x\nb,2,\n");
    write_file("job.yaml",
               "model: sim\nruns: 2\nsweep: {'é, (a b)': {table: cases.csv}, time: [1, 2]}\n");
    shell_ok("playfarm run job.yaml --simulator \"sim=$PLAYFARM_PYTHON sim.py\"");
    assert_read_everywhere("job.h5");
    assert_contains(shell_ok("playfarm show job.h5"), "m2 (hours after start)");

    const char *const names[] = {" a", "a ", "a\\tb", "e\u0301", "_nc4_non_coord_a"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        write_file("job.yaml",
                   text_of("model: combat\nsweep: {\"%s\": {cases: {a: {enemies.brute: 1}}}}\n",
                           names[i]));
        assert_refused("playfarm run job.yaml", "give it a plain name");
    }
}
