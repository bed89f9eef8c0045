/* The guides' commands as they are printed, on small files of the names that they use. */
#include "tests/support/manual.h"

SandboxSuite(recipes);

/*
 * Jobs get two runs a cell. Servers start in the background and end with the script, and they and
 * their clients meet on loopback, at the port that the coordinator was given.
 */
#define SET_UP                                                                              \
    "set -e; trap 'kill $(cat started 2>&-) 2>&- || :; wait' EXIT\n"                        \
    "playfarm() {\n"                                                                        \
    "    case $1 in\n"                                                                      \
    "    coordinator | worker) command playfarm \"$@\" >>log 2>&1 & echo $! >>started ;;\n" \
    "    run | submit | tune) command playfarm \"$@\" --runs 2 ;;\n"                        \
    "    *) command playfarm \"$@\" ;;\n"                                                   \
    "    esac\n"                                                                            \
    "}\n"

#define FIGHT "model: combat\nparams: {enemies.brute: 3}\n"

static const char *follow(const char *page, const char *heading)
{
    g_autoptr(GString) block = g_string_new(block_of(text_of("docs/%s.md", page), heading));
    g_string_replace(block, " &\n", "\n", 0);
    g_string_replace(block, "tcp://*:7700", "tcp://127.0.0.1:7700", 0);
    g_string_replace(block, "tcp://HOST:7700", "tcp://127.0.0.1:7700", 0);
    g_string_replace(block, "--listen tcp://127.0.0.1:7700", "--listen 'tcp://127.0.0.1:7700'", 0);
    g_string_replace(block, "--listen 'tcp://127.0.0.1:7700'",
                     "--listen 'tcp://127.0.0.1:*' --address-file address", 0);
    g_string_replace(block, "tcp://127.0.0.1:7700", "@address", 0);
    return shell_ok("%s%s", SET_UP, block->str);
}

Test(recipes, comparing)
{
    write_file("job.yaml", FIGHT);
    shell_ok("cp job.yaml balance.yaml; playfarm run job.yaml --runs 2 -o approved.h5");
    assert_contains(follow("comparing", "## diff"), "heroes.knight.hp");
    assert_contains(follow("comparing", "A balance check"), "No cell changed");
    follow("comparing", "## merge");
    assert_contains(shell_ok("playfarm show all.h5"), "7 cells");
}

Test(recipes, the_service_and_its_keys)
{
    write_file("job.yaml", FIGHT);
    follow("service", "# ");
    assert_contains(shell_ok("playfarm show result.h5 && rm -r address started farm"), "1 cell");
    assert_contains(follow("service", "## Keys"), "No jobs.");
}

Test(recipes, a_nightly_build_travels_and_its_failures_are_found)
{
    write_file("nightly/game.sh",
               "[ $1 != cave ] || { echo no floor at 12,7 >&2; exit 3; }\necho won\n");
    write_file("nightly/simulators.yaml",
               "simulators: {game: {each_run: 'sh game.sh {map} {seed}', parameters: {map: {type: "
               "text}}, measures: {win: {found: won}}}}");
    write_file("job.yaml", "{model: game, max_failures: 2, sweep: {map: [cave, keep]}}");
    follow("nightly", "## Builds");
    assert_contains(shell_ok("playfarm findings nightly.h5"),
                    "ended with status 3, and its last words were \"no floor at 12,7\"");
}

