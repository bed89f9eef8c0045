#include "common/base/random.h"

#include <Random123/philox.h>

PfRandom pf_random_stream(uint64_t seed, uint64_t key, uint64_t run)
{
    const philox2x64_ctr_t counter = {{run, key}};
    const philox2x64_ctr_t block = philox2x64(counter, (philox2x64_key_t){{seed}});
    /* The low bit keeps the state from being all zeros, which xoroshiro never leaves. */
    return (PfRandom){{block.v[0], block.v[1] | 1}};
}

/* SplitMix64's finaliser. */
static uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/* FNV-1a, scrambled. */
uint64_t pf_hash_text(const char *text)
{
    uint64_t hash = 0xCBF29CE484222325;
    for (; *text != '\0'; text++)
        hash = (hash ^ (uint8_t)*text) * 0x100000001B3;
    return scramble(hash);
}

uint64_t pf_hash_pair(uint64_t first, uint64_t second)
{
    return scramble(scramble(first + 0x9E3779B97F4A7C15) ^ second);
}
