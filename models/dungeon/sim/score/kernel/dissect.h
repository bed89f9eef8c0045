/* pf_dissect, for rooms of at most PF_BITS tiles. */
#pragma once

#include "models/dungeon/sim/score/kernel/graph.h"
#include "models/dungeon/sim/score/kernel/walks.h"

PF_KERNEL void dissect(const PfFrame *frame, const uint8_t *tiles, unsigned wanted,
                       PfAnatomy *anatomy)
{
    const Board board = board_of(frame, tiles);
    anatomy->passable = count_of(board.open);
    anatomy->enemies = count_of(board.enemies) + frame->n_bosses;
    anatomy->treasures = count_of(board.treasures);
    count_losses(&board, frame, find_reach(&board, frame, anatomy), anatomy);
    anatomy->is_feasible =
        anatomy->lost_tiles == 0 && anatomy->enemies > 0 && anatomy->treasures > 0;
    if (!anatomy->is_feasible && !(wanted & PF_FIND_EVEN_IF_INFEASIBLE))
        return;

    if (wanted & PF_FIND_DISTANCES)
        find_distances(&board, anatomy);
    if (wanted & PF_FIND_DOOR_SAFETY)
        find_door_safety(&board, frame, anatomy);
    if (wanted & PF_FIND_REGIONS) {
        /* Large, and written before they are read. */
        Regions regions;
        Ranks ranks;
        regions.anatomy = anatomy;
        ranks.frame = frame;
        ranks.tiles = tiles;
        ranks.is_known = false;
        find_regions(&board, &regions);
        furnish_regions(&board, frame, anatomy);
        find_graph(&board, &regions, &ranks);
    }
}
