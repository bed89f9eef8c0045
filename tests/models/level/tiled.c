#include "tests/models/level/reading.h"

#include "common/base/random.h"
#include "models/level/sim/space/reach.h"

#include <zlib.h>
#include <zstd.h>

SandboxSuite(level_tiled);

static const char TILESET[] = "<tileset firstgid='1' name='main'><tile id='1' type='pond'>"
                              "<properties><property name='deep' type='bool' value='true'/>"
                              "</properties></tile><tile id='2' class='foe'/></tileset>";

static void write_map(const char *attributes, const char *body)
{
    write_file("m.tmx",
               text_of("<?xml version='1.0'?>\n<map %s tilewidth='10' tileheight='10'>\n%s\n%s"
                       "</map>",
                       attributes, TILESET, body));
}

static void write_objects(const char *objects)
{
    write_map("width='5' height='4'",
              text_of("<objectgroup name='things'>%s</objectgroup>", objects));
}

static const char *packed(const char *compression, const void *gids, size_t size)
{
    uLongf length = compressBound(size) + 64;
    g_autofree Bytef *out = g_malloc(length);
    if (g_str_equal(compression, "zlib"))
        compress(out, &length, gids, size);
    else if (g_str_equal(compression, "zstd"))
        length = ZSTD_compress(out, length, gids, size, 1);
    else
        memcpy(out, gids, length = size);
    g_autofree char *text = g_base64_encode(out, length);
    return text_of(
        "<layer name='Collision'><data encoding='base64' compression='%s'>\n %s\n</data></layer>",
        compression, text);
}

Test(level_tiled, every_encoding_gives_the_same_cells)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        PfRandom random = pf_random_stream(seed, 0, 0);
        uint32_t gids[12] = {1, 0};
        const char *csv = "", *xml = "", *expected = "";
        for (size_t i = 0; i < 12; i++) {
            if (i >= 2)
                gids[i] = pf_random_below(&random, 3);
            expected =
                text_of("%s%s%c", expected, i > 0 && i % 4 == 0 ? "/" : "", gids[i] ? '#' : '.');
            gids[i] |= pf_random_below(&random, 16) << 28;
            csv = text_of("%s%s%u", csv, i > 0 ? ",\n" : "", gids[i]);
            xml = text_of("%s<tile gid='%u'/>", xml, gids[i]);
        }
        const char *const layers[] = {
            text_of("<layer name='Collision'><data encoding='csv'>%s</data></layer>", csv),
            text_of("<layer name='Collision'><data>%s</data></layer>", xml),
            packed("", gids, sizeof gids), packed("zlib", gids, sizeof gids),
            packed("zstd", gids, sizeof gids)};
        for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
            write_map("width='4' height='3'", layers[i]);
            cr_assert_str_eq(sketch("m.tmx", ""), expected);
        }
        write_file("m.tmj",
                   text_of("{\"width\":4,\"height\":3,\"tilewidth\":8,\"tileheight\":8,"
                           "\"tilesets\":[{\"firstgid\":1}],\"layers\":[{\"type\":\"tilelayer\","
                           "\"name\":\"collisions\",\"data\":[%s]}]}",
                           csv));
        cr_assert_str_eq(sketch("m.tmj", ""), expected);
    }
}

Test(level_tiled, walls_are_narrowed_by_id_property_type_and_group)
{
    write_map(
        "width='4' height='1'",
        "<group name='g'><layer name='Walls'><data encoding='csv'>1,2,3,0</data></layer></group>");
    assert_contains(level_refusal("m.tmx", ""), "Candidates: layer 'Walls', property 'deep'");
    cr_assert_str_eq(sketch("m.tmx", "walls.layer=walls"), "###.");
    cr_assert_str_eq(sketch("m.tmx", "walls.layer=g\nobstacles.tiles=1"), "#~#.");
    cr_assert_str_eq(sketch("m.tmx", "walls.tiles=0, 2-9\ndark.type=pond"), "#,##");
    cr_assert_str_eq(sketch("m.tmx", "walls.property=deep"), ".#.#");
    cr_assert_str_eq(sketch("m.tmx", "walls.layer=none"), "....");
    assert_contains(level_refusal("m.tmx", "walls.layer=Wals"), "job.yaml:2: unknown layer 'Wals'");
    assert_contains(level_refusal("m.tmx", "walls.property=deap"), "did you mean 'deep'");
    assert_contains(level_refusal("m.tmx", "walls.tiles=77"), "picks no cell");
    assert_contains(level_refusal("m.tmx", "walls.tiles=rock"), "not a tile id");
}

