/* No output replaces what the user made. */
#include "tests/support/farm.h"

FarmSuite(overwriting);

static void assert_kept(const char *command, const char *path)
{
    shell_ok("cp %s kept", path);
    assert_refused(text_of("playfarm %s %s", command, path), "replace it with --force");
    cr_assert(same_bytes(path, "kept"), "%s changed %s", command, path);
}

static void make_files(void)
{
    shell_ok("playfarm init explore e && playfarm run e/job.yaml --runs 2 -o r.h5 && cp r.h5 o.h5"
             "&& cp '%s' r.png && echo '<!doctype html>' >mine.html && echo '<svg/>' >mine.svg",
             source_path("tests/fuzz/samples/level.png"));
}

Test(overwriting, only_an_output_of_the_same_kind_is_replaced)
{
    make_files();
    shell_ok("$PLAYFARM_PYTHON -c 'import h5py; h5py.File(\"mine.h5\", \"w\")[\"a\"] = 1'");
    const char *const slips[][2] = {
        {"run e/job.yaml -o", "e/level.txt"},
        {"run e/job.yaml -o", "mine.h5"},
        {"merge r.h5 o.h5 -o", "e/job.yaml"},
        {"plot r.h5 -o", "r.png"},
        {"plot r.h5 -o", "mine.svg"},
        {"level r.png -o", "r.png"},
        {"export r.h5 -o", "e/entities.csv"},
        {"report r.h5 -o", "o.h5"},
        {"report r.h5 -o", "mine.html"},
        {"replay r.h5 --cell 'profile=#0' --log", "e/entities.csv"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++)
        assert_kept(slips[i][0], slips[i][1]);
    shell_ok("set -e; for measure in died heat; do playfarm plot r.h5 -m $measure -o a.png;"
             "playfarm plot r.h5 -m $measure -o a.svg; playfarm export r.h5 -m $measure -o a.csv;"
             "playfarm export r.h5 -m $measure -o a.json; playfarm report r.h5; done");
    shell_ok("playfarm plot r.h5 -o mine.svg --force && grep -q playfarm mine.svg");
}

Test(overwriting, a_plot_makes_way_for_the_map_of_its_name)
{
    make_files();
    assert_contains(shell("playfarm plot r.h5").err, "Wrote r-plot.png");
    cr_assert(same_bytes("r.png", source_path("tests/fuzz/samples/level.png")));
}

Test(overwriting, a_room_is_not_replaced_by_another)
{
    shell_ok("playfarm room suggest -n 2 --save a.map && playfarm room convert a-1.map -o b.tmx &&"
             "echo repainted >playfarm-tiles.png && playfarm room convert a-1.map -o b.tmx");
    cr_assert_str_eq(read_file("playfarm-tiles.png"), "repainted\n");
    assert_kept("room convert a-2.map -o", "b.tmx");
    assert_refused("playfarm room suggest -n 2 --seed 5 --save a.map", "a-1.map: this file exists");
}

Test(overwriting, rewriting_keeps_the_mode_and_follows_links)
{
    write_file("job.yaml", "model: toy\n");
    shell_ok("mkdir far && ln -s far/r.h5 link.h5 && toyfarm run job.yaml -o link.h5 &&"
             "chmod 640 far/r.h5 && toyfarm run job.yaml --runs 3 -o link.h5 && test -L link.h5");
    cr_assert_str_eq(shell_ok("stat -c %%a far/r.h5"), "640\n");
    cr_assert_eq(dataset("far/r.h5", "runs")[0], 3);
    assert_refused("chmod 444 far/r.h5 && toyfarm run job.yaml -o link.h5", "read-only");
}

Test(overwriting, the_folder_is_synced_before_the_journal_goes)
{
    write_file("job.yaml", "model: toy\n");
    shell_ok("ASAN_OPTIONS=detect_leaks=0 strace -y -e trace=/rename,fsync,/unlink -o calls "
             "toyfarm run job.yaml");
    cr_assert(g_regex_match_simple("rename.*\"job.h5\".*\nfsync\\(\\d+<[^>]*(?<!tmp|journal)>.*\n"
                                   "(.*\n)*unlink.*journal\"",
                                   read_file("calls"), 0, 0),
              "%s", read_file("calls"));
}
