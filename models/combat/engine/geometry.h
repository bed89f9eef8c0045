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

static inline bool pf_is_floor(const PfArenaMap *arena, PfGridCell cell)
{
    const int32_t x = pf_cell_x(cell), y = pf_cell_y(cell);
    return x >= 1 && x <= arena->width && y <= arena->height && (arena->floor[y] >> (x - 1) & 1);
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
    return unit->origin + unit->is.velocity * (uint32_t)time;
}

/** Between feet, squared. */
static inline int64_t pf_distance_square(const PfFight *fight, const PfUnit *a, const PfUnit *b)
{
    return pf_point_square(pf_position(a, fight->now) - pf_position(b, fight->now));
}

/** How two bodies move relative to each other, while neither turns or stops. */
typedef struct {
    PfPoint origin, velocity;
    int32_t lift, slack;
} PfTrack;

static inline PfTrack pf_track(const PfUnit *a, const PfUnit *b)
{
    return (PfTrack){a->origin - b->origin, a->is.velocity - b->is.velocity,
                     a->stats.body.centre - b->stats.body.centre,
                     a->stats.body.stretch + b->stats.body.stretch};
}

/** Between their upright axes at @time, squared. */
static inline int64_t pf_track_gap_square(PfTrack track, PfTime time)
{
    const PfPoint apart = track.origin + track.velocity * (uint32_t)time;
    const int64_t rise = abs((int32_t)(apart >> 32) + track.lift) - track.slack;
    return pf_square(pf_point_x(apart)) + (rise > 0 ? pf_square(rise) : 0);
}

/** How far apart the axes may be for the gap between the bodies to be within @range. */
static inline int32_t pf_reach(const PfUnit *unit, const PfUnit *target, PfLength range)
{
    return range + unit->stats.body.radius + target->stats.body.radius;
}

static inline bool pf_in_range(const PfUnit *unit, const PfUnit *target, PfLength range,
                               PfTime time)
{
    return pf_track_gap_square(pf_track(unit, target), time) <=
           pf_square(pf_reach(unit, target, range));
}

static inline PfLength pf_skill_range(const PfUnit *unit, const PfSkill *skill)
{
    return skill->range < 0 ? unit->stats.kind->range : skill->range;
}
