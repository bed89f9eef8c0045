/* Eddy's .map files: a digit for each tile, and a line for each column of a room. */
#include "models/dungeon/sim/formats/formats.h"

enum { SIDE = PF_ROOM_USUAL_SIDE, MOST_ROOMS_A_SIDE = 7, ENTRANCE = '5' };

static bool is_world(size_t lines, size_t characters)
{
    return lines == characters && lines % SIDE == 0 && lines > SIDE &&
           lines <= SIDE * MOST_ROOMS_A_SIDE;
}

/** @corner is the first line and character. Of several entrances, the first by side counts. */
static PfRoom read_block(const GArray *lines, PfRoomSpot corner, int width, int height)
{
    PfRoom room = pf_room_blank(width, height, 0), entrances = room;
    for (int i = 0; i < pf_room_area(&room); i++) {
        const PfRoomSpot spot = pf_room_spot(&room, i);
        const char digit =
            g_array_index(lines, PfDungeonGridRow, corner.x + spot.x).text[corner.y + spot.y];
        room.tiles[i] = (uint8_t)(digit == ENTRANCE ? PF_ROOM_TILE_DOOR : digit - '0');
        entrances.tiles[i] = digit == ENTRANCE ? PF_ROOM_TILE_DOOR : PF_ROOM_TILE_FLOOR;
    }
    room.entrance = pf_room_entrance(&entrances);
    return room;
}

/** The doors by which room @index of a world meets the one on @side, if both are there. */
static bool find_doors(const PfDungeon *dungeon, int index, PfRoomSide side, PfDungeonSpot ends[2])
{
    const PfDungeonRoom *room = pf_dungeon_room(dungeon, index);
    const int other = pf_dungeon_find_cell(dungeon, pf_spot_beside(room->cell, side));
    if (other == PF_NO_ROOM)
        return false;
    const PfRoom *neighbour = &pf_dungeon_room(dungeon, other)->room;
    ends[0] = (PfDungeonSpot){index, pf_room_side_middle(&room->room, side)};
    ends[1] = (PfDungeonSpot){other, pf_room_side_middle(neighbour, pf_side_opposite(side))};
    return pf_room_tile(&room->room, ends[0].at) == PF_ROOM_TILE_DOOR &&
           pf_room_tile(neighbour, ends[1].at) == PF_ROOM_TILE_DOOR;
}

static PfDungeon *read_world(const GArray *lines)
{
    PfDungeon *dungeon = pf_dungeon_new();
    const int side = dungeon->columns = dungeon->rows = (int)lines->len / SIDE;
    for (int i = 0; i < side * side; i++) {
        const PfRoomSpot cell = {i % side, i / side};
        const PfRoom block =
            read_block(lines, (PfRoomSpot){SIDE * cell.y, SIDE * cell.x}, SIDE, SIDE);
        g_autofree char *name = pf_dungeon_cell_name(cell);
        PfDungeonRoom *room = pf_dungeon_add(dungeon, name, &block, PF_NOWHERE, NULL);
        room->has_cell = true;
        room->cell = cell;
        room->is_disabled = pf_room_count(&block, PF_ROOM_TILE_DOOR) == 0;
    }
    PfDungeonSpot ends[2];
    for (int i = 0; i < side * side; i++)
        for (PfRoomSide way = PF_ROOM_EAST; way <= PF_ROOM_SOUTH; way++)
            if (find_doors(dungeon, i, way, ends))
                pf_dungeon_join(dungeon, ends[0], ends[1], PF_NOWHERE, NULL);
    return dungeon;
}

PfDungeon *pf_read_eddy_text(const PfInput *file, GError **error)
{
    const PfPlace place = pf_place(file->path, 0);
    size_t length;
    const char *content = pf_file_text(file->bytes, file->path, &length, error);
    if (content == NULL)
        return NULL;
    g_autofree char *text = g_strndup(content, length);
    g_autoptr(GArray) lines = pf_grid_rows(text, pf_place(file->path, 1));
    if (!pf_grid_check(lines, "012345",
                       "Eddy's are 0 floor, 1 wall, 2 treasure, 3 enemy, 4 door and 5 entrance",
                       place, error))
        return NULL;
    const size_t characters = strlen(g_array_index(lines, PfDungeonGridRow, 0).text);
    if (is_world(lines->len, characters))
        return read_world(lines);
    if (!pf_room_check_size(lines->len, (int64_t)characters, place, error))
        return NULL;
    const PfRoom room = read_block(lines, (PfRoomSpot){0}, (int)lines->len, (int)characters);
    return pf_dungeon_of_room(&room, "room");
}

