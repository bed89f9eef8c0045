#include "models/combat/sim/engine/motion.h"

#include "models/combat/sim/engine/narration.h"
#include "models/combat/sim/engine/paths.h"

void pf_glide(PfCombatFight *fight, PfCombatUnit *unit, PfCombatTile cell, double step_time)
{
    const PfCombatPoint way = pf_cell_centre(fight, cell) - unit->origin;
    const double cells = sqrt((double)pf_point_square(way)) / PF_TILE;
    const PfCombatTime time = MAX(pf_action_time(cells * step_time), 1);
    pf_take_cell(fight, unit, cell);
    unit->is.velocity = pf_point((int32_t)pf_point_x(way) / time, (int32_t)pf_point_y(way) / time);
    unit->origin -= unit->is.velocity * (uint64_t)fight->now;
    unit->step_end = fight->now + time;
}

static inline void drop_action(const PfCombatFight *fight, PfCombatUnit *unit, PfCombatTime next)
{
    unit->is.skill = NULL;
    unit->is.target = NULL;
    if (!fight->walks_outlast)
        pf_halt(fight, unit);
    pf_schedule(unit, PF_PHASE_FREE, unit->is.velocity != 0 ? MIN(next, unit->step_end) : next);
}

void pf_drop_action(PfCombatFight *fight, PfCombatUnit *unit)
{
    if (unit->is.skill != NULL)
        drop_action(fight, unit, pf_next_moment(fight));
}

/** A unit has a target only while it has an action. */
static inline void drop_actions_of(const PfCombatFight *fight, const PfCombatSide *side,
                                   const PfCombatUnit *target, const PfCombatUnit *spared)
{
    const PfCombatTime next = pf_next_moment(fight);
    for (PfCombatUnit *const *unit = side->alive, *const *end = unit + side->n_alive; unit < end;
         unit++)
        if ((*unit)->is.target == target && (spared == NULL || *unit != spared))
            drop_action(fight, *unit, next);
}

void pf_drop_actions_on(PfCombatFight *fight, const PfCombatUnit *target)
{
    drop_actions_of(fight, target->enemies, target, NULL);
    if (target->is.tended)
        drop_actions_of(fight, target->allies, target, target);
}

/** The last free cell before any wall, at @length or whole cells less along @away from @start. */
static PfCombatTile landing_cell(const PfCombatFight *fight, PfCombatPoint start,
                                 PfCombatPoint away, PfCombatLength length)
{
    if (away == 0 || length == 0)
        return 0;
    const double apart = sqrt((double)pf_point_square(away));
    const double x = (double)pf_point_x(away) / apart, y = (double)pf_point_y(away) / apart;
    PfCombatTile landing = 0;
    for (PfCombatLength way = (length - 1) % PF_TILE + 1; way <= length; way += PF_TILE) {
        const PfCombatPoint point = start + pf_point((int64_t)(x * way), (int64_t)(y * way));
        if (!pf_is_floor(&fight->tables->arena, pf_cell_at(point)))
            break;
        if (!fight->blocked[pf_cell_at(point)])
            landing = pf_cell_at(point);
    }
    return landing;
}

void pf_knock_back(PfCombatFight *fight, const PfCombatUnit *source, PfCombatUnit *victim,
                   PfCombatLength length)
{
    const PfCombatPoint start = pf_position(victim, fight->now);
    const PfCombatPoint away = start - pf_position(source, fight->now);
    const PfCombatTile cell = landing_cell(fight, start, away, length);
    if (cell == 0 || victim->stats.step_time[0] == 0)
        return;

    PF_NARRATE(fight, "knock_back", source, victim, 0, "{actor} knocks {target} back");
    if (victim->phase >= PF_PHASE_REPEAT)
        pf_drop_action(fight, victim);
    pf_halt(fight, victim);
    if (fight->tables->takes_turns) {
        pf_take_cell(fight, victim, cell);
        victim->origin = pf_cell_centre(fight, cell);
        return;
    }
    pf_glide(fight, victim, cell, victim->stats.step_time[0]);
    pf_schedule(victim, PF_PHASE_FREE, victim->step_end);
}

void pf_teleport(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatUnit *target,
                 PfCombatLength offset)
{
    const PfCombatTile cell = pf_free_cell_near(fight, pf_cell_at(pf_position(target, fight->now)));
    if (cell == 0)
        return;
    pf_halt(fight, unit);
    pf_take_cell(fight, unit, cell);
    unit->origin = pf_cell_centre(fight, cell) + pf_point(offset, offset);
    unit->reached_at = PF_NO_POINT;
    PF_NARRATE(fight, "teleport", unit, target, 0, "{actor} appears beside {target}");
}
