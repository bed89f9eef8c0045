#include "models/dungeon/sim/room.h"

#include "common/base/suggest.h"

const char *const pf_tile_names[] = {"floor", "wall", "treasure", "enemy", "door", "boss", NULL};
const char *const pf_side_names[] = {"north", "east", "south", "west", NULL};

bool pf_room_check_size(int64_t width, int64_t height, PfPlace place, GError **error)
{
    if (MIN(width, height) >= PF_ROOM_MIN_SIDE && MAX(width, height) <= PF_ROOM_MAX_SIDE)
        return true;
    return pf_refuse(error, place, "a room has %d to %d tiles a side, and this one is %lld x %lld",
                     PF_ROOM_MIN_SIDE, PF_ROOM_MAX_SIDE, (long long)width, (long long)height);
}

PfRoom pf_room_blank(int width, int height, unsigned door_sides)
{
    PfRoom room = {.width = width, .height = height, .entrance = PF_NO_TILE};
    for (PfRoomSide side = 0; side < PF_NO_SIDE; side++)
        if (door_sides >> side & 1)
            room.tiles[pf_room_index(&room, pf_room_side_middle(&room, side))] = PF_ROOM_TILE_DOOR;
    return room;
}

bool pf_sides_parse(const char *text, PfPlace place, unsigned *sides, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(text, ",;+ ", -1);
    *sides = 0;
    for (char **word = words; *word != NULL; word++) {
        const int side = pf_name_index(*word, pf_side_names);
        if (side >= 0)
            *sides |= 1U << side;
        else if (**word != '\0')
            return pf_refuse_unknown(error, place, "side", *word, pf_side_names);
    }
    return *sides != 0 ||
           pf_refuse(error, place, "a room needs a door: name a side, such as north");
}

PfRoomSpot pf_room_side_middle(const PfRoom *room, PfRoomSide side)
{
    if (side == PF_ROOM_NORTH || side == PF_ROOM_SOUTH)
        return (PfRoomSpot){room->width / 2, side == PF_ROOM_NORTH ? 0 : room->height - 1};
    return (PfRoomSpot){side == PF_ROOM_WEST ? 0 : room->width - 1, room->height / 2};
}

PfRoomSide pf_room_side_of(const PfRoom *room, PfRoomSpot spot)
{
    PfRoomSide side = PF_ROOM_NORTH;
    while (side < PF_NO_SIDE && pf_room_contains(room, pf_spot_beside(spot, side)))
        side++;
    return side;
}

int pf_room_entrance(const PfRoom *room)
{
    if (room->entrance != PF_NO_TILE)
        return room->entrance;
    int first = PF_NO_TILE;
    PfRoomSide first_side = PF_NO_SIDE;
    for (int i = 0; i < pf_room_area(room); i++) {
        if (room->tiles[i] != PF_ROOM_TILE_DOOR)
            continue;
        const PfRoomSide side = pf_room_side_of(room, pf_room_spot(room, i));
        if (first == PF_NO_TILE || side < first_side) {
            first = i;
            first_side = side;
        }
    }
    return first;
}

int pf_room_count(const PfRoom *room, PfRoomTile tile)
{
    int count = 0;
    for (int i = 0; i < pf_room_area(room); i++)
        count += room->tiles[i] == tile;
    return count;
}

static bool take_boss(PfRoom *room, PfRoomSpot corner)
{
    for (int i = 0; i < 9; i++) {
        const PfRoomSpot spot = {corner.x + i / 3, corner.y + i % 3};
        if (pf_room_tile(room, spot) != PF_ROOM_TILE_BOSS)
            return false;
        room->tiles[pf_room_index(room, spot)] = PF_ROOM_TILE_FLOOR;
    }
    return true;
}

int pf_room_bosses(const PfRoom *room, PfRoomSpot centres[PF_ROOM_MAX_BOSSES])
{
    PfRoom rest = *room;
    int count = 0;
    for (int i = 0; i < pf_room_area(room); i++) {
        if (rest.tiles[i] != PF_ROOM_TILE_BOSS)
            continue;
        const PfRoomSpot corner = pf_room_spot(room, i);
        if (count == PF_ROOM_MAX_BOSSES || !take_boss(&rest, corner))
            return -1;
        centres[count++] = (PfRoomSpot){corner.x + 1, corner.y + 1};
    }
    return count;
}

bool pf_room_check(const PfRoom *room, PfPlace place, GError **error)
{
    PfRoomSpot centres[PF_ROOM_MAX_BOSSES];
    if (pf_room_bosses(room, centres) < 0)
        return pf_refuse(error, place,
                         "a boss is a whole block of 3 x 3 tiles, and a room has at "
                         "most %d",
                         PF_ROOM_MAX_BOSSES);
    if (room->entrance != PF_NO_TILE && room->tiles[room->entrance] != PF_ROOM_TILE_DOOR) {
        const PfRoomSpot spot = pf_room_spot(room, room->entrance);
        return pf_refuse(error, place, "the entrance must be a door, but the tile at %d, %d is %s",
                         spot.x, spot.y, pf_tile_names[room->tiles[room->entrance]]);
    }
    return true;
}

PfRoomRow pf_room_row(const PfRoom *room, int y)
{
    PfRoomRow row = {0};
    for (int x = 0; x < room->width; x++)
        row.text[x] = PF_ROOM_TILE_LETTERS[pf_room_tile(room, (PfRoomSpot){x, y})];
    return row;
}

PfRoomRow pf_room_lock_row(const PfRoom *room, int y)
{
    PfRoomRow row = {0};
    for (int x = 0; x < room->width; x++)
        row.text[x] = room->locked[pf_room_index(room, (PfRoomSpot){x, y})] ? 'x' : '.';
    return row;
}

bool pf_room_has_locks(const PfRoom *room)
{
    return memchr(room->locked, true, (size_t)pf_room_area(room)) != NULL;
}
