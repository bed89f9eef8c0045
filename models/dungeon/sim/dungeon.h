/* Rooms joined by their doors, as a graph or on a grid, with a start. A lone room is one too. */
#pragma once

#include "models/dungeon/sim/room.h"
#include "models/dungeon/sim/room_targets.h"

enum {
    PF_DUNGEON_MAX_ROOMS = 1024,
    PF_DUNGEON_MAX_LINKS = 4096,
    PF_DUNGEON_MAX_GRID_SIDE = 32,
    PF_DUNGEON_MAX_NAME = 80,     /* Bytes. */
    PF_DUNGEON_MAX_ENTITIES = 32, /* In a room. */
    PF_NO_ROOM = -1,
};

/** Something that no tile stands for, such as a health item. Only playtests see it. */
typedef struct {
    char type[40];
    PfRoomSpot at;
} PfDungeonEntity;

typedef struct {
    char name[PF_DUNGEON_MAX_NAME + 1]; /* Distinct in any letter case. */
    PfRoom room;
    PfDungeonPreset preset;
    bool has_cell;    /* Always, on a grid. */
    PfRoomSpot cell;  /* Its column and row on the grid; in a graph, only where to draw it. */
    bool is_disabled; /* It counts for nothing, and its links wait. */
    char time[32];    /* When Eddy saved it, or "". */
    PfDungeonEntity entities[PF_DUNGEON_MAX_ENTITIES];
    int n_entities;
} PfDungeonRoom;

typedef struct {
    int room; /* An index into the dungeon's rooms. */
    PfRoomSpot at;
} PfDungeonSpot;

/** Two doors that lead to each other. */
typedef struct {
    PfDungeonSpot ends[2];
    char id[PF_DUNGEON_MAX_NAME + 1]; /* Eddy's, or "". */
} PfDungeonLink;

typedef struct {
    char name[PF_DUNGEON_MAX_NAME + 1]; /* May be "". */
    int columns, rows;                  /* Of a grid; 0 for a graph. */
    GArray *rooms;                      /* Of PfDungeonRoom. */
    GArray *links;                      /* Of PfDungeonLink. */
    PfDungeonSpot start;                /* Its room is PF_NO_ROOM until one is chosen. */

    /* What returns when its room is enabled again. */
    GArray *waiting_links;
    PfDungeonSpot waiting_start;
} PfDungeon;

PfDungeon *pf_dungeon_new(void);
PfDungeon *pf_dungeon_of_room(const PfRoom *room, const char *name);

/** Empty rooms, each joined to its neighbours. The sizes are within the limits. */
PfDungeon *pf_dungeon_new_grid(int columns, int rows, int width, int height);

void pf_dungeon_free(PfDungeon *dungeon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDungeon, pf_dungeon_free)

static inline int pf_dungeon_size(const PfDungeon *dungeon)
{
    return (int)dungeon->rooms->len;
}

/** The pointer lasts until a room is added or removed. */
static inline PfDungeonRoom *pf_dungeon_room(const PfDungeon *dungeon, int index)
{
    return &g_array_index(dungeon->rooms, PfDungeonRoom, index);
}

static inline PfDungeonLink *pf_dungeon_link_at(const PfDungeon *dungeon, size_t index)
{
    return &g_array_index(dungeon->links, PfDungeonLink, index);
}

/* What a file holds: the links, then the waiting ones, then NULL; and the start, waiting or not. */
const PfDungeonLink *pf_dungeon_saved_link(const PfDungeon *dungeon, size_t index);
PfDungeonSpot pf_dungeon_saved_start(const PfDungeon *dungeon);

/* These give a room's index, or PF_NO_ROOM. */
int pf_dungeon_find(const PfDungeon *dungeon, const char *name);
int pf_dungeon_find_cell(const PfDungeon *dungeon, PfRoomSpot cell);

/** Finds the room called @name, or the only room if that is NULL or "". */
bool pf_dungeon_choose(const PfDungeon *dungeon, const char *name, PfPlace place, int *index,
                       GError **error);

/** Adds a copy of @room as the last. Refuses a bad or taken name, and what pf_room_check does. */
PfDungeonRoom *pf_dungeon_add(PfDungeon *dungeon, const char *name, const PfRoom *room,
                              PfPlace place, GError **error);

/** Removes a room with its links. Later rooms move up by one. */
void pf_dungeon_remove(PfDungeon *dungeon, int index);

/** Makes doors of two border tiles in different rooms, and joins them. */
PfDungeonLink *pf_dungeon_join(PfDungeon *dungeon, PfDungeonSpot from, PfDungeonSpot to,
                               PfPlace place, GError **error);

/** For each room, the doors that have a link. Free it with g_free. */
PfRoomTileSet *pf_dungeon_linked_doors(const PfDungeon *dungeon);
bool pf_dungeon_is_linked(const PfDungeon *dungeon, PfDungeonSpot door);

/** Removes a link. A door that then leads nowhere becomes floor. */
void pf_dungeon_part(PfDungeon *dungeon, size_t link);

/** Whether a door at @spot would replace a locked tile. */
bool pf_dungeon_is_locked(const PfDungeon *dungeon, PfDungeonSpot spot);

/** Makes a door to each room in the cells beside it, where neither tile is locked or a boss's. */
void pf_dungeon_join_neighbours(PfDungeon *dungeon, int index);

/** Enabling gives back the links and the start. On a grid, a room that had no links gets some. */
void pf_dungeon_enable(PfDungeon *dungeon, int index, bool enabled);

/** Keeps the top left of a room, and moves its doors to stay on their sides. */
bool pf_dungeon_resize(PfDungeon *dungeon, int index, int width, int height, GError **error);

bool pf_dungeon_set_start(PfDungeon *dungeon, PfDungeonSpot start, PfPlace place, GError **error);

/** The chosen start, or else the entrance of the first room that has one; or no room. */
PfDungeonSpot pf_dungeon_start(const PfDungeon *dungeon);

/** Whether it is one room and no more, so that files may hold it as a room. */
bool pf_dungeon_is_lone_room(const PfDungeon *dungeon);

/** The name of the room in @cell of a new grid: "a1" is at the top left, "b1" to its right. */
char *pf_dungeon_cell_name(PfRoomSpot cell);
