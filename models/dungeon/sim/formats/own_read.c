#include "models/dungeon/sim/formats/formats.h"

#include "common/base/suggest.h"
#include "common/input/yaml.h"

enum { FAR = 1000000 };

static bool read_spot(const PfNode *node, PfRoomSpot *spot, GError **error)
{
    int64_t x = 0, y = 0;
    if (node->kind != PF_NODE_LIST || node->n_children != 2)
        return pf_refuse(error, node->place, "'%s' is a pair of numbers, such as [5, 0]",
                         node->key);
    if (!pf_node_integer(node->children[0], -FAR, FAR, &x, error) ||
        !pf_node_integer(node->children[1], -FAR, FAR, &y, error))
        return false;
    *spot = (PfRoomSpot){(int)x, (int)y};
    return true;
}

/** Leaves @text as it is when @node is NULL. */
static bool read_text(const PfNode *node, char *text, size_t size, GError **error)
{
    if (node == NULL)
        return true;
    if (!pf_node_expect(node, PF_NODE_SCALAR, error))
        return false;
    if (strlen(node->text) >= size)
        return pf_refuse(error, node->place, "'%s' has at most %zu bytes", node->key, size - 1);
    g_strlcpy(text, node->text, size);
    return true;
}

/** A grid is a block of text, or a list of rows. */
static GArray *rows_of(const PfNode *node)
{
    if (node->kind == PF_NODE_SCALAR)
        return pf_grid_rows(node->text, (PfPlace){node->place.file, node->place.line + 1});
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(PfDungeonGridRow));
    for (size_t i = 0; i < node->n_children; i++) {
        const PfDungeonGridRow row = {node->children[i]->text ?: "", node->children[i]->place};
        g_array_append_val(rows, row);
    }
    return rows;
}

static char letter_at(const GArray *rows, PfRoomSpot spot)
{
    return g_ascii_toupper(g_array_index(rows, PfDungeonGridRow, spot.y).text[spot.x]);
}

static size_t width_of(const GArray *rows)
{
    return strlen(g_array_index(rows, PfDungeonGridRow, 0).text);
}

static bool read_tiles(const PfNode *node, PfRoom *room, GError **error)
{
    static const char letters[] = PF_ROOM_TILE_LETTERS;
    g_autoptr(GArray) rows = rows_of(node);
    if (!pf_grid_check(rows, PF_ROOM_TILE_LETTERS "tedb",
                       "after 'tiles: |' come lines of . floor, # wall, T treasure, E enemy, D "
                       "door and B boss",
                       node->place, error) ||
        !pf_room_check_size((int64_t)width_of(rows), rows->len, node->place, error))
        return false;
    *room = pf_room_blank((int)width_of(rows), (int)rows->len, 0);
    for (int i = 0; i < pf_room_area(room); i++)
        room->tiles[i] =
            (uint8_t)(strchr(letters, letter_at(rows, pf_room_spot(room, i))) - letters);
    return true;
}

static bool read_locks(const PfNode *node, PfRoom *room, GError **error)
{
    if (node == NULL)
        return true;
    g_autoptr(GArray) rows = rows_of(node);
    if (!pf_grid_check(rows, ".xX", "locks are x for a locked tile and . for a free one",
                       node->place, error))
        return false;
    if ((int)width_of(rows) != room->width || (int)rows->len != room->height)
        return pf_refuse(error, node->place, "the locks are %zu x %u, but the tiles are %d x %d",
                         width_of(rows), rows->len, room->width, room->height);
    for (int i = 0; i < pf_room_area(room); i++)
        room->locked[i] = letter_at(rows, pf_room_spot(room, i)) == 'X';
    return true;
}

static bool read_entrance(const PfNode *node, PfRoom *room, GError **error)
{
    PfRoomSpot spot;
    if (node == NULL)
        return true;
    if (!read_spot(node, &spot, error))
        return false;
    if (pf_room_tile(room, spot) != PF_ROOM_TILE_DOOR)
        return pf_refuse(error, node->place,
                         "the entrance must be a door, and there is none at %d, %d", spot.x,
                         spot.y);
    room->entrance = pf_room_index(room, spot);
    return true;
}

static bool read_cell(const PfNode *node, PfDungeon *dungeon, PfDungeonRoom *room, GError **error)
{
    const PfNode *cell = pf_node_get(node, "cell");
    if (cell == NULL)
        return dungeon->columns == 0 ||
               pf_refuse(error, node->place, "a room on a grid needs a 'cell'");
    if (!read_spot(cell, &room->cell, error))
        return false;
    if (dungeon->columns > 0 && (room->cell.x < 0 || room->cell.x >= dungeon->columns ||
                                 room->cell.y < 0 || room->cell.y >= dungeon->rows))
        return pf_refuse(error, cell->place,
                         "this cell is outside the grid of %d x %d, which counts from 0",
                         dungeon->columns, dungeon->rows);
    const int other = pf_dungeon_find_cell(dungeon, room->cell);
    if (other != PF_NO_ROOM)
        return pf_refuse(error, cell->place, "the room '%s' is in this cell already",
                         pf_dungeon_room(dungeon, other)->name);
    room->has_cell = true;
    return true;
}

