/* A room taken apart: what can be reached, how far things are, and its graph of regions. */
#pragma once

#include "models/dungeon/sim/score/frame.h"

typedef enum {
    PF_REGION_CHAMBER,
    PF_REGION_CORRIDOR,
    PF_REGION_TURN,
    PF_REGION_INTERSECTION,
    PF_REGION_FILLER,
    PF_REGION_KINDS,
} PfDungeonRegionKind;

enum { PF_NO_REGION = -1, PF_NO_EDGE = -1, PF_FAR = 0x7fff, PF_ENEMIES_PER_BOSS = 5 };

typedef struct {
    int16_t first, area; /* Its first tile in scan order, and its number of tiles. */
    int16_t box;         /* The area of a chamber's bounding box. */
    int16_t enemies, treasures;
    int16_t depth;      /* Edges from a way in; PF_FAR if it is no node of the graph. */
    int16_t first_link; /* Into the structure's links, or PF_NO_EDGE. */
    uint8_t kind;
    bool has_door : 1, has_boss : 1;
} PfDungeonRegion;

/** Half of an edge: links 2i and 2i + 1 are the two directions of edge i. */
typedef struct {
    int16_t to, next;
    int16_t width;
    int16_t tile; /* The first of the tiles that make its width. */
} PfDungeonRegionLink;

typedef struct {
    int passable, enemies, treasures;                         /* A boss is one enemy. */
    int lost_tiles, lost_enemies, lost_treasures, lost_exits; /* Those out of reach. */
    PfRoomTileSet lost;                                       /* Filled only if there are any. */
    bool is_feasible;

    /* With PF_FIND_DISTANCES. Steps are PF_FAR where there is no way. */
    int nearer_than_enemy, nearer_than_treasure;
    int16_t treasure_tiles[PF_ROOM_MAX_TILES];
    int16_t steps_from_entrance[PF_ROOM_MAX_TILES], steps_from_enemy[PF_ROOM_MAX_TILES];

    /* With PF_FIND_DOOR_SAFETY: tiles nearer than any enemy, summed over the doors. */
    int safe_from_doors;

    /* With PF_FIND_REGIONS. Chambers come in the order in which they were found. */
    int n_regions, n_nodes, n_links, n_roots;
    int16_t region_of[PF_ROOM_MAX_TILES]; /* Meaningless for a wall. */
    int16_t roots[PF_ROOM_MAX_TILES];     /* The tiles that the graph grows from. */
    PfDungeonRegion regions[PF_ROOM_MAX_TILES];
    PfDungeonRegionLink links[4 * PF_ROOM_MAX_TILES];
} PfDungeonStructure;

enum {
    PF_FIND_DISTANCES = 1,
    PF_FIND_DOOR_SAFETY = 2,
    PF_FIND_REGIONS = 4,
    PF_FIND_EVEN_IF_INFEASIBLE = 8,
};

/** @tiles are in the frame's order, and may be read up to the next multiple of 8. */
void pf_dissect(const PfDungeonFrame *frame, const uint8_t *tiles, unsigned wanted,
                PfDungeonStructure *structure);

/* The same for rooms of at most so many tiles. */
void pf_dissect_128(const PfDungeonFrame *frame, const uint8_t *tiles, unsigned wanted,
                    PfDungeonStructure *structure);
void pf_dissect_256(const PfDungeonFrame *frame, const uint8_t *tiles, unsigned wanted,
                    PfDungeonStructure *structure);
void pf_dissect_1024(const PfDungeonFrame *frame, const uint8_t *tiles, unsigned wanted,
                     PfDungeonStructure *structure);

/** Gives each node its position in the queue of Eddy's search, which goes tile by tile. */
void pf_rank_regions(const PfDungeonFrame *frame, const uint8_t *tiles,
                     const PfDungeonStructure *structure, int16_t *ranks);

/** How many tiles Eddy's search from @start takes up to and including the first @goal. */
int pf_tiles_until(const PfDungeonFrame *frame, const uint8_t *tiles, int start, PfRoomTile goal);
