/* Walking in real time: a step to the next cell, and knowing when it comes into range. */
#pragma once

#include "models/combat/sim/engine/motion.h"
#include "models/combat/sim/engine/paths.h"

static inline void pf_arrive(const PfCombatFight *fight, PfCombatUnit *unit)
{
    unit->origin = pf_cell_centre(fight, unit->cell);
    unit->is.velocity = 0;
}

/** Sets a standing unit off for the next cell of its walk, or ends the walk. */
G_ALWAYS_INLINE static inline bool pf_take_step(PfCombatFight *fight, PfCombatUnit *unit,
                                                PfCombatTime now)
{
    const PfCombatHeading *heading =
        unit->stats.step_time[0] > 0 ? pf_next_step(fight, unit) : NULL;
    if (heading == NULL) {
        unit->is.goal = 0;
        return false;
    }
    const PfCombatTile cell = unit->cell + heading->step;
    if (unit->origin != pf_cell_centre(fight, unit->cell)) {
        pf_glide(fight, unit, cell, unit->stats.step_time[0]);
        return true;
    }
    unit->is.velocity = heading->direction * unit->stats.pace[heading->diagonal];
    unit->origin -= unit->is.velocity * (uint32_t)now;
    unit->step_end = now + unit->stats.step_time[heading->diagonal];
    pf_take_cell(fight, unit, cell);
    return true;
}

/** Schedules a walker for the end of its step, or for when it should come into range. */
G_ALWAYS_INLINE static inline void pf_watch_range(PfCombatUnit *unit, PfCombatTime now)
{
    const int64_t then = pf_gap_square(unit, unit->is.target, &unit->range, unit->step_end);
    if (then > unit->range.reach_square) {
        pf_schedule(unit, PF_PHASE_STEP, unit->step_end);
        return;
    }
    const double gap = sqrt((double)pf_gap_square(unit, unit->is.target, &unit->range, now));
    const double beyond = gap - unit->range.reach;
    const double share = beyond > 0 ? beyond / (gap - sqrt((double)then)) : 0;
    const PfCombatTime time = now + (PfCombatTime)(share * (unit->step_end - now)) + 2;
    pf_schedule(unit, PF_PHASE_FREE, MIN(time, unit->step_end));
}

/** Stops a walker that is in range. One coming the other way may not have foreseen the meeting. */
static inline void pf_meet(const PfCombatFight *fight, PfCombatUnit *unit, PfCombatUnit *target)
{
    if (unit->is.velocity == 0) {
        unit->is.goal = 0;
        return;
    }
    pf_halt(fight, unit);
    if (target->is.target == unit && target->phase <= PF_PHASE_STEP)
        pf_schedule(target, PF_PHASE_FREE, fight->now);
}
