/* A Tiled map whose tiles have our types, turned into the tree of our own format. */
#include "models/dungeon/sim/formats/formats.h"

#include "common/base/suggest.h"
#include "models/level/sim/formats/document.h"
#include "models/level/sim/formats/formats.h"

#include <math.h>

/** Later layers win, except that floor hides nothing. */
static bool read_cell(const PfMap *map, uint32_t x, uint32_t y, char *tile, char *lock,
                      GError **error)
{
    *tile = *lock = '.';
    for (guint i = 0; i < map->layers->len; i++) {
        const PfLayer *layer = map->layers->pdata[i];
        const uint32_t number = layer->tiles == NULL ? 0 : pf_layer_sample(layer, x, y);
        const char *type = number == 0 ? "floor" : pf_layer_paint_at(layer, number - 1)->type ?: "";
        const int kind = pf_name_index(type, pf_tile_names);
        if (g_ascii_strcasecmp(type, "lock") == 0)
            *lock = 'x';
        else if (kind < 0)
            return pf_refuse(
                error, map->place,
                "unknown tile at %u, %u of layer '%s'; its type (or class) must be floor, "
                "wall, treasure, enemy, door, boss or lock",
                x, y, layer->name);
        else if (kind != PF_ROOM_TILE_FLOOR)
            *tile = PF_ROOM_TILE_LETTERS[kind];
    }
    return true;
}

static bool is_a(const PfMapObject *object, const char *type)
{
    return g_ascii_strcasecmp(object->type, type) == 0;
}

static void put_properties(PfNode *node, const PfMapObject *object, const char *const *keys)
{
    for (; *keys != NULL; keys++) {
        const char *text = g_str_equal(*keys, "name")
                               ? object->name
                               : pf_properties_get(object->properties, *keys);
        if (text == NULL || *text == '\0')
            continue;
        const bool is_pair =
            g_strv_contains((const char *[]){"grid", "cell", "entrance", NULL}, *keys);
        PfNode *value = pf_node_put(node, pf_node_new(is_pair ? PF_NODE_LIST : PF_NODE_SCALAR,
                                                      object->place, *keys, is_pair ? NULL : text));
        g_auto(GStrv) parts = g_strsplit(is_pair ? text : "", ",", 3);
        for (char **part = parts; *part != NULL; part++)
            pf_node_append(value,
                           pf_node_new(PF_NODE_SCALAR, object->place, NULL, g_strstrip(*part)));
    }
}

static bool add_room(const PfMap *map, const PfMapObject *object, PfNode *rooms, GError **error)
{
    const PfLevelBox box = object->area;
    if (!object->has_area ||
        !(box.left >= 0 && box.top >= 0 && box.right <= map->width && box.bottom <= map->height))
        return pf_refuse(error, object->place, "a room is a rectangle inside the map");
    const uint32_t left = (uint32_t)round(box.left), top = (uint32_t)round(box.top);
    const uint32_t width = (uint32_t)round(box.right) - left,
                   height = (uint32_t)round(box.bottom) - top;
    if (!pf_room_check_size(width, height, object->place, error))
        return false;
    if (rooms->n_children == PF_DUNGEON_MAX_ROOMS)
        return pf_refuse(error, object->place, "a dungeon has at most %d rooms",
                         PF_DUNGEON_MAX_ROOMS);
    PfNode *room = pf_node_append(rooms, pf_node_new(PF_NODE_MAP, object->place, NULL, NULL));
    put_properties(
        room, object,
        (const char *[]){"name", "cell", "entrance", "disabled", "preset", "time", NULL});
    PfNode *tiles = pf_node_put(room, pf_node_new(PF_NODE_LIST, object->place, "tiles", NULL));
    PfNode *locks = pf_node_put(room, pf_node_new(PF_NODE_LIST, object->place, "locks", NULL));
    for (uint32_t y = 0; y < height; y++) {
        PfRoomRow row = {0}, lock_row = {0};
        for (uint32_t x = 0; x < width; x++)
            if (!read_cell(map, left + x, top + y, &row.text[x], &lock_row.text[x], error))
                return false;
        pf_node_append(tiles, pf_node_new(PF_NODE_SCALAR, object->place, NULL, row.text));
        pf_node_append(locks, pf_node_new(PF_NODE_SCALAR, object->place, NULL, lock_row.text));
    }
    return true;
}

