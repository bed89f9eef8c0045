/* A walk through a whole dungeon from its start: what it reaches, by which doors, and how soon. */
#pragma once

#include "models/dungeon/sim/dungeon.h"
#include "models/dungeon/sim/score/score.h"

enum { PF_NOT_REACHED = -1 };

typedef struct {
    int steps;                /* From the start to its nearest tile, or PF_NOT_REACHED. */
    int arrival;              /* The door by which the shortest walk comes in, or PF_NO_TILE. */
    PfRoomTileSet open_doors; /* Those that the walk reaches. */
    bool has_flaw;
    PfDungeonFlaw flaw;
    int tile_steps[PF_ROOM_MAX_TILES];
} PfDungeonTraversedRoom;

typedef struct {
    bool is_feasible;   /* Every open tile of every enabled room can be reached. */
    const char *reason; /* Why not, if no room is to blame; or NULL. */
    PfDungeonSpot start;
    int longest_walk; /* Steps to the farthest tile. */
    PfDungeonTraversedRoom rooms[];
} PfDungeonTraversal;

/** Free it with g_free. */
PfDungeonTraversal *pf_traversal_dungeon(const PfDungeon *dungeon);

/** Room @index with the door that players come in by as its entrance, unless it has chosen one. */
PfRoom pf_traversal_room(const PfDungeonTraversal *traversal, const PfDungeon *dungeon, int index);

/** Scores a room where it stands: a closed-off part is fine when a neighbour leads into it. */
PfDungeonScore *pf_traversal_score(const PfDungeonTraversal *traversal, const PfDungeon *dungeon,
                                   int index, const PfRoomOverrides *overrides,
                                   const PfRoom *reference);
