/* A floor plan as a Tiled map. Its objects mark the rooms, links and start, so it reads back whole.
 */
#include "models/dungeon/sim/formats/formats.h"
#include "models/dungeon/sim/plan.h"

#include <jansson.h>
#include <png.h>

enum { PIXELS = 16, LOCK = PF_ROOM_TILE_KINDS, PAINTS, SHEET_WIDTH = PAINTS * PIXELS };
static const char SHEET[] = "playfarm-tiles.png";

static bool is_inked(int paint, int x, int y)
{
    const int across = abs(2 * x + 1 - PIXELS), down = abs(2 * y + 1 - PIXELS);
    switch (paint) {
    case PF_ROOM_TILE_TREASURE:
        return across + down <= 12;
    case PF_ROOM_TILE_ENEMY:
        return across * across + down * down <= 110;
    case PF_ROOM_TILE_DOOR:
        return MAX(across, down) >= 9 && MAX(across, down) <= 13;
    case LOCK:
        return MIN(x, y) >= 1 && MAX(x, y) <= 4;
    default:
        return true;
    }
}

static GBytes *draw_sheet(void)
{
    static const uint32_t colours[] = {0xf4f1eaff, 0x39404eff, 0xe6a800ff, 0xc8372dff,
                                       0x8a5a2bff, 0x7a1410ff, 0x8b93a3ff};
    uint32_t pixels[PIXELS * SHEET_WIDTH];
    for (int i = 0; i < PIXELS * SHEET_WIDTH; i++) {
        const int paint = i % SHEET_WIDTH / PIXELS;
        pixels[i] =
            is_inked(paint, i % PIXELS, i / SHEET_WIDTH) ? GUINT32_TO_BE(colours[paint]) : 0;
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = SHEET_WIDTH,
                       .height = PIXELS,
                       .format = PNG_FORMAT_RGBA};
    uint8_t file[2 * sizeof pixels];
    png_alloc_size_t size = sizeof file;
    png_image_write_to_memory(&image, file, &size, 0, pixels, 0, NULL);
    return g_bytes_new(file, size);
}

static json_t *tileset_json(void)
{
    json_t *tiles = json_array();
    for (int i = 0; i < PAINTS; i++)
        json_array_append_new(
            tiles, json_pack("{s:i,s:s}", "id", i, "type", i == LOCK ? "lock" : pf_tile_names[i]));
    return json_pack("{s:i,s:s,s:i,s:i,s:i,s:i,s:s,s:i,s:i,s:o}", "firstgid", 1, "name", "playfarm",
                     "tilewidth", PIXELS, "tileheight", PIXELS, "tilecount", PAINTS, "columns",
                     PAINTS, "image", SHEET, "imagewidth", SHEET_WIDTH, "imageheight", PIXELS,
                     "tiles", tiles);
}

static json_t *add_layer(json_t *layers, const char *type, const char *name)
{
    json_t *layer =
        json_pack("{s:s,s:i,s:s,s:i,s:b}", "type", type, "id", (int)json_array_size(layers) + 1,
                  "name", name, "opacity", 1, "visible", true);
    json_array_append_new(layers, layer);
    return layer;
}

static void add_tile_layers(json_t *layers, const PfDungeon *dungeon,
                            const PfDungeonFloorPlan *plan)
{
    static const char *const names[] = {"floor", "walls", "things", "locks"};
    const size_t area = (size_t)plan->width * (size_t)plan->height;
    g_autofree bool *locked = g_new0(bool, area);
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        const PfRoom *room = &pf_dungeon_room(dungeon, i)->room;
        for (int tile = 0; tile < pf_room_area(room); tile++) {
            const PfRoomSpot at =
                pf_floor_plan_spot(plan, (PfDungeonSpot){i, pf_room_spot(room, tile)});
            plan->tiles[at.y * plan->width + at.x] = room->tiles[tile]; /* A disabled room's too. */
            locked[at.y * plan->width + at.x] = room->locked[tile];
        }
    }
    for (size_t layer = 0; layer < G_N_ELEMENTS(names); layer++) {
        json_t *data = json_array();
        for (size_t i = 0; i < area; i++) {
            const int gid = plan->tiles[i] + 1, wall = PF_ROOM_TILE_WALL + 1;
            const int gids[] = {PF_ROOM_TILE_FLOOR + 1, gid == wall ? gid : 0, gid > wall ? gid : 0,
                                locked[i] ? LOCK + 1 : 0};
            json_array_append_new(data, json_integer(gids[layer]));
        }
        json_object_update_new(
            add_layer(layers, "tilelayer", names[layer]),
            json_pack("{s:i,s:i,s:o}", "width", plan->width, "height", plan->height, "data", data));
    }
}

