/* pf_dissect, for rooms of at most PF_BITS tiles. */
#pragma once

#include "models/dungeon/sim/score/kernel/graph.h"
#include "models/dungeon/sim/score/kernel/walks.h"

PF_KERNEL void dissect(const PfDungeonFrame *frame, const uint8_t *tiles, unsigned wanted,
                       PfDungeonStructure *structure)
{
    const Board board = board_of(frame, tiles);
    structure->passable = count_of(board.open);
    structure->enemies = count_of(board.enemies) + frame->n_bosses;
    structure->treasures = count_of(board.treasures);
    count_losses(&board, frame, find_reach(&board, frame, structure), structure);
    structure->is_feasible =
        structure->lost_tiles == 0 && structure->enemies > 0 && structure->treasures > 0;
    if (!structure->is_feasible && !(wanted & PF_FIND_EVEN_IF_INFEASIBLE))
        return;

    if (wanted & PF_FIND_DISTANCES)
        find_distances(&board, structure);
    if (wanted & PF_FIND_DOOR_SAFETY)
        find_door_safety(&board, frame, structure);
    if (wanted & PF_FIND_REGIONS) {
        /* Large, and written before they are read. */
        Regions regions;
        Ranks ranks;
        regions.structure = structure;
        ranks.frame = frame;
        ranks.tiles = tiles;
        ranks.is_known = false;
        find_regions(&board, &regions);
        furnish_regions(&board, frame, structure);
        find_graph(&board, &regions, &ranks);
    }
}
