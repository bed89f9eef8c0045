#include "models/dungeon/tools/designer/edits.h"

#include "models/dungeon/tools/designer/request.h"

static bool read_place(const PfDungeon *dungeon, const json_t *edit, PfDungeonSpot *spot,
                       GError **error)
{
    spot->at = pf_asked_spot(edit, "at");
    return pf_dungeon_choose(dungeon, pf_asked_text(edit, "room"), PF_NOWHERE, &spot->room, error);
}

/** Moves the rooms so that @cell, which may lie just outside, is on the grid. */
static bool make_space(PfDungeon *dungeon, PfRoomSpot *cell, GError **error)
{
    const PfRoomSpot shift = {cell->x < 0, cell->y < 0};
    *cell = (PfRoomSpot){cell->x + shift.x, cell->y + shift.y};
    const int columns = MAX(dungeon->columns + shift.x, cell->x + 1);
    const int rows = MAX(dungeon->rows + shift.y, cell->y + 1);
    if (MIN(cell->x, cell->y) < 0 || MAX(columns, rows) > PF_DUNGEON_MAX_GRID_SIDE)
        return pf_refuse(error, PF_NOWHERE, "a dungeon is at most %d rooms across",
                         PF_DUNGEON_MAX_GRID_SIDE);
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        pf_dungeon_room(dungeon, i)->cell.x += shift.x;
        pf_dungeon_room(dungeon, i)->cell.y += shift.y;
    }
    if (dungeon->columns > 0) {
        dungeon->columns = columns;
        dungeon->rows = rows;
    }
    return true;
}

static bool add_room(PfDungeon *dungeon, PfRoomSpot cell, GError **error)
{
    if (pf_dungeon_find_cell(dungeon, cell) != PF_NO_ROOM)
        return pf_refuse(error, PF_NOWHERE, "there is a room there already");
    if (!make_space(dungeon, &cell, error))
        return false;
    g_autofree char *stem = pf_dungeon_cell_name(cell), *name = g_strdup(stem);
    for (int i = 2; pf_dungeon_find(dungeon, name) != PF_NO_ROOM; i++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", stem, i);
    }
    const PfRoom *first = &pf_dungeon_room(dungeon, 0)->room;
    const PfRoom blank = pf_room_blank(first->width, first->height, 0);
    PfDungeonRoom *room = pf_dungeon_add(dungeon, name, &blank, PF_NOWHERE, error);
    if (room == NULL)
        return false;
    room->has_cell = true;
    room->cell = cell;
    pf_dungeon_join_neighbours(dungeon, pf_dungeon_size(dungeon) - 1);
    return true;
}

/** Returns whether any link ended at @door. */
static bool part_at(PfDungeon *dungeon, PfDungeonSpot door)
{
    const guint before = dungeon->links->len;
    for (size_t i = before; i-- > 0;) {
        const PfDungeonSpot *ends = pf_dungeon_link_at(dungeon, i)->ends;
        if ((ends[0].room == door.room && pf_spot_equal(ends[0].at, door.at)) ||
            (ends[1].room == door.room && pf_spot_equal(ends[1].at, door.at)))
            pf_dungeon_part(dungeon, i);
    }
    return dungeon->links->len < before;
}

/** The tile across from @door in the room next to it; or no room. */
static PfDungeonSpot facing(const PfDungeon *dungeon, PfDungeonSpot door, PfRoomSide side)
{
    const PfDungeonRoom *room = pf_dungeon_room(dungeon, door.room);
    const int index = room->has_cell
                          ? pf_dungeon_find_cell(dungeon, pf_spot_beside(room->cell, side))
                          : PF_NO_ROOM;
    if (index == PF_NO_ROOM || pf_dungeon_room(dungeon, index)->is_disabled)
        return (PfDungeonSpot){.room = PF_NO_ROOM};
    const PfRoom *other = &pf_dungeon_room(dungeon, index)->room;
    PfRoomSpot at = pf_room_side_middle(other, pf_side_opposite(side));
    if (side == PF_ROOM_NORTH || side == PF_ROOM_SOUTH)
        at.x = MIN(door.at.x, other->width - 1);
    else
        at.y = MIN(door.at.y, other->height - 1);
    return (PfDungeonSpot){index, at};
}

