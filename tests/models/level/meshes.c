/* Meshes that the tests build themselves, and worlds of several maps. */
#include "tests/analysis/checks.h"

SandboxSuite(level_meshes);

/** Writes a yard, a ramp up to a gallery above it, a wall, a mound and two named nodes. */
static void write_mesh(const char *path, const char *axes, int scale)
{
    if (strstr(shell("touch none.obj; playfarm level none.obj").err, "built without") != NULL)
        cr_skip_test("built without meshes");
    check_in_python(
        text_of("out = open('%s', 'w')\n"
                "def quad(*corners):\n"
                "    for x, y, z in corners: print('v', *[%d * c for c in (%s)], file=out)\n"
                "    print('f -4 -3 -2 -1', file=out)\n"
                "def slab(x0, x1, z0, z1, y0, y1):\n"
                "    quad((x0, y0, z0), (x0, y0, z1), (x1, y1, z1), (x1, y1, z0))\n"
                "print('o ground', file=out)\n"
                "slab(100, 140, -20, 0, 0, 0); slab(110, 120, -20, -16, 0, 4); slab(120, 140, -20, "
                "-8, 4, 4)\n"
                "quad((105, 0, -5), (105, 3, -5), (105, 3, 0), (105, 0, 0))\n"
                "print('o Start', file=out); slab(101, 102, -2, -1, 0.1, 0.1)\n"
                "print('o Prize.001', file=out); slab(135, 136, -12, -11, 4.5, 4.5)\n"
                "out.close()\n",
                path, scale, axes));
}

#define JOB "model: explore\nruns: 64\nparams: {level: {map: %s, types.Prize: final_goal%s}}\n"

Test(level_meshes, floors_above_floors_keep_their_coordinates)
{
    write_mesh("a.obj", "x, y, z", 1);
    write_file("w.csv",
               "x1,y1,z1,x2,y2,z2\n130,0,-12,130,4,-12\n103,0,-1,107,0,-1\n103,0,-1,500,0,0\n");
    check_in_python("level = json.loads(playfarm('level a.obj --set types.Prize=final_goal --json "
                    "--paths w.csv'))\n"
                    "assert len(level['floors']) == 2 and abs(level['start']['x'] - 101.5) < 0.3\n"
                    "prize = level['entities'][0]\n"
                    "assert abs(prize['y'] - 4) < 0.3 and abs(prize['z'] + 11.5) < 0.3\n"
                    "up, around, away = level['paths']\n"
                    "assert 35 < up < 45 and 9 < around < 11.5 and away is None, level['paths']\n");
    run_job("r", text_of(JOB, "a.obj", ""));
    check_in_python(
        "r = h5py.File('r.h5')\n"
        "assert r['finished'][()].mean() > 0.9 and r['heat'].shape[-3] == 2\n"
        "assert 98 < r['x'][0] < 101 and -22 < r['y'][0] < -19 and -1 < r['y'][-1] < 2\n");

    /* A result needs the mesh no more, and its logs lie on the mesh again. */
    shell_ok("mv a.obj b.obj && playfarm replay r.h5 --run 1 --log one.csv && playfarm plot r.h5 "
             "-o r.png");
    shell_ok("playfarm import one.csv --level b.obj --set types.Prize=final_goal -o l.h5");
    check_in_python("r = h5py.File('l.h5')\n"
                    "assert r['finished'][()].mean() == 1 and r['distance'][()].mean() < 3.6 * "
                    "r['time'][()].mean()\n");
}

Test(level_meshes, z_may_be_up_and_units_centimetres)
{
    write_mesh("a.obj", "x, -z, y", 100);
    run_job("r", text_of(JOB, "a.obj", ", mesh: {scale: 0.01, up: z}"));
    check_in_python(
        "r = h5py.File('r.h5')\n"
        "assert r['finished'][()].mean() > 0.9 and 19 < r['y'][0] < 22 and r['y'][-1] < 1\n");
}

Test(level_meshes, a_mesh_starts_a_job_for_either_model_and_any_threads_agree)
{
    write_mesh("a.obj", "x, y, z", 1);
    for (const char *const *model = (const char *[]){"explore", "arena", NULL}; *model != NULL;
         model++) {
        shell_ok("playfarm init %s %s --level a.obj", *model, *model);
        shell_ok("cd %s && for n in 1 3; do playfarm run job.yaml --runs 24 --threads $n -o $n.h5; "
                 "done && playfarm plot 1.h5 -o heat.png && playfarm findings 1.h5",
                 *model);
        check_in_python(text_of("a, b = (h5py.File(f'%s/{n}.h5')['heat'][()] for n in (1, 3))\n"
                                "assert (a == b).all() and a.reshape(2, -1).sum(1).min() > 0\n",
                                *model));
    }
}

