/* Random streams: xoroshiro128++, started by Philox from what identifies a run. */
#pragma once

#include <stdint.h>

/** Draw once per statement: C leaves the order of arguments and operands open. */
typedef struct {
    uint64_t state[2];
} PfRandom;

PfRandom pf_random_stream(uint64_t seed, uint64_t key, uint64_t run);

/** Hashes for stream keys. Results depend on them, so they never change. */
uint64_t pf_hash_text(const char *text);
uint64_t pf_hash_pair(uint64_t first, uint64_t second);

static inline uint64_t pf_rotate_left(uint64_t bits, int by)
{
    return bits << by | bits >> (64 - by);
}

static inline uint64_t pf_random_bits(PfRandom *random)
{
    const uint64_t low = random->state[0];
    const uint64_t mixed = low ^ random->state[1];
    const uint64_t bits = pf_rotate_left(low + random->state[1], 17) + low;
    random->state[0] = pf_rotate_left(low, 49) ^ mixed ^ mixed << 21;
    random->state[1] = pf_rotate_left(mixed, 28);
    return bits;
}

/** Uniform in [0, bound), to within 2^-32. */
static inline uint32_t pf_random_below(PfRandom *random, uint32_t bound)
{
    return (uint32_t)((pf_random_bits(random) >> 32) * bound >> 32);
}

/** Uniform in [0, 1). */
static inline double pf_random_unit(PfRandom *random)
{
    return (double)(pf_random_bits(random) >> 11) * 0x1p-53;
}