static bool read_preset(const PfNode *node, PfDungeonPreset *preset, GError **error)
{
    const int index = node == NULL ? 0 : pf_name_index(node->text ?: "", pf_preset_names);
    *preset = (PfDungeonPreset)MAX(index, 0);
    return index >= 0 ||
           pf_refuse_unknown(error, node->place, "preset", node->text ?: "", pf_preset_names);
}

static bool read_entities(const PfNode *list, PfDungeonRoom *room, GError **error)
{
    if (list == NULL || !pf_node_expect(list, PF_NODE_LIST, error))
        return list == NULL;
    if (pf_node_count(list) > PF_DUNGEON_MAX_ENTITIES)
        return pf_refuse(error, list->place, "a room has at most %d entities",
                         PF_DUNGEON_MAX_ENTITIES);
    for (size_t i = 0; i < pf_node_count(list); i++) {
        const PfNode *node = pf_node_item(list, i);
        PfDungeonEntity *entity = &room->entities[room->n_entities++];
        if (!pf_node_check_keys(node, (const char *[]){"type", "at", NULL}, error) ||
            !pf_node_require(node, "type", error) || !pf_node_require(node, "at", error) ||
            !read_text(pf_node_get(node, "type"), entity->type, sizeof entity->type, error) ||
            !read_spot(pf_node_get(node, "at"), &entity->at, error))
            return false;
        if (!pf_room_contains(&room->room, entity->at))
            return pf_refuse(error, node->place, "this entity is outside its room");
    }
    return true;
}

static bool read_room(const PfNode *node, PfDungeon *dungeon, GError **error)
{
    static const char *const keys[] = {"name", "cell",  "disabled", "preset",   "entrance",
                                       "time", "tiles", "locks",    "entities", NULL};
    if (!pf_node_check_keys(node, keys, error))
        return false;
    char name[PF_DUNGEON_MAX_NAME + 1];
    g_snprintf(name, sizeof name, "room%d", pf_dungeon_size(dungeon) + 1);
    PfRoom room;
    const PfNode *tiles = pf_node_require(node, "tiles", error);
    if (tiles == NULL || !read_tiles(tiles, &room, error) ||
        !read_locks(pf_node_get(node, "locks"), &room, error) ||
        !read_entrance(pf_node_get(node, "entrance"), &room, error) ||
        !read_text(pf_node_get(node, "name"), name, sizeof name, error))
        return false;
    PfDungeonRoom *added = pf_dungeon_add(dungeon, name, &room, node->place, error);
    return added != NULL && read_cell(node, dungeon, added, error) &&
           pf_node_flag(pf_node_get(node, "disabled"), &added->is_disabled, error) &&
           read_entities(pf_node_get(node, "entities"), added, error) &&
           read_preset(pf_node_get(node, "preset"), &added->preset, error) &&
           read_text(pf_node_get(node, "time"), added->time, sizeof added->time, error);
}

static bool read_dungeon_spot(const PfNode *node, const PfDungeon *dungeon, PfDungeonSpot *spot,
                              GError **error)
{
    static const char *const keys[] = {"room", "at", NULL};
    char name[PF_DUNGEON_MAX_NAME + 1] = "";
    if (node == NULL || !pf_node_check_keys(node, keys, error))
        return false;
    const PfNode *at = pf_node_require(node, "at", error);
    return at != NULL && read_spot(at, &spot->at, error) &&
           read_text(pf_node_get(node, "room"), name, sizeof name, error) &&
           pf_dungeon_choose(dungeon, name, node->place, &spot->room, error);
}

static bool is_disabled(const PfDungeon *dungeon, PfDungeonSpot spot)
{
    return pf_dungeon_room(dungeon, spot.room)->is_disabled;
}

static bool read_link(const PfNode *node, PfDungeon *dungeon, GError **error)
{
    static const char *const keys[] = {"from", "to", "id", NULL};
    PfDungeonLink read = {0};
    PfDungeonSpot *ends = read.ends;
    if (!pf_node_check_keys(node, keys, error) ||
        !read_dungeon_spot(pf_node_require(node, "from", error), dungeon, &ends[0], error) ||
        !read_dungeon_spot(pf_node_require(node, "to", error), dungeon, &ends[1], error) ||
        !read_text(pf_node_get(node, "id"), read.id, sizeof read.id, error))
        return false;
    const bool waits = is_disabled(dungeon, ends[0]) || is_disabled(dungeon, ends[1]);
    for (int i = 0; i < 2; i++) {
        const PfDungeonRoom *room = pf_dungeon_room(dungeon, ends[i].room);
        if (waits ? !pf_room_contains(&room->room, ends[i].at)
                  : pf_room_tile(&room->room, ends[i].at) != PF_ROOM_TILE_DOOR)
            return pf_refuse(error, node->place, "a link joins doors, and '%s' has none at %d, %d",
                             room->name, ends[i].at.x, ends[i].at.y);
    }
    if (waits) {
        g_array_append_val(dungeon->waiting_links, read);
        return true;
    }
    PfDungeonLink *link = pf_dungeon_join(dungeon, ends[0], ends[1], node->place, error);
    if (link != NULL)
        *link = read;
    return link != NULL;
}

