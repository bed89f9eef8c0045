/*
 * One room: a rectangle of tiles, some of them locked. It holds no pointers, so assignment copies
 * it.
 *
 * x is the column from the left and y the row from the top. Tiles are stored column after column,
 * which is the order in which patterns are found and named.
 */
#pragma once

#include "common/base/error.h"

enum {
    PF_ROOM_MIN_SIDE = 3,
    PF_ROOM_MAX_SIDE = 32,
    PF_ROOM_USUAL_SIDE = 11,
    PF_ROOM_MAX_TILES = PF_ROOM_MAX_SIDE * PF_ROOM_MAX_SIDE,
    PF_ROOM_MAX_BOSSES = 2,
    PF_NO_TILE = -1,
};

/** Results store these numbers. Everything but a wall can be walked on. */
typedef enum {
    PF_ROOM_TILE_FLOOR,
    PF_ROOM_TILE_WALL,
    PF_ROOM_TILE_TREASURE,
    PF_ROOM_TILE_ENEMY,
    PF_ROOM_TILE_DOOR,
    PF_ROOM_TILE_BOSS, /* One of a block of 3 x 3. */
    PF_ROOM_TILE_KINDS,
} PfRoomTile;

/** How each kind of tile is written in text. */
#define PF_ROOM_TILE_LETTERS ".#TEDB"
extern const char *const pf_tile_names[PF_ROOM_TILE_KINDS + 1];

/** In the order in which a door becomes the entrance. */
typedef enum { PF_ROOM_NORTH, PF_ROOM_EAST, PF_ROOM_SOUTH, PF_ROOM_WEST, PF_NO_SIDE } PfRoomSide;
extern const char *const pf_side_names[PF_NO_SIDE + 1];
enum { PF_EVERY_SIDE = 15 };

typedef struct {
    int x, y;
} PfRoomSpot;

typedef struct PfRoom {
    int width, height;
    int entrance; /* The index of the door that the designer chose, or PF_NO_TILE. */
    uint8_t tiles[PF_ROOM_MAX_TILES];
    bool locked[PF_ROOM_MAX_TILES];
} PfRoom;

/** Some of a room's tiles, by index. */
typedef struct {
    uint64_t words[PF_ROOM_MAX_TILES / 64];
} PfRoomTileSet;

static inline bool pf_tile_set_has(const PfRoomTileSet *set, int index)
{
    return set->words[index / 64] >> (index % 64) & 1;
}

static inline void pf_tile_set_add(PfRoomTileSet *set, int index)
{
    set->words[index / 64] |= (uint64_t)1 << (index % 64);
}

static inline int pf_room_area(const PfRoom *room)
{
    return room->width * room->height;
}

static inline bool pf_room_contains(const PfRoom *room, PfRoomSpot spot)
{
    return spot.x >= 0 && spot.y >= 0 && spot.x < room->width && spot.y < room->height;
}

static inline int pf_room_index(const PfRoom *room, PfRoomSpot spot)
{
    return spot.x * room->height + spot.y;
}

static inline PfRoomSpot pf_room_spot(const PfRoom *room, int index)
{
    return (PfRoomSpot){index / room->height, index % room->height};
}

/** Everything outside is wall. */
static inline PfRoomTile pf_room_tile(const PfRoom *room, PfRoomSpot spot)
{
    return pf_room_contains(room, spot) ? room->tiles[pf_room_index(room, spot)]
                                        : PF_ROOM_TILE_WALL;
}

static inline bool pf_spot_equal(PfRoomSpot a, PfRoomSpot b)
{
    return a.x == b.x && a.y == b.y;
}

static inline PfRoomSpot pf_spot_beside(PfRoomSpot spot, PfRoomSide side)
{
    return (PfRoomSpot){spot.x + (side == PF_ROOM_EAST) - (side == PF_ROOM_WEST),
                        spot.y + (side == PF_ROOM_SOUTH) - (side == PF_ROOM_NORTH)};
}

static inline PfRoomSide pf_side_opposite(PfRoomSide side)
{
    return (side + 2) % 4;
}

bool pf_room_check_size(int64_t width, int64_t height, PfPlace place, GError **error);

/** All floor, with a door in the middle of each side whose bit is set in @door_sides. */
PfRoom pf_room_blank(int width, int height, unsigned door_sides);

/** Reads "north, east" or the like as bits by PfRoomSide. */
bool pf_sides_parse(const char *text, PfPlace place, unsigned *sides, GError **error);

PfRoomSpot pf_room_side_middle(const PfRoom *room, PfRoomSide side);
PfRoomSide pf_room_side_of(const PfRoom *room, PfRoomSpot spot);

/** The chosen door, or else the first by PfRoomSide. PF_NO_TILE in a room without doors. */
int pf_room_entrance(const PfRoom *room);

int pf_room_count(const PfRoom *room, PfRoomTile tile);

/** Fills in the centre of each boss and returns their number, or -1 if the blocks are broken. */
int pf_room_bosses(const PfRoom *room, PfRoomSpot centres[PF_ROOM_MAX_BOSSES]);

/** Refuses broken bosses, and an entrance that is no door. Scoring needs a room that passes. */
bool pf_room_check(const PfRoom *room, PfPlace place, GError **error);

typedef struct {
    char text[PF_ROOM_MAX_SIDE + 1];
} PfRoomRow;

/* Row @y in PF_ROOM_TILE_LETTERS; and its locks, as x for a locked tile and . for a free one. */
PfRoomRow pf_room_row(const PfRoom *room, int y);
PfRoomRow pf_room_lock_row(const PfRoom *room, int y);

bool pf_room_has_locks(const PfRoom *room);
