#include "tests/models/level/reading.h"

SandboxSuite(level_ldtk);

static void write_json(const char *path, const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    write_file(path, json);
}

static void write_project(const char *version)
{
    write_json("p/one.ldtkl",
               "{'pxWid':32,'pxHei':32,'layerInstances':["
               "{'__identifier':'Things','__type':'Entities','__gridSize':16,'entityInstances':["
               " {'__identifier':'Enemy','px':[24,32],'__pivot':[0.5,1],'width':16,'height':32,"
               "  'fieldInstances':[{'__identifier':'patrol','__type':'Array<Point>',"
               "                     '__value':[{'cx':0,'cy':1}]}]}]},"
               "{'__identifier':'Fine','__type':'IntGrid','__gridSize':8,'__cWid':4,'__cHei':4,"
               " 'intGridCsv':[1,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1]},"
               "{'__identifier':'Ground','__type':'IntGrid','layerDefUid':5,'__gridSize':16,"
               " '__cWid':2,'__cHei':2,'intGridCsv':[1,2,0,0]}]}");
    write_json(
        "p.ldtk",
        text_of(
            "{'jsonVersion':'%s','defs':{'layers':[{'uid':5,'intGridValues':["
            "{'value':1,'identifier':'walls'},{'value':2,'identifier':'water'}]}]},"
            "'levels':[],'worlds':["
            "{'identifier':'A','levels':[{'identifier':'Cliff','externalRelPath':'p/one.ldtkl'},"
            "                            {'identifier':'Twin','externalRelPath':'p/gone.ldtkl'}]},"
            "{'identifier':'B','levels':[{'identifier':'Twin','externalRelPath':'p/one.ldtkl'}]}]}",
            version));
}

Test(level_ldtk, a_name_picks_one_level_of_several_worlds)
{
    write_project("1.5.3");
    cr_assert_str_eq(sketch("p.ldtk", "name=cliff"), "#./..");
    cr_assert_str_eq(sketch("p.ldtk", "name=B/Twin\nobstacles.values=water"), "#~/..");
    assert_contains(level_refusal("p.ldtk", ""), "one of A/Cliff, A/Twin, B/Twin");
    assert_contains(level_refusal("p.ldtk", "name=Twin"), "several worlds");
    assert_contains(level_refusal("p.ldtk", "name=A/Twin"), "p/gone.ldtkl");
    assert_contains(level_refusal("p.ldtk", "name=Moon"), "unknown level 'Moon'");
    assert_contains(level_refusal("p/one.ldtkl", ""), "name the .ldtk file");
    write_project("0.8.1");
    assert_contains(level_refusal("p.ldtk", ""), "too old");
}

Test(level_ldtk, the_walls_layer_sets_the_size_of_a_cell)
{
    write_project("0.9.3");
    cr_assert_str_eq(entities_of("p.ldtk", "name=Cliff"), "Enemy enemy 1.5 1.5");
    cr_assert_str_eq(
        sketch("p.ldtk", "name=Cliff\nwalls.layer=Fine\ndark.layer=Ground\ndark.values=2"),
        "#.,,/..,,/..../...#");
    g_autoptr(PfLevel) level = read_level("p.ldtk", "name=Cliff\nwalls.layer=Fine");
    const PfLevelEntity *enemy = level->entities;
    cr_assert(enemy->at.x == 3 && enemy->n_patrol == 2 && enemy->patrol[1].x == 1);
}

Test(level_ldtk, a_patrol_may_be_a_single_point)
{
    write_project("1.5.3");
    shell_ok("sed -i -E 's/Array<Point>/Point/; s/\\[(\\{.cx[^}]*\\})]/\\1/' p/one.ldtkl");
    assert_contains(read_file("p/one.ldtkl"), "\"__value\":{");
    g_autoptr(PfLevel) level = read_level("p.ldtk", "name=Cliff");
    cr_assert(level->entities->n_patrol == 2 && level->entities->patrol[1].x == 0.5);
}
