/* What units can tell about each other: tests, and picking one among several. */
#pragma once

#include "models/combat/sim/engine/geometry.h"

/** A unit that is deciding, and its target if it has one yet. */
typedef struct {
    PfFight *fight;
    PfUnit *unit, *target;
} PfViewpoint;

/** Whether @subject passes all of @tests. */
bool pf_passes(const PfViewpoint *view, PfSpan tests, const PfUnit *subject);

/** Returns NULL if nobody fits. */
PfUnit *pf_select(const PfViewpoint *view, const PfSelector *selector);

static inline double pf_hp_share(const PfUnit *unit)
{
    return (double)unit->hp / unit->max_hp;
}

/** The most common selection by far. Some enemy is alive. */
static inline PfUnit *pf_nearest_enemy(const PfFight *fight, const PfUnit *unit)
{
    PfUnit *const *other = unit->enemies->alive, *const *end = other + unit->enemies->n_alive;
    PfUnit *nearest = *other;
    if (other + 1 == end)
        return nearest;
    const PfPoint here = pf_position(unit, fight->now);
    int64_t least = pf_point_square(pf_position(*other++, fight->now) - here);
    do {
        const int64_t distance = pf_point_square(pf_position(*other, fight->now) - here);
        if (distance < least) {
            least = distance;
            nearest = *other;
        }
    } while (++other < end);
    return nearest;
}

/** Whether the unit has found no way to its target for longer than the rules allow. */
static inline bool pf_is_stuck(const PfFight *fight, const PfUnit *unit)
{
    return unit->is.retry_at == fight->now && fight->now > 0 &&
           fight->now - unit->blocked_since > fight->tables.options.stuck_after;
}
