/*
 * Which unit is due next. A key is a time above a unit's index, so the least key is the next event
 * and ties go by list order. Keys are also the bit patterns of ordinary positive floats, which
 * order alike: SSE2 has a minimum of floats, but none of 32-bit integers.
 */
#pragma once

#include "models/combat/sim/engine/fight.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    PF_AGENDA_INDEX_BITS = 9,
    PF_AGENDA_GROUP = 16, /* Keys are read in whole groups. */
    PF_AGENDA_ZERO = 0x00800000,
    PF_AGENDA_NEVER = 0x7f000000,
};

G_STATIC_ASSERT(PF_COMBAT_MAX_UNITS == 1 << PF_AGENDA_INDEX_BITS);
G_STATIC_ASSERT(2 * (PF_COMBAT_MAX_SECONDS + PF_COMBAT_MAX_ACTION) * PF_SECOND <
                (PF_AGENDA_NEVER - PF_AGENDA_ZERO) >> PF_AGENDA_INDEX_BITS);

static inline void pf_schedule(PfCombatUnit *unit, PfCombatPhase phase, PfCombatTime time)
{
    unit->phase = phase;
    *unit->key = ((uint32_t)time << PF_AGENDA_INDEX_BITS) + unit->ticket;
}

static inline PfCombatTime pf_key_time(uint32_t key)
{
    return (PfCombatTime)((key - PF_AGENDA_ZERO) >> PF_AGENDA_INDEX_BITS);
}

#ifdef __SSE2__

static inline __m128 pf_agenda_group_least(const uint32_t *keys)
{
    const __m128 *group = (const __m128 *)keys;
    return _mm_min_ps(_mm_min_ps(_mm_min_ps(group[0], group[1]), group[2]), group[3]);
}

static inline uint32_t pf_agenda_least(const PfCombatFight *fight, int32_t n_units)
{
    __m128 least = pf_agenda_group_least(fight->agenda);
    for (int32_t i = PF_AGENDA_GROUP; i < n_units; i += PF_AGENDA_GROUP)
        least = _mm_min_ps(least, pf_agenda_group_least(fight->agenda + i));
    least = _mm_min_ps(least, _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(least), 0x4e)));
    least = _mm_min_ps(least, _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(least), 0xb1)));
    return (uint32_t)_mm_cvtsi128_si32(_mm_castps_si128(least));
}

#else

static inline uint32_t pf_agenda_least(const PfCombatFight *fight, int32_t n_units)
{
    uint32_t least = PF_AGENDA_NEVER;
    for (int32_t i = 0; i < n_units; i++)
        least = MIN(least, fight->agenda[i]);
    return least;
}

#endif
