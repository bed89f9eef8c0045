#include "models/dungeon/sim/dungeon.h"

#include "common/base/suggest.h"

PfDungeon *pf_dungeon_new(void)
{
    PfDungeon *dungeon = g_new0(PfDungeon, 1);
    dungeon->rooms = g_array_new(FALSE, TRUE, sizeof(PfDungeonRoom));
    dungeon->links = g_array_new(FALSE, TRUE, sizeof(PfDungeonLink));
    dungeon->waiting_links = g_array_new(FALSE, TRUE, sizeof(PfDungeonLink));
    dungeon->start.room = dungeon->waiting_start.room = PF_NO_ROOM;
    return dungeon;
}

void pf_dungeon_free(PfDungeon *dungeon)
{
    if (dungeon == NULL)
        return;
    g_array_unref(dungeon->rooms);
    g_array_unref(dungeon->links);
    g_array_unref(dungeon->waiting_links);
    g_free(dungeon);
}

static PfDungeonRoom *append(PfDungeon *dungeon, const char *name, const PfRoom *room)
{
    PfDungeonRoom added = {.room = *room};
    g_strlcpy(added.name, name, sizeof added.name);
    g_array_append_val(dungeon->rooms, added);
    return pf_dungeon_room(dungeon, pf_dungeon_size(dungeon) - 1);
}

PfDungeon *pf_dungeon_of_room(const PfRoom *room, const char *name)
{
    PfDungeon *dungeon = pf_dungeon_new();
    append(dungeon, name, room);
    return dungeon;
}

char *pf_dungeon_cell_name(PfRoomSpot cell)
{
    return g_strdup_printf("%s%c%d", cell.x < 26 ? "" : "a", 'a' + cell.x % 26, cell.y + 1);
}

PfDungeon *pf_dungeon_new_grid(int columns, int rows, int width, int height)
{
    PfDungeon *dungeon = pf_dungeon_new();
    dungeon->columns = columns;
    dungeon->rows = rows;
    const PfRoom blank = pf_room_blank(width, height, 0);
    for (int i = 0; i < columns * rows; i++) {
        const PfRoomSpot cell = {i % columns, i / columns};
        g_autofree char *name = pf_dungeon_cell_name(cell);
        PfDungeonRoom *room = append(dungeon, name, &blank);
        room->has_cell = true;
        room->cell = cell;
        pf_dungeon_join_neighbours(dungeon, i);
    }
    return dungeon;
}

const PfDungeonLink *pf_dungeon_saved_link(const PfDungeon *dungeon, size_t index)
{
    if (index < dungeon->links->len)
        return pf_dungeon_link_at(dungeon, index);
    index -= dungeon->links->len;
    return index < dungeon->waiting_links->len
               ? &g_array_index(dungeon->waiting_links, PfDungeonLink, index)
               : NULL;
}

PfDungeonSpot pf_dungeon_saved_start(const PfDungeon *dungeon)
{
    return dungeon->start.room != PF_NO_ROOM ? dungeon->start : dungeon->waiting_start;
}

int pf_dungeon_find(const PfDungeon *dungeon, const char *name)
{
    for (int i = 0; i < pf_dungeon_size(dungeon); i++)
        if (g_ascii_strcasecmp(pf_dungeon_room(dungeon, i)->name, name) == 0)
            return i;
    return PF_NO_ROOM;
}

int pf_dungeon_find_cell(const PfDungeon *dungeon, PfRoomSpot cell)
{
    for (int i = 0; i < pf_dungeon_size(dungeon); i++)
        if (pf_dungeon_room(dungeon, i)->has_cell &&
            pf_spot_equal(pf_dungeon_room(dungeon, i)->cell, cell))
            return i;
    return PF_NO_ROOM;
}

bool pf_dungeon_choose(const PfDungeon *dungeon, const char *name, PfPlace place, int *index,
                       GError **error)
{
    const bool is_named = name != NULL && *name != '\0';
    *index = is_named                        ? pf_dungeon_find(dungeon, name)
             : pf_dungeon_size(dungeon) == 1 ? 0
                                             : PF_NO_ROOM;
    if (*index != PF_NO_ROOM)
        return true;
    if (pf_dungeon_size(dungeon) == 0)
        return pf_refuse(error, place, "the dungeon has no rooms");
    if (!is_named)
        return pf_refuse(error, place, "the dungeon has %d rooms; name one, such as '%s'",
                         pf_dungeon_size(dungeon), pf_dungeon_room(dungeon, 0)->name);
    g_autofree const char **names = g_new0(const char *, dungeon->rooms->len + 1);
    for (int i = 0; i < pf_dungeon_size(dungeon); i++)
        names[i] = pf_dungeon_room(dungeon, i)->name;
    pf_refuse_unknown(error, place, "room", name, names);
    return false;
}

