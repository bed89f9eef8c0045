/* What stays the same while a room evolves: its shape, doors and bosses, as tables and masks. */
#pragma once

#include "models/dungeon/sim/room.h"

/** Eddy 3.0 scans by columns and enters by the entrance; later Eddy, by rows and by every door. */
typedef enum { PF_SCAN_COLUMNS, PF_SCAN_ROWS } PfDungeonScan;

typedef struct {
    PfDungeonScan scan;
    int width, height, area;
    int line; /* Tiles in a column, or in a row: whichever is contiguous. */
    PfRoomTileSet all, after_first, before_last; /* The last two: of their line. */

    /* Left, right, up and down; or PF_NO_TILE. */
    int16_t neighbours[PF_ROOM_MAX_TILES][4];

    int entrance;
    int n_doors, n_ways_in, n_bosses;
    int16_t doors[PF_ROOM_MAX_TILES];
    int16_t ways_in[PF_ROOM_MAX_TILES]; /* The entrance comes first. */
    int16_t bosses[PF_ROOM_MAX_BOSSES]; /* Their centres. */
} PfDungeonFrame;

/** @open_doors, which may be NULL, are ways in besides the entrance. */
void pf_frame_init(PfDungeonFrame *frame, const PfRoom *room, PfDungeonScan scan,
                   const PfRoomTileSet *open_doors);

static inline int pf_frame_index(const PfDungeonFrame *frame, int x, int y)
{
    return frame->scan == PF_SCAN_COLUMNS ? x * frame->height + y : y * frame->width + x;
}

/** Copies a room's @tiles into the frame's order. */
void pf_frame_arrange(const PfDungeonFrame *frame, const uint8_t *tiles, uint8_t *arranged);
