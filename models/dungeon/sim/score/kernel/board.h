/* A room's tiles as sets of bits, and moving those sets about. */
#pragma once

#include "models/dungeon/sim/score/kernel/bits.h"

typedef struct {
    int line;
    Bits after_first, before_last;
    Bits open, treasures, enemies, bosses;
} Board;

/** Gathers bit @plane of each of eight bytes. */
PF_KERNEL uint64_t gather(uint64_t bytes, int plane)
{
    return (bytes >> plane & 0x0101010101010101) * 0x0102040810204080 >> 56;
}

PF_KERNEL Board board_of(const PfDungeonFrame *frame, const uint8_t *tiles)
{
    uint64_t planes[3][WORDS] = {0};
    for (int word = 0; 64 * word < frame->area; word++) {
        uint64_t ones = 0, twos = 0, fours = 0;
        for (int at = MIN(56, (frame->area - 1 - 64 * word) & ~7); at >= 0; at -= 8) {
            uint64_t bytes;
            memcpy(&bytes, tiles + 64 * word + at, sizeof bytes);
            bytes = GUINT64_FROM_LE(bytes);
            ones = ones << 8 | gather(bytes, 0);
            twos = twos << 8 | gather(bytes, 1);
            fours = fours << 8 | gather(bytes, 2);
        }
        planes[0][word] = ones;
        planes[1][word] = twos;
        planes[2][word] = fours;
    }
    const Bits all = from_words(frame->all.words);
    const Bits ones = from_words(planes[0]) & all, twos = from_words(planes[1]) & all;
    const Bits fours = from_words(planes[2]);
    return (Board){.line = frame->line,
                   .after_first = from_words(frame->after_first.words),
                   .before_last = from_words(frame->before_last.words),
                   .open = all & (~ones | twos | fours),
                   .treasures = twos & ~ones,
                   .enemies = twos & ones,
                   .bosses = fours & ones};
}

/*
 * A step in each direction, named as if lines were columns. Stepping right may leave bits beyond
 * the room, which any set of the room's tiles masks away.
 */
PF_KERNEL Bits down(const Board *board, Bits bits)
{
    return shift_up(bits, 1) & board->after_first;
}

PF_KERNEL Bits up(const Board *board, Bits bits)
{
    return shift_down(bits, 1) & board->before_last;
}

PF_KERNEL Bits right(const Board *board, Bits bits)
{
    return shift_up(bits, board->line);
}

PF_KERNEL Bits left(const Board *board, Bits bits)
{
    return shift_down(bits, board->line);
}

PF_KERNEL Bits beside(const Board *board, Bits bits)
{
    return up(board, bits) | down(board, bits) | left(board, bits) | right(board, bits);
}

/** @bits with their eight neighbours. */
PF_KERNEL Bits around(const Board *board, Bits bits)
{
    const Bits tall = bits | up(board, bits) | down(board, bits);
    return tall | left(board, tall) | right(board, tall);
}

/** Returns the tiles of *@within that are connected to @seed, and takes them out of it. */
PF_KERNEL Bits take_connected(const Board *board, Bits seed, Bits *within)
{
    Bits rest = *within;
    for (Bits front = seed; any(front); front = beside(board, front) & rest)
        rest ^= front;
    const Bits taken = *within ^ rest;
    *within = rest;
    return taken;
}