static bool check_new_room(const PfDungeon *dungeon, const char *name, PfPlace place,
                           GError **error)
{
    if (pf_dungeon_size(dungeon) == PF_DUNGEON_MAX_ROOMS)
        return pf_refuse(error, place, "a dungeon has at most %d rooms", PF_DUNGEON_MAX_ROOMS);
    if (*name == '\0' || strlen(name) > PF_DUNGEON_MAX_NAME || !g_utf8_validate(name, -1, NULL) ||
        g_regex_match_simple("\\p{Cc}", name, 0, 0))
        return pf_refuse(error, place, "a room's name is one line of 1 to %d bytes",
                         PF_DUNGEON_MAX_NAME);
    if (pf_dungeon_find(dungeon, name) != PF_NO_ROOM)
        return pf_refuse(error, place, "there are two rooms called '%s'", name);
    return true;
}

PfDungeonRoom *pf_dungeon_add(PfDungeon *dungeon, const char *name, const PfRoom *room,
                              PfPlace place, GError **error)
{
    if (!check_new_room(dungeon, name, place, error) || !pf_room_check(room, place, error))
        return NULL;
    return append(dungeon, name, room);
}

static PfRoom *room_of(const PfDungeon *dungeon, PfDungeonSpot spot)
{
    return &pf_dungeon_room(dungeon, spot.room)->room;
}

static bool same_spot(PfDungeonSpot a, PfDungeonSpot b)
{
    return a.room == b.room && pf_spot_equal(a.at, b.at);
}

static bool check_spot(const PfDungeon *dungeon, PfDungeonSpot spot, PfPlace place, GError **error)
{
    const PfDungeonRoom *room = pf_dungeon_room(dungeon, spot.room);
    if (room->is_disabled)
        return pf_refuse(error, place, "the room '%s' is disabled", room->name);
    if (!pf_room_contains(&room->room, spot.at))
        return pf_refuse(error, place, "%d, %d is outside the room '%s', which is %d x %d",
                         spot.at.x, spot.at.y, room->name, room->room.width, room->room.height);
    return true;
}

static bool check_door(const PfDungeon *dungeon, PfDungeonSpot spot, PfPlace place, GError **error)
{
    const PfDungeonRoom *room = pf_dungeon_room(dungeon, spot.room);
    if (!check_spot(dungeon, spot, place, error))
        return false;
    if (pf_room_side_of(&room->room, spot.at) == PF_NO_SIDE)
        return pf_refuse(error, place,
                         "a link joins tiles on the border, and %d, %d is inside '%s'", spot.at.x,
                         spot.at.y, room->name);
    if (pf_room_tile(&room->room, spot.at) == PF_ROOM_TILE_BOSS)
        return pf_refuse(error, place, "a boss stands at %d, %d in '%s', so no door can", spot.at.x,
                         spot.at.y, room->name);
    return true;
}

PfDungeonLink *pf_dungeon_join(PfDungeon *dungeon, PfDungeonSpot from, PfDungeonSpot to,
                               PfPlace place, GError **error)
{
    if (!check_door(dungeon, from, place, error) || !check_door(dungeon, to, place, error))
        return NULL;
    if (from.room == to.room) {
        pf_refuse(error, place, "a link joins two different rooms");
        return NULL;
    }
    if (dungeon->links->len == PF_DUNGEON_MAX_LINKS) {
        pf_refuse(error, place, "a dungeon has at most %d links", PF_DUNGEON_MAX_LINKS);
        return NULL;
    }
    const PfDungeonLink link = {.ends = {from, to}};
    for (int i = 0; i < 2; i++) {
        PfRoom *room = room_of(dungeon, link.ends[i]);
        room->tiles[pf_room_index(room, link.ends[i].at)] = PF_ROOM_TILE_DOOR;
    }
    g_array_append_val(dungeon->links, link);
    return pf_dungeon_link_at(dungeon, dungeon->links->len - 1);
}

PfRoomTileSet *pf_dungeon_linked_doors(const PfDungeon *dungeon)
{
    PfRoomTileSet *doors = g_new0(PfRoomTileSet, dungeon->rooms->len + 1);
    for (size_t i = 0; i < 2 * (size_t)dungeon->links->len; i++) {
        const PfDungeonSpot end = pf_dungeon_link_at(dungeon, i / 2)->ends[i % 2];
        pf_tile_set_add(&doors[end.room], pf_room_index(room_of(dungeon, end), end.at));
    }
    return doors;
}

bool pf_dungeon_is_linked(const PfDungeon *dungeon, PfDungeonSpot door)
{
    for (size_t i = 0; i < 2 * (size_t)dungeon->links->len; i++)
        if (same_spot(pf_dungeon_link_at(dungeon, i / 2)->ends[i % 2], door))
            return true;
    return false;
}

