/* Where units are, and how far apart. */
#pragma once

#include "models/combat/sim/engine/fight.h"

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

static inline int32_t pf_cell_distance_square(PfGridCell a, PfGridCell b)
{
    const int32_t dx = pf_cell_x(a) - pf_cell_x(b), dy = pf_cell_y(a) - pf_cell_y(b);
    return dx * dx + dy * dy;
}

static inline bool pf_is_floor(const PfArenaMap *arena, PfGridCell cell)
{
    const int32_t x = pf_cell_x(cell), y = pf_cell_y(cell);
    return x >= 1 && x <= arena->width && y <= arena->height && (arena->floor[y] >> (x - 1) & 1);
}

static inline PfPoint pf_cell_centre(const PfFight *fight, PfGridCell cell)
{
    return fight->centres[cell];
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
    return unit->origin + unit->is.velocity * (uint32_t)time;
}

/** Between feet, squared. */
static inline int64_t pf_distance_square(const PfFight *fight, const PfUnit *a, const PfUnit *b)
{
    return pf_point_square(pf_position(a, fight->now) - pf_position(b, fight->now));
}

/** @reach is a range, with the radius of @unit added. */
static inline PfRangeTest pf_range_test(const PfUnit *unit, const PfUnit *target, PfLength reach)
{
    const PfCapsule *own = &unit->stats.body, *other = &target->stats.body;
    reach += other->radius;
    return (PfRangeTest){own->centre - other->centre, own->stretch + other->stretch,
                         pf_square(reach), reach};
}

/** Between the upright axes of two bodies at @time, squared, if neither turns or stops. */
static inline int64_t pf_gap_square(const PfUnit *unit, const PfUnit *target,
                                    const PfRangeTest *test, PfTime time)
{
    const PfPoint apart =
        (unit->is.velocity - target->is.velocity) * (uint32_t)time + unit->origin - target->origin;
    const int32_t rise = abs((int32_t)(apart >> 32) + test->lift) - test->slack;
    const int64_t across = pf_square(pf_point_x(apart));
    return rise > 0 ? across + pf_square((uint32_t)rise) : across;
}

static inline bool pf_in_range(const PfUnit *unit, const PfUnit *target, PfLength range,
                               PfTime time)
{
    const PfRangeTest test = pf_range_test(unit, target, range + unit->stats.body.radius);
    return pf_gap_square(unit, target, &test, time) <= test.reach_square;
}

static inline PfLength pf_skill_range(const PfUnit *unit, const PfSkill *skill)
{
    return skill->range < 0 ? unit->stats.kind->range : skill->range;
}
