/*
 * A whole room as one number with a bit for each tile, so that a step of a flood is a few shifts.
 *
 * The headers of this folder are compiled once for each width, PF_BITS. At 128 bits, enough for
 * 11 x 11, a set of tiles lives in two registers. The operators & | ^ ~ work at every width.
 */
#pragma once

#include "models/dungeon/sim/score/structure.h"

#define PF_KERNEL static inline __attribute__((always_inline))

enum { WORDS = PF_BITS / 64 };

#if PF_BITS == 128

typedef unsigned __int128 Bits;

PF_KERNEL uint64_t word_of(Bits bits, int index)
{
    return (uint64_t)(bits >> 64 * index);
}

PF_KERNEL Bits from_words(const uint64_t *words)
{
    return (Bits)words[1] << 64 | words[0];
}

/* Shifts are by 1 to 32. Saying so spares the compiler the case of a whole word or more. */
PF_KERNEL Bits shift_up(Bits bits, int by)
{
    return bits << (by & 63);
}

PF_KERNEL Bits shift_down(Bits bits, int by)
{
    return bits >> (by & 63);
}

PF_KERNEL Bits only(int tile)
{
    return (Bits)1 << tile;
}

#else

/* Everything is inlined, so how vectors are passed does not matter. */
#pragma GCC diagnostic ignored "-Wpsabi"
typedef uint64_t Bits __attribute__((vector_size(PF_BITS / 8), aligned(8)));

PF_KERNEL uint64_t word_of(Bits bits, int index)
{
    return bits[index];
}

PF_KERNEL Bits from_words(const uint64_t *words)
{
    Bits bits;
    memcpy(&bits, words, sizeof bits);
    return bits;
}

PF_KERNEL Bits shift_up(Bits bits, int by)
{
    Bits carried = {0};
#pragma GCC unroll 16
    for (int i = 1; i < WORDS; i++)
        carried[i] = bits[i - 1];
    return bits << by | carried >> (64 - by);
}

PF_KERNEL Bits shift_down(Bits bits, int by)
{
    Bits carried = {0};
#pragma GCC unroll 16
    for (int i = 1; i < WORDS; i++)
        carried[i - 1] = bits[i];
    return bits >> by | carried << (64 - by);
}

PF_KERNEL Bits only(int tile)
{
    Bits bits = {0};
    bits[tile / 64] = (uint64_t)1 << tile % 64;
    return bits;
}

#endif

#define NO_BITS ((Bits){0})

/** Runs the statement that follows with @tile as each member of @bits in turn. */
#define FOR_EACH_MEMBER(tile, bits)                                                              \
    _Pragma(                                                                                     \
        "GCC unroll 2") for (int word_ = 0, tile; word_ < WORDS;                                 \
                             word_++) for (uint64_t rest_ = word_of(bits, word_);                \
                                           rest_ != 0 &&                                         \
                                           ((tile) = 64 * word_ + __builtin_ctzll(rest_), true); \
                                           rest_ &= rest_ - 1)

PF_KERNEL bool any(Bits bits)
{
    uint64_t all = 0;
#pragma GCC unroll 16
    for (int i = 0; i < WORDS; i++)
        all |= word_of(bits, i);
    return all != 0;
}

/** @bits is not empty. */
PF_KERNEL int first_of(Bits bits)
{
#pragma GCC unroll 2
    for (int i = 0; i < WORDS - 1; i++)
        if (word_of(bits, i) != 0)
            return 64 * i + __builtin_ctzll(word_of(bits, i));
    return PF_BITS - 64 + __builtin_ctzll(word_of(bits, WORDS - 1));
}

PF_KERNEL int count_of(Bits bits)
{
    int count = 0;
#pragma GCC unroll 2
    for (int i = 0; i < WORDS; i++)
        count += __builtin_popcountll(word_of(bits, i));
    return count;
}
