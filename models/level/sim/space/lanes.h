/* Four numbers at a time, with the same results as one at a time on every processor. */
#pragma once

#include "models/level/sim/space/sight.h"

#include <string.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

enum { PF_LANES = 4 };

typedef float PfFloats __attribute__((vector_size(PF_LANES * sizeof(float))));

/** Comparisons give these: -1 where true, and 0 where false. */
typedef int32_t PfInts __attribute__((vector_size(PF_LANES * sizeof(int32_t))));

static inline PfFloats pf_floats_at(const float *first)
{
    PfFloats lanes;
    memcpy(&lanes, first, sizeof lanes);
    return lanes;
}

static inline void pf_floats_put(float *first, PfFloats lanes)
{
    memcpy(first, &lanes, sizeof lanes);
}

/** @values where @flags are true, and 0 elsewhere. */
static inline PfFloats pf_floats_where(PfInts flags, PfFloats values)
{
    return (PfFloats)(flags & (PfInts)values);
}

static inline PfFloats pf_floats_abs(PfFloats values)
{
    return (PfFloats)((PfInts)values & INT32_MAX);
}

/** A bit for each lane that is true. */
static inline uint32_t pf_lanes_to_bits(PfInts flags)
{
#ifdef __SSE__
    return (uint32_t)_mm_movemask_ps((__m128)flags);
#else
    flags &= (PfInts){1, 2, 4, 8};
    return (uint32_t)(flags[0] | flags[1] | flags[2] | flags[3]);
#endif
}

/** True for each of the lowest four @bits that is set. */
static inline PfInts pf_bits_to_lanes(uint32_t bits)
{
    const PfInts each = {1, 2, 4, 8};
    return (each & (int32_t)bits) == each;
}

/** pf_view_contains, for points that are @x and @y from the eye. */
static inline PfInts pf_view_contains_lanes(const PfView *view, PfFloats x, PfFloats y)
{
    const PfFloats ahead = x * view->facing.x + y * view->facing.y, squared = x * x + y * y;
    return (squared < view->range * view->range) &
           (ahead * pf_floats_abs(ahead) >= view->cosine * fabsf(view->cosine) * squared);
}
