/* Where units are, and how far apart. */
#pragma once

#include "models/combat/sim/engine/fight.h"

#include <math.h>
#include <stdlib.h>

static inline PfCombatPoint pf_point(int64_t x, int64_t y)
{
    return (uint64_t)x + ((uint64_t)y << 32);
}

static inline int64_t pf_point_x(PfCombatPoint point)
{
    return (int32_t)point;
}

static inline int64_t pf_point_y(PfCombatPoint point)
{
    return (int64_t)(point - (uint64_t)pf_point_x(point)) >> 32;
}

static inline int64_t pf_square(int64_t length)
{
    return length * length;
}

static inline int64_t pf_point_square(PfCombatPoint point)
{
    return pf_square(pf_point_x(point)) + pf_square(pf_point_y(point));
}

static inline int32_t pf_cell_x(PfCombatTile cell)
{
    return (int32_t)((uint32_t)cell % PF_GRID_STRIDE);
}

static inline int32_t pf_cell_y(PfCombatTile cell)
{
    return (int32_t)((uint32_t)cell / PF_GRID_STRIDE);
}

static inline int32_t pf_cell_distance_square(PfCombatTile a, PfCombatTile b)
{
    const int32_t dx = pf_cell_x(a) - pf_cell_x(b), dy = pf_cell_y(a) - pf_cell_y(b);
    return dx * dx + dy * dy;
}

static inline bool pf_is_floor(const PfCombatArena *arena, PfCombatTile cell)
{
    const int32_t x = pf_cell_x(cell), y = pf_cell_y(cell);
    return x >= 1 && x <= arena->width && y <= arena->height && (arena->floor[y] >> (x - 1) & 1);
}

static inline PfCombatPoint pf_cell_centre(const PfCombatFight *fight, PfCombatTile cell)
{
    return fight->centres[cell];
}

/** @point is within the arena or its border. */
static inline PfCombatTile pf_cell_at(PfCombatPoint point)
{
    point += pf_point(PF_TILE / 2, PF_TILE / 2);
    return (PfCombatTile)((point >> (32 + PF_TILE_BITS)) * PF_GRID_STRIDE +
                          ((uint32_t)point >> PF_TILE_BITS));
}

static inline PfCombatPoint pf_position(const PfCombatUnit *unit, PfCombatTime time)
{
    return unit->origin + unit->is.velocity * (uint32_t)time;
}

/** Between feet, squared. */
static inline int64_t pf_distance_square(const PfCombatFight *fight, const PfCombatUnit *a,
                                         const PfCombatUnit *b)
{
    return pf_point_square(pf_position(a, fight->now) - pf_position(b, fight->now));
}

/** @reach is a range, with the radius of @unit added. */
static inline PfCombatRangeTest pf_range_test(const PfCombatUnit *unit, const PfCombatUnit *target,
                                              PfCombatLength reach)
{
    const PfCombatCapsule *own = &unit->stats.body, *other = &target->stats.body;
    reach += other->radius;
    return (PfCombatRangeTest){own->centre - other->centre, own->stretch + other->stretch,
                               pf_square(reach), reach};
}

/** Between the upright axes of two bodies at @time, squared, if neither turns or stops. */
static inline int64_t pf_gap_square(const PfCombatUnit *unit, const PfCombatUnit *target,
                                    const PfCombatRangeTest *test, PfCombatTime time)
{
    const PfCombatPoint apart =
        (unit->is.velocity - target->is.velocity) * (uint32_t)time + unit->origin - target->origin;
    const int32_t rise = abs((int32_t)(apart >> 32) + test->lift) - test->slack;
    const int64_t across = pf_square(pf_point_x(apart));
    return rise > 0 ? across + pf_square((uint32_t)rise) : across;
}

/** @reach is a range, with the radius of @unit added. */
static inline bool pf_in_range(const PfCombatUnit *unit, const PfCombatUnit *target,
                               PfCombatLength reach, PfCombatTime time)
{
    const PfCombatRangeTest test = pf_range_test(unit, target, reach);
    return pf_gap_square(unit, target, &test, time) <= test.reach_square;
}

static inline PfCombatLength pf_skill_reach(const PfCombatUnit *unit, const PfCombatSkill *skill)
{
    return skill->range < 0 ? unit->stats.attack_reach : skill->range + unit->stats.body.radius;
}
