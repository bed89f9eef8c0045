/* What can be reached, and in how many steps. */
#pragma once

#include "models/dungeon/sim/score/kernel/board.h"

/** Floods from each way in that an earlier one does not reach. Returns what is left. */
PF_KERNEL Bits find_reach(const Board *board, const PfDungeonFrame *frame,
                          PfDungeonStructure *structure)
{
    Bits lost = board->open;
    structure->n_roots = 0;
    for (int i = 0; i < frame->n_ways_in; i++) {
        const Bits door = only(frame->ways_in[i]) & lost;
        if (any(door) || frame->scan == PF_SCAN_ROWS)
            structure->roots[structure->n_roots++] = frame->ways_in[i];
        take_connected(board, door, &lost);
    }
    return lost;
}

PF_KERNEL void count_losses(const Board *board, const PfDungeonFrame *frame, Bits lost,
                            PfDungeonStructure *structure)
{
    structure->lost_tiles = structure->lost_enemies = structure->lost_treasures =
        structure->lost_exits = 0;
    if (!any(lost))
        return;
    for (int i = 0; i < WORDS; i++)
        structure->lost.words[i] = word_of(lost, i);
    structure->lost_tiles = count_of(lost);
    structure->lost_enemies = count_of(lost & board->enemies);
    structure->lost_treasures = count_of(lost & board->treasures);
    for (int i = 0; i < frame->n_bosses; i++)
        structure->lost_enemies += pf_tile_set_has(&structure->lost, frame->bosses[i]);
    for (int i = 0; i < frame->n_doors; i++)
        structure->lost_exits += pf_tile_set_has(&structure->lost, frame->doors[i]);
}

/** The tiles that are strictly nearer to @start than any of @goals: all in reach, without any. */
PF_KERNEL int count_nearer(const Board *board, Bits start, Bits goals)
{
    Bits rest = board->open;
    for (Bits front = start; any(front) && !any(front & goals); front = beside(board, front) & rest)
        rest ^= front;
    return count_of(board->open ^ rest);
}

/** Writes the steps from @starts to each treasure that they reach. */
PF_KERNEL void walk_to_treasures(const Board *board, Bits starts, int16_t *steps)
{
    Bits rest = board->open;
    int16_t step = 0;
    for (Bits front = starts; any(front); front = beside(board, front) & rest, step++) {
        rest ^= front;
        const Bits found = front & board->treasures;
        if (!any(found))
            continue;
        FOR_EACH_MEMBER (tile, found)
            steps[tile] = step;
        if (!any(rest & board->treasures))
            break;
    }
}

PF_KERNEL void find_distances(const Board *board, PfDungeonStructure *structure)
{
    int count = 0;
    FOR_EACH_MEMBER (tile, board->treasures) {
        structure->treasure_tiles[count++] = (int16_t)tile;
        structure->steps_from_entrance[tile] = structure->steps_from_enemy[tile] = PF_FAR;
    }
    Bits roots = NO_BITS;
    for (int i = 0; i < structure->n_roots; i++)
        roots |= only(structure->roots[i]);
    const Bits foes = board->enemies | board->bosses;
    walk_to_treasures(board, roots, structure->steps_from_entrance);
    walk_to_treasures(board, foes, structure->steps_from_enemy);
    structure->nearer_than_enemy = count_nearer(board, roots, foes);
    structure->nearer_than_treasure = count_nearer(board, roots, board->treasures);
}

PF_KERNEL void find_door_safety(const Board *board, const PfDungeonFrame *frame,
                                PfDungeonStructure *structure)
{
    structure->safe_from_doors = 0;
    for (int i = 0; i < frame->n_doors; i++)
        structure->safe_from_doors +=
            count_nearer(board, only(frame->doors[i]), board->enemies | board->bosses);
}