static bool read_start(const PfNode *node, PfDungeon *dungeon, GError **error)
{
    PfDungeonSpot start;
    if (node == NULL || !read_dungeon_spot(node, dungeon, &start, error))
        return node == NULL;
    if (!is_disabled(dungeon, start))
        return pf_dungeon_set_start(dungeon, start, node->place, error);
    dungeon->waiting_start = start;
    return true;
}

static bool read_each(const PfNode *list, bool (*read)(const PfNode *, PfDungeon *, GError **),
                      PfDungeon *dungeon, GError **error)
{
    if (list == NULL || g_strcmp0(list->text, "") == 0)
        return true;
    if (!pf_node_expect(list, PF_NODE_LIST, error))
        return false;
    for (size_t i = 0; i < list->n_children; i++)
        if (!read(list->children[i], dungeon, error))
            return false;
    return true;
}

static bool read_header(const PfNode *root, PfDungeon *dungeon, GError **error)
{
    static const char *const keys[] = {"format", "name", "grid", "start", "rooms", "links", NULL};
    if (pf_node_get(root, "model") != NULL)
        return pf_refuse(error, (PfPlace){root->place.file, 0},
                         "this is a job; give the file of the map or the dungeon itself");
    if (pf_node_get(root, "rooms") == NULL)
        return pf_refuse(
            error, (PfPlace){root->place.file, 0},
            "this is no dungeon: it is neither playfarm's, with 'rooms', nor Eddy's nor Tiled's");
    const PfNode *version = pf_node_get(root, "format"), *grid = pf_node_get(root, "grid");
    int64_t format = PF_DUNGEON_FORMAT;
    if (!pf_node_integer(version, 1, FAR, &format, error))
        return false;
    if (format > PF_DUNGEON_FORMAT)
        return pf_refuse(error, version->place,
                         "this dungeon is in format %d, which needs a newer playfarm", (int)format);
    PfRoomSpot size = {0};
    if (!pf_node_check_keys(root, keys, error) || (grid != NULL && !read_spot(grid, &size, error)))
        return false;
    if (grid != NULL && (MIN(size.x, size.y) < 1 || MAX(size.x, size.y) > PF_DUNGEON_MAX_GRID_SIDE))
        return pf_refuse(error, grid->place, "a grid has 1 to %d rooms a side",
                         PF_DUNGEON_MAX_GRID_SIDE);
    dungeon->columns = size.x;
    dungeon->rows = size.y;
    return read_text(pf_node_get(root, "name"), dungeon->name, sizeof dungeon->name, error);
}

PfDungeon *pf_dungeon_of_tree(const PfNode *root, GError **error)
{
    g_autoptr(PfDungeon) dungeon = pf_dungeon_new();
    if (!read_header(root, dungeon, error) ||
        !read_each(pf_node_get(root, "rooms"), read_room, dungeon, error) ||
        !read_each(pf_node_get(root, "links"), read_link, dungeon, error) ||
        !read_start(pf_node_get(root, "start"), dungeon, error))
        return NULL;
    return g_steal_pointer(&dungeon);
}

PfDungeon *pf_dungeon_parse(GBytes *bytes, const char *path, GError **error)
{
    g_autoptr(PfNode) root = pf_yaml_parse(bytes, path, error);
    return root == NULL ? NULL : pf_dungeon_of_tree(root, error);
}

PfDungeon *pf_read_room_letters(const PfInput *file, GError **error)
{
    size_t length;
    const char *text = pf_file_text(file->bytes, file->path, &length, error);
    if (text == NULL)
        return NULL;
    const PfPlace place = pf_place(file->path, 0);
    g_autofree char *tiles = g_strndup(text, length);
    g_autoptr(PfNode) root = pf_node_new(PF_NODE_MAP, place, NULL, NULL);
    PfNode *rooms = pf_node_append(root, pf_node_new(PF_NODE_LIST, place, "rooms", NULL));
    PfNode *room = pf_node_append(rooms, pf_node_new(PF_NODE_MAP, place, NULL, NULL));
    pf_node_append(room, pf_node_new(PF_NODE_SCALAR, place, "tiles", tiles));
    return pf_dungeon_of_tree(root, error);
}