void pf_dungeon_part(PfDungeon *dungeon, size_t link)
{
    const PfDungeonLink parted = *pf_dungeon_link_at(dungeon, link);
    g_array_remove_index(dungeon->links, (guint)link);
    for (int i = 0; i < 2; i++) {
        PfRoom *room = room_of(dungeon, parted.ends[i]);
        const int door = pf_room_index(room, parted.ends[i].at);
        if (pf_dungeon_is_linked(dungeon, parted.ends[i]))
            continue;
        room->tiles[door] = PF_ROOM_TILE_FLOOR;
        if (room->entrance == door)
            room->entrance = PF_NO_TILE;
    }
}

static bool ends_in(const PfDungeonLink *link, int index)
{
    return link->ends[0].room == index || link->ends[1].room == index;
}

static void disable(PfDungeon *dungeon, int index)
{
    PfDungeonRoom *room = pf_dungeon_room(dungeon, index);
    const PfRoom with_doors = room->room;
    for (size_t i = dungeon->links->len; i-- > 0;) {
        if (!ends_in(pf_dungeon_link_at(dungeon, i), index))
            continue;
        g_array_prepend_vals(dungeon->waiting_links, pf_dungeon_link_at(dungeon, i), 1);
        pf_dungeon_part(dungeon, i);
    }
    if (dungeon->start.room == index) {
        dungeon->waiting_start = dungeon->start;
        dungeon->start.room = PF_NO_ROOM;
    }
    room->room = with_doors;
    room->is_disabled = true;
}

/** The ends of all links, and the starts, waiting or not. */
static GPtrArray *spots_of(PfDungeon *dungeon)
{
    GPtrArray *spots = g_ptr_array_new();
    GArray *lists[] = {dungeon->links, dungeon->waiting_links};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (size_t i = 0; i < 2 * (size_t)lists[list]->len; i++)
            g_ptr_array_add(spots, &g_array_index(lists[list], PfDungeonLink, i / 2).ends[i % 2]);
    g_ptr_array_add(spots, &dungeon->start);
    g_ptr_array_add(spots, &dungeon->waiting_start);
    return spots;
}

void pf_dungeon_remove(PfDungeon *dungeon, int index)
{
    disable(dungeon, index);
    for (guint i = dungeon->waiting_links->len; i-- > 0;)
        if (ends_in(&g_array_index(dungeon->waiting_links, PfDungeonLink, i), index))
            g_array_remove_index(dungeon->waiting_links, i);
    g_array_remove_index(dungeon->rooms, (guint)index);
    g_autoptr(GPtrArray) spots = spots_of(dungeon);
    for (guint i = 0; i < spots->len; i++) {
        PfDungeonSpot *spot = spots->pdata[i];
        spot->room = spot->room == index ? PF_NO_ROOM : spot->room - (spot->room > index);
    }
}

bool pf_dungeon_is_locked(const PfDungeon *dungeon, PfDungeonSpot spot)
{
    const PfRoom *room = room_of(dungeon, spot);
    return pf_room_contains(room, spot.at) && room->locked[pf_room_index(room, spot.at)] &&
           pf_room_tile(room, spot.at) != PF_ROOM_TILE_DOOR;
}

void pf_dungeon_join_neighbours(PfDungeon *dungeon, int index)
{
    const PfDungeonRoom *room = pf_dungeon_room(dungeon, index);
    for (PfRoomSide side = 0; side < PF_NO_SIDE; side++) {
        const int other = pf_dungeon_find_cell(dungeon, pf_spot_beside(room->cell, side));
        if (other == PF_NO_ROOM)
            continue;
        const PfDungeonSpot own = {index, pf_room_side_middle(&room->room, side)};
        const PfDungeonSpot facing = {
            other,
            pf_room_side_middle(&pf_dungeon_room(dungeon, other)->room, pf_side_opposite(side))};
        if (!pf_dungeon_is_locked(dungeon, own) && !pf_dungeon_is_locked(dungeon, facing))
            pf_dungeon_join(dungeon, facing, own, PF_NOWHERE, NULL);
    }
}

/* A link stays waiting while its other room is disabled, and goes if a wall was locked in its way.
 */
static bool restore_link(PfDungeon *dungeon, const PfDungeonLink *link)
{
    for (int i = 0; i < 2; i++)
        if (pf_dungeon_room(dungeon, link->ends[i].room)->is_disabled)
            return false;
    for (int i = 0; i < 2; i++)
        if (pf_dungeon_is_locked(dungeon, link->ends[i]) &&
            pf_room_tile(room_of(dungeon, link->ends[i]), link->ends[i].at) != PF_ROOM_TILE_FLOOR)
            return true;
    PfDungeonLink *joined =
        pf_dungeon_join(dungeon, link->ends[0], link->ends[1], PF_NOWHERE, NULL);
    if (joined != NULL)
        *joined = *link;
    return true;
}