Test(level_tiled, closed_shapes_block_the_cells_whose_centres_they_hold)
{
    const char *const cases[][2] = {
        {"x='6' y='4' width='20' height='12'>", ".##../.##../...../....."},
        {"x='20' y='0' width='30' height='10' rotation='90'>", ".#.../.#.../.#.../....."},
        {"x='0' y='0' width='40' height='40'><ellipse/>", ".##../####./####./.##.."},
        {"x='0' y='0' width='40' height='40'><capsule/>", ".##../####./####./.##.."},
        {"x='0' y='0' width='100' height='40'><capsule/>", ".####/#####/#####/.####"},
        {"x='0' y='0'><polygon points='0,0 32,0 0,32'/>", "###../##.../#..../....."},
        {"x='10' y='40' gid='1' width='10' height='20'>", "...../...../.#.../.#..."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_objects(text_of("<object %s</object>", cases[i][0]));
        cr_assert_str_eq(sketch("m.tmx", "walls.layer=things"), cases[i][1]);
    }
}

Test(level_tiled, an_infinite_map_spans_what_is_painted)
{
    write_map("width='100' height='100' infinite='1'",
              "<layer name='Collision'><data encoding='csv'>"
              "<chunk x='-2' y='-2' width='2' height='2'>0,0,0,1</chunk>"
              "<chunk x='0' y='0' width='2' height='2'>0,1,0,0</chunk></data></layer>"
              "<objectgroup offsetx='10'><object type='item' x='-5' y='-5'/></objectgroup>");
    cr_assert_str_eq(sketch("m.tmx", ""), "#../..#");
    cr_assert_str_eq(entities_of("m.tmx", ""), "item item 1.5 0.5");
}

Test(level_tiled, objects_take_what_they_lack_from_templates_and_tiles)
{
    write_file("parts/t.tx", "<template><tileset firstgid='7' source='../sets/s.tsj'/>"
                             "<object name='R&amp;D' gid='8' width='10' height='10'/></template>");
    write_file("sets/s.tsj", "{\"tiles\": [{\"id\": 1, \"type\": \"item\"}]}");
    write_objects("<object template='parts/t.tx' x='10' y='20'/>"
                  "<object gid='2147483651' x='30' y='30' width='10' height='20'/>");
    cr_assert_str_eq(entities_of("m.tmx", "walls.layer=none"),
                     "R&D item 1.5 1.5; foe enemy 3.5 2.5");
    shell_ok("rm sets/s.tsj");
    assert_contains(level_refusal("m.tmx", ""), "parts/t.tx:1: cannot read 'parts/../sets/s.tsj'");
}

Test(level_tiled, types_are_mapped_with_counts_and_details)
{
    write_objects(
        "<object name='bat' type='Spawn Zone' x='0' y='0' width='30' height='20'><properties>"
        "<property name='number' value='2,4'/></properties></object>"
        "<object type='Loot' x='45' y='5'><properties><property name='kind' value='Crown'/>"
        "</properties></object><object type='Loot' x='45' y='15'/>");
    g_autoptr(PfLevel) level = read_level(
        "m.tmx", "walls.layer=none\ntypes.spawn_zone.type=enemy\ntypes.Spawn Zone.count=number\n"
                 "types.Loot=item\ntypes.Loot/Crown=goal\ntypes.Loot.always_known=yes");
    cr_assert_eq(level->n_entities, 5);
    for (size_t i = 0; i < 3; i++)
        cr_assert(level->entities[i].at.x < 3 && level->entities[i].at.y < 2 &&
                  level->entities[i].at.x + 10 * level->entities[i].at.y !=
                      level->entities[(i + 1) % 3].at.x + 10 * level->entities[(i + 1) % 3].at.y);
    cr_assert_str_eq(level->entities[3].type, "goal");
    cr_assert(level->entities[4].always_known);
    assert_contains(level_refusal("m.tmx", "types.Loot=itme"), "job.yaml:2: unknown entity type");
    assert_contains(level_refusal("m.tmx", "types.Loot=item\ntypes.Loot.count=n"), "the count 'n'");
}

Test(level_tiled, patrols_follow_polylines_there_and_back)
{
    write_objects("<object id='1' type='enemy' x='5' y='5'><properties>"
                  "<property name='patrol' type='object' value='2'/></properties></object>"
                  "<object id='2' x='5' y='5'><polyline points='0,0 20,0 20,20'/></object>");
    g_autoptr(PfLevel) level = read_level("m.tmx", "walls.layer=none");
    const PfLevelPoint route[] = {{0.5, 0.5}, {2.5, 0.5}, {2.5, 2.5}, {2.5, 0.5}};
    cr_assert_eq(level->entities[0].n_patrol, 4);
    cr_assert_arr_eq(level->entities[0].patrol, route, sizeof route);
}

Test(level_tiled, broken_and_oversized_maps_are_refused)
{
    const char *const cases[][3] = {
        {"width='2' height='1'", "<layer><data encoding='csv'>1</data></layer>",
         "m.tmx:4: layer '' holds 1 tiles"},
        {"width='2' height='1'", "<layer><data encoding='csv'>1,x</data></layer>", "damaged"},
        {"width='2' height='1'",
         "<layer><data encoding='base64' compression='gzip'>AAAA</data></layer>", "damaged"},
        {"width='2' height='1'", "<layer><data encoding='rot13'/></layer>", "unknown encoding"},
        {"width='2' height='1'", "<layer>", "m.tmx:4: this is not valid XML"},
        {"width='2' height='1'", "<tileset firstgid='9' source='gone.tsx'/>", "needs this tileset"},
        {"width='2' height='1'", "<objectgroup><object x='left'/></objectgroup>",
         "no valid position"},
        {"width='100000' height='100000'", "", "too large"},
        {"width='-1' height='1'", "", "whole numbers"},
        {"width='2' height='1' orientation='hexagonal'", "", "hexagonal maps cannot be simulated"},
        {"width='2' height='1' orientation='staggered'", "", "staggered maps cannot be simulated"},
        {"infinite='1'",
         "<layer><data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk>"
         "<chunk x='900000000' y='0' width='1' height='1'>1</chunk></data></layer>",
         "too large"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_map(cases[i][0], cases[i][1]);
        assert_contains(level_refusal("m.tmx", ""), cases[i][2]);
    }
    const char *nested = "";
    for (int i = 0; i < 100; i++)
        nested = text_of("<group>%s</group>", nested);
    write_map("width='2' height='1'", nested);
    assert_contains(level_refusal("m.tmx", ""), "nested");
    write_file("m.json", "{\"name\": 3}");
    assert_contains(level_refusal("m.json", ""), "no map of Tiled, LDtk or RPG Maker");
}

Test(level_tiled, decompression_stops_at_the_stated_size)
{
    g_autofree void *zeros = g_malloc0(8 << 20);
    for (int i = 0; i < 2; i++) {
        write_map("width='2' height='2'", packed(i == 0 ? "zlib" : "zstd", zeros, 8 << 20));
        assert_contains(level_refusal("m.tmx", ""), "more than the 4 tiles of its stated size");
    }
}

Test(level_tiled, xml_loads_no_other_file_and_expands_no_entity)
{
    static const char MAP[] = "<map width='1' height='1' tilewidth='1' tileheight='1'>"
                              "<objectgroup><object type='item' name='%s'/></objectgroup></map>";
    write_file("own.dtd", "<!ENTITY word 'expanded'>");
    write_file("m.tmx", text_of("<!DOCTYPE map SYSTEM 'own.dtd'>%s", text_of(MAP, "plain")));
    cr_assert_str_eq(entities_of("m.tmx", "walls.layer=none"), "plain item 0 0");
    write_file("m.tmx", text_of("<!DOCTYPE map SYSTEM 'own.dtd'>%s", text_of(MAP, "&word;")));
    assert_contains(level_refusal("m.tmx", "walls.layer=none"), "'word' not defined");
    const char *const declarations[] = {"word 'a'", "word SYSTEM 'own.dtd'",
                                        "% word SYSTEM 'own.dtd'"};
    for (size_t i = 0; i < G_N_ELEMENTS(declarations); i++) {
        write_file("m.tmx", text_of("<!DOCTYPE map [<!ENTITY %s>]>%s", declarations[i],
                                    text_of(MAP, "&word;")));
        assert_contains(level_refusal("m.tmx", "walls.layer=none"), "entities are not expanded");
    }
}

Test(level_tiled, a_tile_object_without_a_size_stands_in_its_own_cell)
{
    write_objects("<object name='bat' type='enemy' gid='1' x='10' y='20'/>");
    cr_assert_str_eq(entities_of("m.tmx", "walls.layer=none"), "bat enemy 1.5 1.5");
}

Test(level_tiled, the_members_of_a_class_are_properties)
{
    write_objects("<object type='enemy' x='5' y='5'><properties>"
                  "<property name='gives' type='class'><properties>"
                  "<property name='key' type='int' value='2'/></properties></property>"
                  "</properties></object>");
    g_autofree char *json = g_strdelimit(
        g_strdup("{'width':1,'height':1,'tilewidth':10,'tileheight':10,'layers':["
                 "{'type':'objectgroup','objects':[{'type':'enemy','x':5,'y':5,'properties':["
                 "{'name':'gives','type':'class','value':{'key':2}}]}]}]}"),
        "'", '"');
    write_file("m.tmj", json);
    for (int i = 0; i < 2; i++) {
        g_autoptr(PfLevel) level = read_level(i == 0 ? "m.tmx" : "m.tmj", "walls.layer=none");
        const PfLevelEntity *foe = level->entities;
        cr_assert_str_eq(pf_level_property(foe->properties, foe->n_properties, "gives.key"), "2");
    }
}

Test(level_tiled, what_would_fill_the_memory_is_refused_before_it_is_built)
{
    g_autofree char *lists = g_strnfill(5000001, '[');
    write_file("m.tmj", lists);
    assert_contains(level_refusal("m.tmj", ""), "5,000,000 tags, objects and lists");
    g_autofree char *points = g_strnfill(2 * 4000001, ' ');
    for (size_t i = 0; points[i] != '\0'; i += 2)
        points[i] = ',';
    write_objects(text_of("<object><polygon points='%s'/></object>", points));
    assert_contains(level_refusal("m.tmx", ""), "more than 4,000,000 points");
}

static uint32_t count_regions(const char *settings)
{
    g_autoptr(PfLevel) level = read_level("m.tmx", settings);
    g_auto(PfTerrain) terrain;
    pf_terrain_init(&terrain, level);
    return terrain.regions->count;
}

Test(level_tiled, a_wall_across_the_map_parts_it_however_thin_it_is)
{
    write_objects("<object x='17' y='0' width='6' height='40'/>");
    cr_assert_eq(count_regions("walls.layer=things"), 2);
    write_objects("<object x='17' y='0' width='6' height='30'/>");
    cr_assert_eq(count_regions("walls.layer=things"), 1);
    for (uint64_t seed = 0; seed < 40; seed++) {
        PfRandom random = pf_random_stream(seed, 0, 0);
        const uint32_t top = 10 + 5 * pf_random_below(&random, 7);
        const uint32_t bottom = 10 + 5 * pf_random_below(&random, 7);
        write_objects(
            seed % 2 ? text_of("<object><polyline points='%u,0 %u,40'/></object>", top, bottom)
                     : text_of("<object><polygon points='%u,0 %u,40 %u.5,40 %u.5,0'/></object>",
                               top, bottom, bottom, top));
        cr_assert_eq(count_regions("walls.layer=things"), 2, "from %u to %u", top, bottom);
    }
}

Test(level_tiled, an_entity_on_the_walls_layer_is_no_wall)
{
    write_objects("<object x='20' y='0' width='10' height='10'/>"
                  "<object type='foe' x='20' y='10' width='10' height='10'/>"
                  "<object name='item' x='20' y='20' width='10' height='10'/>"
                  "<object type='Crate' x='20' y='30' width='10' height='10'/>");
    cr_assert_str_eq(sketch("m.tmx", "walls.layer=things"), "..#../...../...../..#..");
    cr_assert_str_eq(sketch("m.tmx", "walls.layer=things\ntypes.Crate=item"),
                     "..#../...../...../.....");
    cr_assert_str_eq(entities_of("m.tmx", "walls.layer=things"),
                     "foe enemy 2.5 1.5; item item 2.5 2.5");
    assert_contains(level_refusal("m.tmx", "walls.layer=none\ntypes.Crat=item"),
                    "did you mean 'Crate'");
}

Test(level_tiled, collision_shapes_have_their_size_and_turn_with_their_tile)
{
    const char *const cases[][2] = {
        {"<layer name='a'><data encoding='csv'>0,0,0,0,0,0,0,0,0,0,0,9,0,0,0</data></layer>",
         "...../.##../.##.."},
        {"<layer name='a'><data "
         "encoding='csv'>0,0,0,0,0,0,0,0,0,0,0,2147483657,0,0,0</data></layer>",
         "...../..##./..##."},
        {"<layer name='a'><data "
         "encoding='csv'>0,0,0,0,0,0,0,0,0,0,0,536870921,0,0,0</data></layer>",
         ".##../.##../....."},
        {"<objectgroup><object gid='9' x='0' y='10' width='60' height='10'/></objectgroup>",
         "####./...../....."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_map(
            "width='5' height='3'",
            text_of("<tileset firstgid='9' name='huts' tilewidth='30' tileheight='20'><tile id='0'>"
                    "<objectgroup><object x='0' y='0' width='20' height='20'/></objectgroup>"
                    "</tile></tileset>%s",
                    cases[i][0]));
        cr_assert_str_eq(sketch("m.tmx", "walls.property=collision_shape"), cases[i][1]);
    }
}

Test(level_tiled, a_list_property_is_a_list)
{
    write_objects("<object type='item' x='5' y='5'><properties><property name='gives' type='list'>"
                  "<item value='key'/><item value='ammo 5'/></property></properties></object>");
    g_autoptr(PfLevel) level = read_level("m.tmx", "walls.layer=none");
    cr_assert_str_eq(level->entities[0].properties[0].text, "key, ammo 5");
}
