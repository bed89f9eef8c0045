#include "tests/support/sandbox.h"

SandboxSuite(level_starter);

static void write_map(const char *layer, const char *objects)
{
    write_file(
        "my maps/a#1.tmx",
        text_of("<map width='3' height='1' tilewidth='10' tileheight='10'><tileset firstgid='1'/>"
                "<layer name='%s'><data encoding='csv'>1,0,0</data></layer>"
                "<objectgroup name='o'>%s</objectgroup></map>",
                layer, objects));
}

Test(level_starter, a_plain_map_gives_a_job_that_runs)
{
    write_map("Collision", "<object type='Player' x='15' y='5'/><object type='Coin' x='25' y='5'/>"
                           "<object type='odd: \"one\"&#10;runs: 0' name='a&#10;b' x='25' y='5'/>");
    shell_ok("playfarm init explore study --level 'my maps/a#1.tmx' --set tile_size=2");
    const char *job = read_file("study/job.yaml");
    assert_contains(job, "map: \"../my maps/a#1.tmx\"");
    assert_contains(job, "\n    tile_size: 2");
    assert_contains(job, "\n    types.Coin: collectible");
    cr_assert_null(strstr(job, "CHOOSE"));
    shell_ok("playfarm run study/job.yaml --runs 2 -j1 -o r.h5");
    assert_contains(shell_ok("playfarm replay r.h5"), "Coin");
    assert_refused("playfarm init explore study --level 'my maps/a#1.tmx'", "this file exists");
    assert_refused("playfarm init combat --level 'my maps/a#1.tmx'", "init explore --level");
}

Test(level_starter, what_is_unclear_is_listed_and_left_to_the_user)
{
    write_map("Rocks", "<object type='start' x='15' y='5'/><object type='start' x='25' y='5'/>");
    shell_ok("playfarm init explore --level 'my maps/a#1.tmx'");
    assert_refused("playfarm run job.yaml", "Candidates: layer 'Rocks'");
    shell_ok("sed -i 's/# walls.layer: Rocks/walls.layer: Rocks/' job.yaml");
    assert_refused("playfarm run job.yaml", "2 starts");
    shell_ok("sed -i 's/# start: {x: 2, y: 0}/start: {x: 2, y: 0}/' job.yaml");
    shell_ok("playfarm run job.yaml --runs 2 -j1");
}

Test(level_starter, a_legend_needs_settling_only_where_the_job_does_not_map_it)
{
    write_file("a.txt", ".pq\n");
    const char *said =
        shell("playfarm init explore --level a.txt --set legend.p=potion --set legend.q=quux").err;
    assert_contains(said, "unknown entity type 'quux'");
    cr_assert_null(strstr(said, "potion"));
}
