/* Files as people save and type them give the clean file's result, or a message with the cause. */
#include "tests/support/farm.h"

FarmSuite(variants);

static void copy(const char *relative)
{
    shell_ok("cp -r '%s' .", source_path(relative));
}

Test(variants, a_row_of_sums_is_never_read_as_data)
{
    copy("examples/combat/drowned-bell/.");
    shell_ok("echo Total,,,44,355,9 >>monsters.csv");
    assert_refused("playfarm check matrix.yaml", "monsters.csv:14: the last row, 'Total'");

    copy("tests/formats/1/matrix.h5");
    write_file("f.csv", "name,enemies.rat,observed.difficulty\na,1,0.2\nSumme,1,0.2\n");
    assert_refused("playfarm encounter learn matrix.h5 f.csv --player p", "f.csv:3: the last row");
    write_file("o.csv", "name,enemies.rat,difficulty\na,1,0.2\nTotal,1,0.2\n");
    assert_refused("playfarm encounter estimate matrix.h5 --method thesis --set enemies.rat=1 "
                   "--overrides o.csv",
                   "o.csv:3: the last row");
}

Test(variants, a_level_of_growth_is_a_number)
{
    copy("examples/combat/drowned-bell/.");
    shell_ok("sed -i s/Ferryman,2,/Ferryman,2.0,/ growth.csv");
    assert_contains(shell_ok("playfarm describe matrix.yaml"), "heroes.ferryman.growth.2.hp");
    shell_ok("sed -i s/Ferryman,2.0,/Ferryman,-2,/ growth.csv");
    assert_refused("playfarm check matrix.yaml", "growth.csv:2: a level is a whole number");
}

Test(variants, the_games_matrix_survives_a_spreadsheet)
{
    copy("tests/fuzz/samples/Matrix.txt");
    const char *ask = "playfarm encounter estimate Matrix.txt --method thesis --table Matrix.txt";
    const char *clean = shell_ok("%s", ask);
    shell_ok("sed -i 's/;0;0;0;0;0;0;0;0;/;0,0;0,0;0,0;0,0;0,0;0,0;0,0;0,0;/' Matrix.txt");
    cr_assert_str_eq(shell_ok("%s", ask), clean);
    shell_ok("tail -n 1 Matrix.txt | sed s/^1/Total/ >sums && cat sums >>Matrix.txt");
    assert_refused(ask, "Matrix.txt:5: the last row");
}

Test(variants, an_editors_marks_do_no_harm_to_a_player)
{
    copy("tests/formats/1/matrix.h5");
    write_file("p",
               text_of("\uFEFF\r\n%s", read_file(source_path("tests/formats/1/thesis.player"))));
    assert_contains(shell_ok("playfarm encounter estimate matrix.h5 --player p --json "
                             "--set enemies.rat=1 --set enemies.wolf=2"),
                    "\"estimate\": 0.922");
}

Test(variants, a_log_may_be_indented)
{
    write_file("log.csv",
               "  HEADER,SAMPLE,4\n  POSITION,0,1,0,1,0,0,0\n  POSITION,1,4,0,1,0,0,0\n");
    shell_ok("playfarm import log.csv -o r.h5");
    cr_assert_eq(dataset("r.h5", "distance")[0], 3);
}

Test(variants, every_key_of_a_list_counts_whatever_ends_its_line)
{
    shell_ok("playfarm keygen && cat worker.pub client.pub | tr '\\n' '\\r' >list");
    start_coordinator("--key coordinator.key --allow-clients list");
    shell_ok("playfarm status --key client.key --coordinator-key coordinator.pub");
}

Test(variants, a_layer_of_an_unknown_type_is_not_passed_over)
{
    copy("tests/fuzz/samples/level.tmj");
    shell_ok("sed -i s/tilelayer/TileLayer/ level.tmj");
    assert_refused("playfarm level level.tmj",
                   "layer 'Collision' has the unknown type 'TileLayer'");
}

Test(variants, the_locale_and_the_folders_name_change_no_byte)
{
    copy("examples/combat/drowned-bell");
    const char *run = "--set heroes.ferryman.speed=2.5 --runs 1 --sweep enemies.wrecker=1,2";
    write_file("drowned-bell/job.yaml", "{model: combat, params: {rules: rules.yaml}}");
    shell_ok("cp -r drowned-bell 'Größe & été' && playfarm run drowned-bell/job.yaml %s -o a.h5",
             run);
    shell_ok("LC_ALL=de_DE.UTF-8 playfarm run 'Größe & été/job.yaml' %s -o 'ä b.h5'", run);
    cr_assert(same_bytes("a.h5", "ä b.h5"));
}
