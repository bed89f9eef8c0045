/* Where units are, and how far apart. */
#pragma once

#include "models/combat/engine/fight.h"

#include <math.h>
#include <stdlib.h>

static inline PfPoint pf_point(int64_t x, int64_t y)
{
    return (uint64_t)x + ((uint64_t)y << 32);
}

static inline int64_t pf_point_x(PfPoint point)
{
    return (int32_t)point;
}

static inline int64_t pf_point_y(PfPoint point)
{
    return (int64_t)(point - (uint64_t)pf_point_x(point)) >> 32;
}

static inline int64_t pf_square(int64_t length)
{
    return length * length;
}

static inline int64_t pf_point_square(PfPoint point)
{
    return pf_square(pf_point_x(point)) + pf_square(pf_point_y(point));
}

static inline int32_t pf_cell_x(PfGridCell cell)
{
    return (int32_t)((uint32_t)cell % PF_GRID_STRIDE);
}

static inline int32_t pf_cell_y(PfGridCell cell)
{
    return (int32_t)((uint32_t)cell / PF_GRID_STRIDE);
}

static inline PfPoint pf_cell_centre(PfGridCell cell)
{
    return pf_point(pf_cell_x(cell), pf_cell_y(cell)) << PF_CELL_BITS;
}

/** @point is within the arena or its border. */
static inline PfGridCell pf_cell_at(PfPoint point)
{
    point += pf_point(PF_CELL / 2, PF_CELL / 2);
    return (PfGridCell)((point >> (32 + PF_CELL_BITS)) * PF_GRID_STRIDE +
                        ((uint32_t)point >> PF_CELL_BITS));
}

static inline PfPoint pf_position(const PfUnit *unit, PfTime time)
{
    return unit->origin + unit->is.velocity * (uint64_t)time;
}

/** Between feet, squared. */
static inline int64_t pf_distance_square(const PfFight *fight, const PfUnit *a, const PfUnit *b)
{
    return pf_point_square(pf_position(a, fight->now) - pf_position(b, fight->now));
}

/** Between the upright axes of two bodies at @time, squared. */
static inline int64_t pf_axis_gap_square(const PfUnit *a, const PfUnit *b, PfTime time)
{
    const PfPoint apart = pf_position(a, time) - pf_position(b, time);
    const int32_t rise = abs((int32_t)(apart >> 32) + a->body.centre - b->body.centre) -
                         a->body.stretch - b->body.stretch;
    return pf_square(pf_point_x(apart)) + pf_square(MAX(rise, 0));
}

/** How far apart the axes may be for the gap between the bodies to be within @range. */
static inline int32_t pf_reach(const PfUnit *unit, const PfUnit *target, PfLength range)
{
    return range + unit->body.radius + target->body.radius;
}

static inline bool pf_in_range(const PfUnit *unit, const PfUnit *target, PfLength range,
                               PfTime time)
{
    return pf_axis_gap_square(unit, target, time) <= pf_square(pf_reach(unit, target, range));
}

static inline PfLength pf_skill_range(const PfUnit *unit, const PfSkill *skill)
{
    return skill->range < 0 ? unit->kind->range : skill->range;
}