Test(level_meshes, a_hill_hides_what_is_behind_it)
{
    write_mesh("unused.obj", "x, y, z", 1);
    write_file("e.csv", "name,type,x,y,z\nin,start,2,0,2\nfar,poi,38,0,2\n");
    for (int height = 1; height <= 4; height += 3) {
        write_file("hill.obj", text_of("v 0 0 0\nv 0 0 4\nv 20 %d 4\nv 20 %d 0\nv 40 0 4\nv 40 0 "
                                       "0\nf 1 2 3 4\nf 4 3 5 6\n",
                                       height, height));
        run_job(text_of("r%d", height),
                "model: explore\nruns: 8\nparams: {time_limit: 0.3, sight.angle: 360, level: {map: "
                "hill.obj, entities: e.csv}}\n");
        check_in_python(
            text_of("assert h5py.File('r%d.h5')['seen'][()].sum() == %d\n", height, height == 1));
    }
}

Test(level_meshes, a_bad_mesh_is_refused)
{
    write_mesh("a.obj", "x, y, z", 10000);
    assert_refused("playfarm level a.obj", "mesh.scale");
    write_file("cut.glb", "glTF\2 and no more");
    write_file("points.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\n# and not one face\n");
    write_file("nan.obj", "v nan 0 0\nv 1e39 0 0\nv 0 0 1\nf 1 2 3\n");
    for (const char *const *name =
             (const char *[]){"none.obj", "cut.glb", "points.obj", "nan.obj", NULL};
         *name != NULL; name++)
        assert_refused(text_of("playfarm level %s", *name), *name);
}

static void write_tiled(const char *path, const char *objects)
{
    write_file(path, text_of("{\"width\":3,\"height\":2,\"tilewidth\":8,\"tileheight\":8,"
                             "\"orientation\":\"orthogonal\",\"tilesets\":[],"
                             "\"layers\":[{\"type\":\"tilelayer\",\"name\":\"Walls\",\"width\":3,"
                             "\"height\":2,\"data\":[0,0,0,0,0,0]},"
                             "{\"type\":\"objectgroup\",\"name\":\"Things\",\"objects\":[%s]}]}",
                             objects));
}

Test(level_meshes, maps_of_a_tiled_world_join_where_they_touch_and_by_their_doors)
{
    write_tiled("west.tmj", "{\"id\":1,\"type\":\"start\",\"x\":4,\"y\":4}");
    write_tiled("east.tmj", "{\"id\":1,\"type\":\"door\",\"x\":20,\"y\":4,\"properties\":[{"
                            "\"name\":\"to\",\"value\":\"porch\"}]}");
    write_tiled("house.tmj", "{\"id\":1,\"name\":\"porch\",\"x\":4,\"y\":4},{\"id\":2,\"type\":"
                             "\"exit\",\"x\":20,\"y\":12}");
    write_file("all.world",
               "{\"maps\":[{\"fileName\":\"west.tmj\",\"x\":0,\"y\":0},{\"fileName\":\"east.tmj\","
               "\"x\":24,\"y\":0},{\"fileName\":\"house.tmj\",\"x\":80,\"y\":0}]}");
    run_job("r",
            "model: explore\nruns: 20\nparams: {level: {map: all.world, walls.layer: none}}\n");
    check_in_python("r = h5py.File('r.h5')\n"
                    "assert r['finished'][()].mean() == 1 and r['heat'].shape[-2:] == (2, 13)\n");
}

static void write_rpg_map(int id, const char *event)
{
    write_file(text_of("data/Map%03d.json", id),
               text_of("{\"width\":3,\"height\":1,\"tilesetId\":1,\"scrollType\":0,\"data\":[1,%d,"
                       "1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],\"events\":[null%s]}",
                       id, event));
}

Test(level_meshes, rpg_maker_maps_follow_their_transfers_and_blocked_sides)
{
    write_file("data/System.json", "{\"startMapId\":1,\"startX\":0,\"startY\":0}");
    write_file("data/MapInfos.json",
               "[null,{\"id\":1,\"name\":\"Town\"},{\"id\":2,\"name\":\"Cave\"}]");
    write_file("data/Tilesets.json", "[null,{\"flags\":[16,0,4,4]}]");
    write_rpg_map(2, "");
    write_rpg_map(1, ",{\"id\":1,\"name\":\"Gate\",\"x\":1,\"y\":0,\"pages\":[{\"list\":[{\"code\":"
                     "201,\"parameters\":[0,2,0,0,2,0]}]}]}");
    check_in_python(
        "level = json.loads(playfarm('level data/System.json --json'))\n"
        "assert [each['name'] for each in level['floors']] == ['1 Town', '2 Cave']\n"
        "assert level['links'][0]['to']['floor'] == '2 Cave' and level['reachable_cells'] == 5\n");
}
