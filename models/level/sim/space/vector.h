/* Points and directions on a level, in metres from its top left corner: x east, y south. */
#pragma once

#include "common/base/portable_math.h"

#include <math.h>

typedef struct {
    float x, y;
} PfVector;

typedef struct {
    PfVector low, high;
} PfLevelRect;

/* Unlike fminf and fmaxf, these compile to one instruction. */
static inline float pf_lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float pf_greater(float a, float b)
{
    return a > b ? a : b;
}

static inline float pf_clamp(float value, float low, float high)
{
    return pf_lesser(pf_greater(value, low), high);
}

/** The vector that leads from @from to @to. */
static inline PfVector pf_between(PfVector from, PfVector to)
{
    return (PfVector){to.x - from.x, to.y - from.y};
}

static inline PfVector pf_scaled(PfVector vector, float factor)
{
    return (PfVector){vector.x * factor, vector.y * factor};
}

static inline PfVector pf_along(PfVector from, PfVector direction, float distance)
{
    return (PfVector){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline float pf_dot(PfVector a, PfVector b)
{
    return a.x * b.x + a.y * b.y;
}

/** Positive if @b points clockwise of @a. */
static inline float pf_cross(PfVector a, PfVector b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float pf_distance_squared(PfVector a, PfVector b)
{
    const PfVector offset = pf_between(a, b);
    return pf_dot(offset, offset);
}

static inline float pf_distance(PfVector a, PfVector b)
{
    return sqrtf(pf_distance_squared(a, b));
}

static inline int pf_is_within(PfVector a, PfVector b, float distance)
{
    return pf_distance_squared(a, b) < distance * distance;
}

/** The unit vector from @from to @to, which are @distance apart; east if they coincide. */
static inline PfVector pf_direction(PfVector from, PfVector to, float distance)
{
    return distance > 0 ? pf_scaled(pf_between(from, to), 1 / distance) : (PfVector){1, 0};
}

static inline PfVector pf_rect_nearest(PfLevelRect box, PfVector to)
{
    return (PfVector){pf_clamp(to.x, box.low.x, box.high.x), pf_clamp(to.y, box.low.y, box.high.y)};
}

static inline PfLevelRect pf_rect_widened(PfLevelRect box, float by)
{
    return (PfLevelRect){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}

static inline PfVector pf_segment_nearest(PfVector from, PfVector end, PfVector to)
{
    const PfVector span = pf_between(from, end);
    const float share = pf_dot(pf_between(from, to), span) / pf_greater(pf_dot(span, span), 1e-12F);
    return pf_along(from, span, pf_clamp(share, 0, 1));
}

/** A clockwise turn of any finite size, for pf_turned. */
static inline PfVector pf_turn(double degrees)
{
    const double radians = fmod(degrees, 360) * PF_RADIANS_PER_DEGREE;
    return (PfVector){(float)pf_cos(radians), (float)pf_sin(radians)};
}

static inline PfVector pf_turned(PfVector direction, PfVector turn)
{
    return (PfVector){direction.x * turn.x - direction.y * turn.y,
                      direction.x * turn.y + direction.y * turn.x};
}

/** The same turn the other way. */
static inline PfVector pf_counter(PfVector turn)
{
    return (PfVector){turn.x, -turn.y};
}

/** Turns @facing towards @wanted, by @turn at most. */
static inline PfVector pf_turned_towards(PfVector facing, PfVector wanted, PfVector turn)
{
    if (pf_dot(facing, wanted) >= turn.x)
        return wanted;
    return pf_turned(facing, pf_cross(facing, wanted) >= 0 ? turn : pf_counter(turn));
}

/* Headings are degrees clockwise from north. */
static inline PfVector pf_heading_direction(double heading)
{
    return pf_turned((PfVector){0, -1}, pf_turn(heading));
}

static inline double pf_direction_heading(PfVector direction)
{
    const double heading = pf_atan2(direction.x, -direction.y) / PF_RADIANS_PER_DEGREE;
    return heading < 0 ? heading + 360 : heading;
}