static json_t *add_object(json_t *objects, const char *type, const char *name, PfRoomSpot at,
                          PfRoomSpot size)
{
    json_t *object =
        json_pack("{s:i,s:s,s:s,s:i,s:i,s:i,s:i,s:b,s:[]}", "id", (int)json_array_size(objects) + 1,
                  "name", name, "type", type, "x", at.x * PIXELS, "y", at.y * PIXELS, "width",
                  size.x * PIXELS, "height", size.y * PIXELS, "visible", true, "properties");
    json_array_append_new(objects, object);
    return object;
}

/** Takes @value, and adds nothing unless @is_set. */
static void add_property(json_t *object, bool is_set, const char *name, json_t *value)
{
    if (is_set)
        json_array_append_new(
            json_object_get(object, "properties"),
            json_pack("{s:s,s:s,s:O}", "name", name, "type", "string", "value", value));
    json_decref(value);
}

static json_t *objects_json(const PfDungeon *dungeon, const PfDungeonFloorPlan *plan)
{
    const PfRoomSpot one = {1, 1};
    json_t *objects = json_array();
    json_t *whole = add_object(objects, "dungeon", dungeon->name, (PfRoomSpot){0}, one);
    add_property(whole, true, "format", json_sprintf("%d", PF_DUNGEON_FORMAT));
    add_property(whole, dungeon->columns > 0, "grid",
                 json_sprintf("%d, %d", dungeon->columns, dungeon->rows));
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        const PfDungeonRoom *room = pf_dungeon_room(dungeon, i);
        const PfRoomSpot entrance = pf_room_spot(&room->room, room->room.entrance);
        json_t *object = add_object(objects, "room", room->name, plan->corners[i],
                                    (PfRoomSpot){room->room.width, room->room.height});
        add_property(object, room->has_cell, "cell",
                     json_sprintf("%d, %d", room->cell.x, room->cell.y));
        add_property(object, room->room.entrance != PF_NO_TILE, "entrance",
                     json_sprintf("%d, %d", entrance.x, entrance.y));
        add_property(object, room->is_disabled, "disabled", json_string("true"));
        add_property(object, room->preset != PF_PRESET_DEFAULT, "preset",
                     json_string(pf_preset_names[room->preset]));
        add_property(object, *room->time != '\0', "time", json_string(room->time));
    }
    for (size_t i = 0; i < 2 * (size_t)dungeon->links->len; i++) {
        const PfDungeonLink *link = pf_dungeon_link_at(dungeon, i / 2);
        g_autofree char *name = g_strdup_printf("link %zu", i / 2 + 1);
        add_property(
            add_object(objects, "link", name, pf_floor_plan_spot(plan, link->ends[i % 2]), one),
            *link->id != '\0', "id", json_string(link->id));
    }
    if (dungeon->start.room != PF_NO_ROOM)
        add_object(objects, "start", "start", pf_floor_plan_spot(plan, dungeon->start), one);
    return objects;
}