static bool connect_rooms(PfDungeon *dungeon, PfDungeonSpot from, PfDungeonSpot to, GError **error)
{
    const PfDungeonSpot ends[] = {from, to};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        const char *name = pf_dungeon_room(dungeon, ends[i].room)->name;
        if (pf_dungeon_is_linked(dungeon, ends[i]))
            return pf_refuse(error, PF_NOWHERE,
                             "that door of '%s' is joined already; click it to remove it", name);
        if (pf_dungeon_is_locked(dungeon, ends[i]))
            return pf_refuse(error, PF_NOWHERE, "that tile of '%s' is locked", name);
    }
    return pf_dungeon_join(dungeon, from, to, PF_NOWHERE, error) != NULL;
}

static bool toggle_door(PfDungeon *dungeon, PfDungeonSpot door, GError **error)
{
    PfRoom *room = &pf_dungeon_room(dungeon, door.room)->room;
    const PfRoomSide side =
        pf_room_contains(room, door.at) ? pf_room_side_of(room, door.at) : PF_NO_SIDE;
    if (side == PF_NO_SIDE || pf_room_tile(room, door.at) == PF_ROOM_TILE_BOSS)
        return pf_refuse(error, PF_NOWHERE, "a door goes on a free tile of the room's border");
    if (part_at(dungeon, door))
        return true;
    const int tile = pf_room_index(room, door.at);
    const bool is_door = room->tiles[tile] == PF_ROOM_TILE_DOOR;
    const PfDungeonSpot other = facing(dungeon, door, side);
    if (!is_door && other.room != PF_NO_ROOM)
        return connect_rooms(dungeon, door, other, error);
    if (pf_dungeon_is_locked(dungeon, door))
        return pf_refuse(error, PF_NOWHERE, "that tile is locked");
    room->tiles[tile] = is_door ? PF_ROOM_TILE_FLOOR : PF_ROOM_TILE_DOOR;
    if (room->entrance == tile)
        room->entrance = PF_NO_TILE;
    return true;
}

static bool remove_room(PfDungeon *dungeon, int index, GError **error)
{
    if (pf_dungeon_size(dungeon) == 1)
        return pf_refuse(error, PF_NOWHERE, "a dungeon needs at least one room");
    pf_dungeon_remove(dungeon, index);
    return true;
}

bool pf_design_edit(PfDungeon *dungeon, const json_t *edit, GError **error)
{
    const char *action = pf_asked_text(edit, "action");
    if (g_str_equal(action, "add"))
        return add_room(dungeon, pf_asked_spot(edit, "cell"), error);
    PfDungeonSpot here, there;
    if (!read_place(dungeon, edit, &here, error))
        return false;
    if (g_str_equal(action, "remove"))
        return remove_room(dungeon, here.room, error);
    if (g_str_equal(action, "enable") || g_str_equal(action, "disable")) {
        pf_dungeon_enable(dungeon, here.room, g_str_equal(action, "enable"));
        return true;
    }
    const PfRoomSpot size = pf_asked_spot(edit, "size");
    if (g_str_equal(action, "resize"))
        return pf_dungeon_resize(dungeon, here.room, size.x, size.y, error);
    if (g_str_equal(action, "start"))
        return pf_dungeon_set_start(dungeon, here, PF_NOWHERE, error);
    if (g_str_equal(action, "door"))
        return toggle_door(dungeon, here, error);
    if (g_str_equal(action, "connect"))
        return read_place(dungeon, json_object_get(edit, "to"), &there, error) &&
               connect_rooms(dungeon, here, there, error);
    return pf_refuse(error, PF_NOWHERE, "there is no edit called '%s'", action);
}