static void enable(PfDungeon *dungeon, int index)
{
    pf_dungeon_room(dungeon, index)->is_disabled = false;
    bool had_links = false;
    for (guint i = 0; i < dungeon->waiting_links->len;) {
        const PfDungeonLink *link = &g_array_index(dungeon->waiting_links, PfDungeonLink, i);
        had_links |= ends_in(link, index);
        if (restore_link(dungeon, link))
            g_array_remove_index(dungeon->waiting_links, i);
        else
            i++;
    }
    if (!had_links && dungeon->columns > 0)
        pf_dungeon_join_neighbours(dungeon, index);
    if (dungeon->waiting_start.room == index)
        pf_dungeon_set_start(dungeon, dungeon->waiting_start, PF_NOWHERE, NULL);
}

void pf_dungeon_enable(PfDungeon *dungeon, int index, bool enabled)
{
    if (pf_dungeon_room(dungeon, index)->is_disabled == enabled)
        (enabled ? enable : disable)(dungeon, index);
}

/** Where a door or the start goes when @old becomes @room. */
static PfRoomSpot moved(const PfRoom *old, const PfRoom *room, PfRoomSpot spot)
{
    const PfRoomSide side = pf_room_side_of(old, spot);
    if (side != PF_NO_SIDE && pf_spot_equal(spot, pf_room_side_middle(old, side)))
        return pf_room_side_middle(room, side);
    return (PfRoomSpot){spot.x == old->width - 1 ? room->width - 1 : MIN(spot.x, room->width - 1),
                        spot.y == old->height - 1 ? room->height - 1
                                                  : MIN(spot.y, room->height - 1)};
}

static PfRoom resized(const PfRoom *old, int width, int height)
{
    PfRoom room = pf_room_blank(width, height, 0);
    for (int i = 0; i < pf_room_area(old); i++) {
        const PfRoomSpot spot = pf_room_spot(old, i);
        if (old->tiles[i] != PF_ROOM_TILE_DOOR && pf_room_contains(&room, spot)) {
            room.tiles[pf_room_index(&room, spot)] = old->tiles[i];
            room.locked[pf_room_index(&room, spot)] = old->locked[i];
        }
    }
    for (int i = 0; i < pf_room_area(old); i++) {
        const int index = pf_room_index(&room, moved(old, &room, pf_room_spot(old, i)));
        if (old->tiles[i] == PF_ROOM_TILE_DOOR)
            room.tiles[index] = PF_ROOM_TILE_DOOR;
        if (i == old->entrance)
            room.entrance = index;
    }
    return room;
}

bool pf_dungeon_resize(PfDungeon *dungeon, int index, int width, int height, GError **error)
{
    if (!pf_room_check_size(width, height, PF_NOWHERE, error))
        return false;
    PfRoom *old = &pf_dungeon_room(dungeon, index)->room;
    const PfRoom room = resized(old, width, height);
    if (!pf_room_check(&room, PF_NOWHERE, NULL))
        return pf_refuse(error, PF_NOWHERE, "that size would cut through a boss; move it first");
    g_autoptr(GPtrArray) spots = spots_of(dungeon);
    for (guint i = 0; i < spots->len; i++) {
        PfDungeonSpot *spot = spots->pdata[i];
        if (spot->room == index)
            spot->at = moved(old, &room, spot->at);
    }
    PfDungeonRoom *whole = pf_dungeon_room(dungeon, index);
    for (int i = whole->n_entities; i-- > 0;)
        if (!pf_room_contains(&room, whole->entities[i].at))
            whole->entities[i] = whole->entities[--whole->n_entities];
    *old = room;
    return true;
}

bool pf_dungeon_set_start(PfDungeon *dungeon, PfDungeonSpot start, PfPlace place, GError **error)
{
    if (!check_spot(dungeon, start, place, error))
        return false;
    dungeon->start = start;
    dungeon->waiting_start.room = PF_NO_ROOM;
    return true;
}

PfDungeonSpot pf_dungeon_start(const PfDungeon *dungeon)
{
    for (int i = 0; dungeon->start.room == PF_NO_ROOM && i < pf_dungeon_size(dungeon); i++) {
        const PfDungeonRoom *room = pf_dungeon_room(dungeon, i);
        const int entrance = pf_room_entrance(&room->room);
        if (!room->is_disabled && entrance != PF_NO_TILE)
            return (PfDungeonSpot){i, pf_room_spot(&room->room, entrance)};
    }
    return dungeon->start;
}

bool pf_dungeon_is_lone_room(const PfDungeon *dungeon)
{
    return pf_dungeon_size(dungeon) == 1 && dungeon->columns == 0;
}
