#include "tests/models/level/reading.h"

SandboxSuite(level_entities);

static const char *sheet(const char *text)
{
    write_file("a.txt", "#####\n#...#\n#...#\n#####\n");
    write_file("e.csv", text);
    return "entities=e.csv";
}

Test(level_entities, whole_numbers_name_cells_and_names_become_distinct)
{
    const char *settings = sheet("name,type,x,y\nbat,ET_HAZARD_ENEMY,1,1\nbat 2,Foe,2.25,2\n"
                                 "bat,enemy,3,1\n,item,1,2\n");
    cr_assert_str_eq(
        entities_of("a.txt", settings),
        "bat enemy 1.5 1.5; bat 2 enemy 2.25 2.5; bat 3 enemy 3.5 1.5; item item 1.5 2.5");
}

Test(level_entities, further_columns_give_areas_routes_and_properties)
{
    g_autoptr(PfLevel) level = read_level(
        "a.txt", sheet("Name;Type;X;Y;Always known;Width;Height;Patrol;Damage;Heading\n"
                       "pit;enemy;2;1;TRUE;3;1;\"3 2; 1,25 2\";2,5;\nhere;start;1;2;;;;;;90\n"));
    const PfLevelEntity *pit = level->entities;
    cr_assert(level->n_entities == 1 && pit->always_known && pit->has_area && pit->place.line == 2);
    cr_assert(pit->area.left == 1 && pit->area.right == 4 && pit->area.top == 1);
    cr_assert(pit->n_patrol == 3 && pit->patrol[0].x == 2.5 && pit->patrol[2].x == 1.25);
    cr_assert_str_eq(pf_level_property(pit->properties, pit->n_properties, "damage"), "2.5");
    cr_assert(level->has_start && level->start.y == 2.5 && level->heading == 90);
}

Test(level_entities, mistakes_name_their_row)
{
    const char *const cases[][2] = {
        {"name,type,x,y\na,enmy,1,1\n",
         "e.csv:2: unknown entity type 'enmy'; did you mean 'enemy'"},
        {"name,type,x,y\na,item,9,1\n", "e.csv:2: 'a' is outside the map"},
        {"name,type,x,y\na,item,,1\n", "e.csv:2: x is empty"},
        {"name,type,x\na,item,1\n", "no column 'y'"},
        {"type,x,y,always_known\nitem,1,1,maybe\n", "e.csv:2: always_known is 'maybe'"},
        {"type,x,y,allways_known\nitem,1,1,1\n", "did you mean 'always_known'"},
        {"type,x,y,damge\nitem,1,1,1\n", "did you mean 'damage'"},
        {"type,x,y,give.key\nitem,1,1,1\n", "did you mean 'gives'"},
        {"type,x,y,patrol\nitem,1,1,north\n", "e.csv:2: patrol is 'north'"},
        {"type,x,y,patrol\nitem,1,1,1 70\n", "patrols outside the map"},
        {"type,x,y,count\nitem,1,1,9999999\n", "at most 100,000 entities"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(level_refusal("a.txt", sheet(cases[i][0])), cases[i][1]);
}

Test(level_entities, the_start_is_on_floor_and_never_guessed)
{
    sheet("type,x,y\nstart,1,1\nstart,3,2\n");
    assert_contains(level_refusal("a.txt", "play"), "has no start");
    assert_contains(level_refusal("a.txt", "play\nentities=e.csv"),
                    "Candidates: start (x 1, y 1), start (x 3, y 2)");
    assert_contains(level_refusal("a.txt", "start.x=0\nstart.y=1"),
                    "job.yaml:3: the start (x 0, y 1) is inside a wall of a.txt; the nearest floor "
                    "is at x 1, y 1");
    assert_contains(level_refusal("a.txt", "start.x=1e300\nstart.y=1"), "outside the map");
    assert_contains(level_refusal("a.txt", "start.x=1"), "set both");
    g_autoptr(PfLevel) level =
        read_level("a.txt", "play\nentities=e.csv\nstart.x=2\nstart.y=1\ntile_size=2");
    cr_assert(level->start.x == 2.5 && level->tile_size == 2 && level->origin_z == 8);
}

Test(level_entities, positions_in_the_engine_give_the_origin)
{
    const char *settings =
        sheet("type,x,y,world_x,world_z\nitem,1,1,-38.9,38.2\nitem,3,2,-36.2,37.9\n");
    g_autoptr(PfLevel) level = read_level("a.txt", settings);
    cr_assert(level->origin_x == -40 && level->origin_z == 40);
}

Test(level_entities, a_games_own_columns_are_no_misspellings)
{
    sheet("type,x,y,weight,lives,damage2,damaged\nitem,1,1,1,1,1,1\n");
    cr_assert_str_eq(entities_of("a.txt", "entities=e.csv\nother_properties=damaged"),
                     "item item 1.5 1.5");
}
