/* What searches share: where a walk can end, and a quick way to tell that none is open. */
#pragma once

#include "models/combat/sim/engine/geometry.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>

static inline uint16_t pf_free_among_sixteen(const uint8_t *blocked)
{
    const __m128i flags = _mm_loadu_si128((const __m128i *)blocked);
    return (uint16_t)_mm_movemask_epi8(_mm_cmpeq_epi8(flags, _mm_setzero_si128()));
}

#else

/** One product gathers the flags of eight cells into a byte. */
static inline uint16_t pf_free_among_sixteen(const uint8_t *blocked)
{
    uint64_t flags[2];
    memcpy(flags, blocked, sizeof flags);
    return (uint16_t) ~(flags[0] * 0x0102040810204080 >> 56 |
                        flags[1] * 0x0102040810204080 >> 56 << 8);
}

#endif

/** A walk ends on a free cell that has the goal in reach, and is nearer to it than the walker. */
static inline int32_t pf_end_square(const PfCombatUnit *unit)
{
    const int64_t reach = MAX(pf_square(unit->range.reach) >> 2 * PF_TILE_BITS, 2);
    return (int32_t)MIN(reach, pf_cell_distance_square(unit->is.goal, unit->cell) - 1);
}

/** Half the width of the ends' circle, @dy rows from its centre. */
static inline int32_t pf_half_width(int32_t square, int32_t dy)
{
    return (int32_t)sqrt(MAX(square - dy * dy, 0));
}

/**
 * Whether walls and units fence in the walker or all its ends, as they mostly do in a crowd. It
 * looks only near each of those, so false says nothing.
 */
bool pf_is_fenced_off(const PfCombatFight *fight, const PfCombatUnit *unit);