/** @boxes are the rooms' PfLevelBox. */
static bool locate(const GArray *boxes, const PfMapObject *object, PfDungeonSpot *spot,
                   GError **error)
{
    for (guint i = 0; i < boxes->len; i++) {
        const PfLevelBox box = g_array_index(boxes, PfLevelBox, i);
        if (object->at.x >= box.left && object->at.x < box.right && object->at.y >= box.top &&
            object->at.y < box.bottom) {
            *spot = (PfDungeonSpot){
                (int)i,
                {(int)(object->at.x - round(box.left)), (int)(object->at.y - round(box.top))}};
            return true;
        }
    }
    return pf_refuse(error, object->place, "this %s is in no room", object->type);
}

/** A link is two objects of one name, each on a door. */
static bool add_links_and_start(const PfMap *map, const GArray *boxes, PfDungeon *dungeon,
                                GError **error)
{
    g_autoptr(GHashTable) waiting = pf_name_table_new();
    for (guint i = 0; i < map->objects->len; i++) {
        PfMapObject *object = pf_map_object_at(map, i);
        const PfMapObject *other = g_hash_table_lookup(waiting, object->name);
        PfDungeonSpot from, to;
        if (is_a(object, "start") && !(locate(boxes, object, &to, error) &&
                                       pf_dungeon_set_start(dungeon, to, object->place, error)))
            return false;
        if (!is_a(object, "link") ||
            (other == NULL && g_hash_table_insert(waiting, (char *)object->name, object)))
            continue;
        PfDungeonLink *link =
            other != NULL && locate(boxes, other, &from, error) && locate(boxes, object, &to, error)
                ? pf_dungeon_join(dungeon, from, to, object->place, error)
                : NULL;
        if (link == NULL)
            return false;
        const char *id = pf_properties_get(object->properties, "id") ?: "";
        g_strlcpy(link->id, strlen(id) < sizeof link->id ? id : "", sizeof link->id);
        g_hash_table_remove(waiting, object->name);
    }
    g_autoptr(GList) lonely = g_hash_table_get_values(waiting);
    return lonely == NULL || pf_refuse(error, ((const PfMapObject *)lonely->data)->place,
                                       "a link needs a second object of the same name");
}

PfDungeon *pf_read_tiled_dungeon(const PfInput *file, PfInputs *inputs, GError **error)
{
    g_autoptr(json_t) document = pf_document_parse(file, error);
    g_autoptr(PfMap) map = pf_map_new(pf_place(file->path, 0));
    if (document == NULL || !pf_read_tiled(map, document, inputs, error))
        return NULL;
    g_autoptr(PfNode) root = pf_node_new(PF_NODE_MAP, map->place, NULL, NULL);
    PfNode *rooms = pf_node_put(root, pf_node_new(PF_NODE_LIST, map->place, "rooms", NULL));
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(PfLevelBox));
    for (guint i = 0; i < map->objects->len; i++) {
        const PfMapObject *object = pf_map_object_at(map, i);
        if (is_a(object, "dungeon"))
            put_properties(root, object, (const char *[]){"format", "name", "grid", NULL});
        if (!is_a(object, "room"))
            continue;
        if (!add_room(map, object, rooms, error))
            return NULL;
        g_array_append_val(boxes, object->area);
    }
    const PfMapObject whole = {.name = "room",
                               .has_area = true,
                               .area = {0, 0, map->width, map->height},
                               .place = map->place};
    if (boxes->len == 0 && !add_room(map, &whole, rooms, error))
        return NULL;
    g_array_append_vals(boxes, &whole.area, boxes->len == 0);
    g_autoptr(PfDungeon) dungeon = pf_dungeon_of_tree(root, error);
    return dungeon != NULL && add_links_and_start(map, boxes, dungeon, error)
               ? g_steal_pointer(&dungeon)
               : NULL;
}