Test(recipes, heatmaps_and_logs)
{
    shell_ok("cp '%s'/* .; cp keep.tmx keep-new.tmx", source_path("examples/explore/levels/keep"));
    write_file("keep.yaml", "model: explore\nparams: {time_limit: 4, level.map: keep.tmx}\n");
    shell_ok("playfarm run keep.yaml --runs 50 --sweep profile=novice,explorer && playfarm run "
             "keep.yaml --runs 2 --sweep level.map=keep.tmx,keep-new.tmx -o versions.h5");
    follow("heatmaps", "## Differences");
    follow("heatmaps", "## Writing PathOS logs");
    shell_ok("echo player,time,x,y >playtest.csv; for p in 1 2 3 4 5 6; do for t in 0 1 2 3 4; do "
             "echo $p,$t,$((4 + t)),$((4 + p)); done; done >>playtest.csv");
    follow("heatmaps", "## Logs of real players");
    const char *said = follow("heatmaps", "## How like the logs");
    assert_contains(said, "ceiling");
    assert_contains(said, "aggression = ");
    shell_ok("ls change.png who-finds-what.png logs/agent-49.csv real.png where.png");
}

Test(recipes, a_mesh_and_linked_floors)
{
    write_file(
        "glb.py",
        "import json, struct\n"
        "points = struct.pack('18f', 0,0,0, 0,0,9, 9,0,9, 0,0,0, 9,0,9, 9,0,0)\n"
        "text = json.dumps({'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1]}],\n"
        "  'nodes': [{'mesh': 0}, {'name': 'Start', 'translation': [2, 0, 2]}],\n"
        "  'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],\n"
        "  'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 6, 'type': 'VEC3'}],\n"
        "  'bufferViews': [{'buffer': 0, 'byteLength': 72}], 'buffers': [{'byteLength': 72}]\n"
        "}).ljust(800).encode()\n"
        "open('level.glb', 'wb').write(struct.pack('4s3I4s', b'glTF', 2, 900, 800, b'JSON')\n"
        "  + text + struct.pack('I4s', 72, b'BIN') + points)\n");
    shell_ok("\"$PLAYFARM_PYTHON\" glb.py");
    follow("floors", "# ");
    shell_ok("test -s heat.png");

    write_file("cellar.txt", "#####\n#...#\n#...#\n#...#\n#####\n");
    write_file(
        "hall.tmx",
        "<map orientation='orthogonal' width='8' height='5' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8' tilecount='1'/>"
        "<layer name='Collision' width='8' height='5'><data encoding='csv'>1,1,1,1,1,1,1,1,"
        "1,0,0,0,0,0,0,1, 1,0,0,0,0,0,0,1, 1,0,0,0,0,0,0,1, 1,0,0,0,0,0,0,1</data></layer></map>");
    write_file("things.csv", block_of("docs/floors.md", "entities: things.csv\n```"));
    write_file("level.yaml", block_of("docs/floors.md", "Two links with the same name"));
    shell_ok("{ echo 'model: explore\nparams:'; sed 's/^/  /' level.yaml; } >job.yaml; playfarm "
             "run job.yaml --runs 2");
    assert_contains(shell_ok("playfarm export job.h5 --measure visited"), "\nchest,2,1,");
}

Test(recipes, a_campaign_and_an_arena)
{
    shell_ok("cp '%s' .", source_path("examples/campaign/crypt.txt"));
    write_file("job.yaml", block_of("docs/campaigns.md", "# "));
    assert_contains(follow("campaigns", "player: [simple, smart]\n```"), "brute");
    shell_ok("test -s curve.png -a -s deaths.png && rm deaths.png");
    follow("arena", "# ");
    shell_ok("test -s deaths.png -a -s report.html");
}

Test(recipes, encounters)
{
    write_file("examples/combat/encounters.yaml",
               "model: combat\nsweep: {party: {upgrades: [0, 6]}, enemies: {budgets: [2, 6, 10], "
               "sample: 4}}\n"
               "measures: [difficulty, wipe]\n");
    assert_contains(follow("encounters", "# "), "simulated");
    write_file("fights.csv", "enemies.brute,observed.difficulty\n1,0.1\n3,0.9\n");
    follow("encounters", "## learn");
    shell_ok("playfarm encounter weights encounters.h5 -o rated.yaml && test -s ada.player -a -s "
             "error.png -a -s adapted.png");
}