static json_t *map_json(const PfDungeon *dungeon, PfDungeonOutput *output, GError **error)
{
    g_autoptr(PfDungeonFloorPlan) plan =
        pf_floor_plan_new(dungeon, pf_place(output->path, 0), error);
    if (plan == NULL)
        return NULL;
    pf_output_lose(output, plan->stuck_link >= 0, "passages that cross (their links are kept)");
    g_hash_table_insert(output->others, g_strdup(SHEET), draw_sheet());
    json_t *layers = json_array(), *objects = objects_json(dungeon, plan);
    add_tile_layers(layers, dungeon, plan);
    json_object_set_new(add_layer(layers, "objectgroup", "dungeon"), "objects", objects);
    return json_pack(
        "{s:s,s:s,s:s,s:s,s:i,s:i,s:i,s:i,s:b,s:i,s:i,s:[o],s:o}", "type", "map", "version", "1.8",
        "orientation", "orthogonal", "renderorder", "right-down", "width", plan->width, "height",
        plan->height, "tilewidth", PIXELS, "tileheight", PIXELS, "infinite", false, "nextlayerid",
        (int)json_array_size(layers) + 1, "nextobjectid", (int)json_array_size(objects) + 1,
        "tilesets", tileset_json(), "layers", layers);
}

bool pf_write_tmj(const PfDungeon *dungeon, PfDungeonOutput *output, GError **error)
{
    json_t *map = map_json(dungeon, output, error);
    if (map == NULL)
        return false;
    char *text = json_dumps(map, 0);
    g_string_append_printf(output->text, "%s\n", text);
    free(text);
    json_decref(map);
    return true;
}

static void put_attributes(GString *out, const char *tag, json_t *element)
{
    const bool has_type = g_str_equal(tag, "object") || g_str_equal(tag, "tile");
    for (void *each = json_object_iter(element); each != NULL;
         each = json_object_iter_next(element, each)) {
        const char *key = json_object_iter_key(each);
        const json_t *value = json_object_iter_value(each);
        if (json_is_array(value) || g_str_has_prefix(key, "image") ||
            (g_str_equal(key, "type") && !has_type))
            continue;
        g_autofree char *text =
            json_is_string(value)
                ? g_markup_escape_text(json_string_value(value), -1)
                : g_strdup_printf("%d", (int)json_integer_value(value) + json_is_true(value));
        g_string_append_printf(out, " %s=\"%s\"", key, text);
    }
}

static void put_data(GString *out, const json_t *data, size_t width)
{
    g_string_append(out, "<data encoding=\"csv\">");
    for (size_t i = 0; i < json_array_size(data); i++)
        g_string_append_printf(out, "%s%s%d", i > 0 ? "," : "", i % width == 0 ? "\n" : "",
                               (int)json_integer_value(json_array_get(data, i)));
    g_string_append(out, "\n</data>\n");
}

/** Tiled's XML holds the same tree as its JSON. */
static void put_element(GString *out, const char *tag, json_t *element)
{
    static const char *const lists[][2] = {{"tilesets", "tileset"},
                                           {"tiles", "tile"},
                                           {"layers", "layer"},
                                           {"objects", "object"},
                                           {"properties", "property"}};
    const bool has_properties = json_array_size(json_object_get(element, "properties")) > 0;
    g_string_append_printf(out, "<%s", tag);
    put_attributes(out, tag, element);
    g_string_append(out, has_properties ? "><properties>\n" : ">");
    if (g_str_equal(tag, "tileset"))
        g_string_append_printf(out, "<image source=\"%s\" width=\"%d\" height=\"%d\"/>\n", SHEET,
                               SHEET_WIDTH, PIXELS);
    if (g_str_equal(tag, "layer"))
        put_data(out, json_object_get(element, "data"),
                 (size_t)json_integer_value(json_object_get(element, "width")));
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        const json_t *children = json_object_get(element, lists[list][0]);
        for (size_t i = 0; i < json_array_size(children); i++) {
            json_t *child = json_array_get(children, i);
            put_element(out,
                        json_object_get(child, "objects") != NULL ? "objectgroup" : lists[list][1],
                        child);
        }
    }
    g_string_append_printf(out, "%s</%s>\n", has_properties ? "</properties>" : "", tag);
}

bool pf_write_tmx(const PfDungeon *dungeon, PfDungeonOutput *output, GError **error)
{
    json_t *map = map_json(dungeon, output, error);
    if (map == NULL)
        return false;
    g_string_append(output->text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    put_element(output->text, "map", map);
    json_decref(map);
    return true;
}
