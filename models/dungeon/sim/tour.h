/* A walk through a whole dungeon from its start: what it reaches, by which doors, and how soon. */
#pragma once

#include "models/dungeon/sim/dungeon.h"
#include "models/dungeon/sim/score/score.h"

enum { PF_NOT_REACHED = -1 };

typedef struct {
    int steps;            /* From the start to its nearest tile, or PF_NOT_REACHED. */
    int arrival;          /* The door by which the shortest walk comes in, or PF_NO_TILE. */
    PfTileSet open_doors; /* Those that the walk reaches. */
    bool has_flaw;
    PfFlaw flaw;
    int tile_steps[PF_ROOM_MAX_TILES];
} PfTourRoom;

typedef struct {
    bool is_feasible;   /* Every open tile of every enabled room can be reached. */
    const char *reason; /* Why not, if no room is to blame; or NULL. */
    PfDungeonSpot start;
    int longest_walk; /* Steps to the farthest tile. */
    PfTourRoom rooms[];
} PfTour;

/** Free it with g_free. */
PfTour *pf_tour_dungeon(const PfDungeon *dungeon);

/** Room @index with the door that players come in by as its entrance, unless it has chosen one. */
PfRoom pf_tour_room(const PfTour *tour, const PfDungeon *dungeon, int index);

/** Scores a room where it stands: a closed-off part is fine when a neighbour leads into it. */
PfScore *pf_tour_score(const PfTour *tour, const PfDungeon *dungeon, int index,
                       const PfWishes *wishes, const PfRoom *reference);