static void put_column(GString *text, const PfRoom *room, int x)
{
    for (int i = x * room->height; i < (x + 1) * room->height; i++)
        g_string_append_c(text, i == room->entrance ? ENTRANCE : (char)('0' + room->tiles[i]));
}

static bool check_room(const PfDungeonRoom *room, bool is_in_world, PfDungeonOutput *output,
                       GError **error)
{
    const PfPlace place = pf_place(output->path, 0);
    if (pf_room_count(&room->room, PF_ROOM_TILE_BOSS) > 0)
        return pf_refuse(error, place, "Eddy's text has no bosses; write .xml or .dungeon");
    if (is_in_world && (room->room.width != SIDE || room->room.height != SIDE))
        return pf_refuse(error, place,
                         "the rooms of a dungeon in Eddy's text are 11 x 11, and '%s' is not; "
                         "write .xml or .dungeon",
                         room->name);
    if (!is_in_world && is_world((size_t)room->room.width, (size_t)room->room.height))
        return pf_refuse(
            error, place,
            "Eddy's text of this size is a dungeon, not a room; write .xml or .dungeon");
    g_autofree char *usual_name = is_in_world ? pf_dungeon_cell_name(room->cell) : NULL;
    pf_output_lose(output, is_in_world && !g_str_equal(room->name, usual_name), "the rooms' names");
    pf_output_lose(output, pf_room_has_locks(&room->room), "locks");
    pf_output_lose(output, room->preset != PF_PRESET_DEFAULT, "presets");
    return true;
}

/** The text has no links: doors that face each other are joined. */
static bool check_links(const PfDungeon *dungeon, PfPlace place, GError **error)
{
    size_t implied = 0, matched = 0;
    PfDungeonSpot ends[2];
    for (int i = 0; i < 4 * pf_dungeon_size(dungeon); i++) {
        if (!find_doors(dungeon, i / 4, (PfRoomSide)(i % 4), ends))
            continue;
        implied++;
        for (size_t link = 0; link < dungeon->links->len; link++)
            matched += memcmp(ends, pf_dungeon_link_at(dungeon, link)->ends, sizeof ends) == 0;
    }
    return (matched == dungeon->links->len && implied == 2 * matched) ||
           pf_refuse(error, place,
                     "Eddy's text joins rooms by the middles of the sides that face each "
                     "other, and only so; write .xml or .dungeon");
}

/** What stands in a cell of the world: solid wall, unless a room is there that reads back right. */
static PfRoom block_at(const PfDungeon *dungeon, PfRoomSpot cell, PfDungeonOutput *output)
{
    const int index = pf_dungeon_find_cell(dungeon, cell);
    const PfDungeonRoom *room = index == PF_NO_ROOM ? NULL : pf_dungeon_room(dungeon, index);
    if (room != NULL && (!room->is_disabled || pf_room_count(&room->room, PF_ROOM_TILE_DOOR) == 0))
        return room->room;
    pf_output_lose(output, room != NULL, "what disabled rooms hold");
    PfRoom solid = pf_room_blank(SIDE, SIDE, 0);
    memset(solid.tiles, PF_ROOM_TILE_WALL, SIDE * SIDE);
    return solid;
}

static bool write_world(const PfDungeon *dungeon, PfDungeonOutput *output, GError **error)
{
    const PfPlace place = pf_place(output->path, 0);
    const int side = MAX(2, MAX(dungeon->columns, dungeon->rows));
    if (dungeon->columns == 0 || side > MOST_ROOMS_A_SIDE)
        return pf_refuse(error, place,
                         "Eddy's text holds one room, or a grid of at most 7 x 7; write "
                         ".xml or .dungeon, or pick one room");
    if (!check_links(dungeon, place, error))
        return false;
    for (int line = 0; line < side * SIDE; line++) {
        for (int column = 0; column < side; column++) {
            const PfRoom block = block_at(dungeon, (PfRoomSpot){column, line / SIDE}, output);
            put_column(output->text, &block, line % SIDE);
        }
        g_string_append_c(output->text, '\n');
    }
    return true;
}

bool pf_write_eddy_text(const PfDungeon *dungeon, PfDungeonOutput *output, GError **error)
{
    for (int i = 0; i < pf_dungeon_size(dungeon); i++)
        if (!check_room(pf_dungeon_room(dungeon, i), dungeon->columns > 0, output, error))
            return false;
    pf_output_lose(output, dungeon->start.room != PF_NO_ROOM, "the start");
    if (!pf_dungeon_is_lone_room(dungeon))
        return write_world(dungeon, output, error);
    const PfRoom *room = &pf_dungeon_room(dungeon, 0)->room;
    for (int x = 0; x < room->width; x++) {
        put_column(output->text, room, x);
        g_string_append_c(output->text, '\n');
    }
    return true;
}
