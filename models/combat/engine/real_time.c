/* Jumps from event to event. A unit's events are its decisions, its blows and the cells it reaches.
 */
#include "models/combat/engine/clocks.h"

#include "models/combat/engine/effects.h"
#include "models/combat/engine/motion.h"
#include "models/combat/engine/paths.h"
#include "models/combat/engine/tactics.h"
#include "models/combat/engine/timers.h"

/** How long a unit with no way to its target waits before it decides again. */
enum { RETRY_TIME = PF_SECOND / 5 };

static void start_skill_swing(PfFight *fight, PfUnit *unit, PfTime start)
{
    const PfSkill *skill = unit->is.skill;
    PfTime windup = skill->windup, period = skill->period;
    if (skill->swing > 0) {
        const double speed = skill->swing * pf_modifiers(unit)->attack_speed;
        windup = pf_action_time(unit->kind->windup / speed);
        period = pf_action_time(unit->kind->period / speed);
    }
    unit->swing_recovery = MAX(period - windup, 1) + fight->tables.options.pause;
    pf_schedule(unit, PF_PHASE_WINDUP, start + windup);
}

static inline void start_swing(PfFight *fight, PfUnit *unit)
{
    const PfTime start = MAX(fight->now, unit->is.swing_from);
    if (G_UNLIKELY(!pf_is_attack(fight, unit->is.skill))) {
        start_skill_swing(fight, unit, start);
        return;
    }
    unit->swing_recovery = unit->recovery;
    pf_schedule(unit, PF_PHASE_WINDUP, start + unit->windup);
}

/** The flight time is fixed at the launch. */
static void launch(PfFight *fight, PfUnit *unit, const PfProjectile *projectile)
{
    PfUnit *target = unit->is.target;
    const PfPoint apart = pf_position(target, fight->now) - pf_position(unit, fight->now);
    const int64_t dx = labs(pf_point_x(apart)) - projectile->forward;
    const int64_t dy = pf_point_y(apart) + target->body.centre - projectile->up;
    const double length = sqrt((double)(dx * dx + dy * dy)) - projectile->hits_within;
    const PfTime flight =
        pf_action_time(MAX(length, 0) * ((double)PF_SECOND / PF_CELL) / projectile->speed);
    PfTimer *timer = pf_timer_add(fight, PF_TIMER_PROJECTILE, fight->now + flight);
    timer->source = unit;
    timer->target = target;
    timer->skill = unit->is.skill;
}

static inline void strike(PfFight *fight, PfUnit *unit)
{
    const PfSkill *skill = unit->is.skill;
    const int32_t projectile =
        pf_is_attack(fight, skill) ? unit->kind->projectile : skill->projectile;
    pf_schedule(unit, PF_PHASE_RECOVERY, fight->now + unit->swing_recovery);
    if (projectile != 0)
        launch(fight, unit, &fight->tables.projectiles[projectile]);
    else
        pf_land(fight, unit, skill, unit->is.target);
}

/** Sets a standing unit off for the next cell of its walk, or ends the walk. */
static inline bool take_step(PfFight *fight, PfUnit *unit)
{
    const PfGridCell cell = unit->step_time > 0 ? pf_next_cell(fight, unit) : 0;
    if (cell == 0) {
        unit->is.goal = 0;
        unit->is.detour = 0;
        return false;
    }
    if (unit->origin != pf_cell_centre(unit->cell)) {
        pf_glide(fight, unit, cell, unit->step_time);
        return true;
    }

    const bool diagonal = ((cell ^ unit->cell) & (PF_GRID_STRIDE + 1)) == PF_GRID_STRIDE + 1;
    const PfTime time = diagonal ? unit->step_time * 181 >> 7 : unit->step_time; /* Root 2. */
    const int64_t direction = (int64_t)(pf_cell_centre(cell) - unit->origin) >> PF_CELL_BITS;
    pf_take_cell(fight, unit, cell);
    unit->is.velocity = (uint64_t)direction * (PF_CELL / (uint32_t)time);
    unit->origin -= unit->is.velocity * (uint64_t)fight->now;
    unit->step_end = fight->now + time;
    return true;
}

/** Schedules a walker for the end of its step, or for when it should come into range. */
static inline void watch_range(PfFight *fight, PfUnit *unit)
{
    const PfUnit *target = unit->is.target;
    const int32_t reach = pf_reach(unit, target, unit->range);
    PfTime horizon = unit->step_end;
    int64_t then = pf_axis_gap_square(unit, target, horizon);
    if (target->is.velocity != 0 && target->step_end < horizon &&
        then < pf_square(reach + 2 * PF_CELL)) {
        horizon = target->step_end + 1; /* Nobody knows where it will turn. */
        then = pf_axis_gap_square(unit, target, horizon);
    }
    if (then > pf_square(reach)) {
        pf_schedule(unit, horizon == unit->step_end ? PF_PHASE_STEP : PF_PHASE_FREE, horizon);
        return;
    }
    const double gap = sqrt((double)pf_axis_gap_square(unit, target, fight->now));
    const double share = gap > reach ? (gap - reach) / (gap - sqrt((double)then)) : 0;
    const PfTime time = fight->now + (PfTime)(share * (horizon - fight->now)) + 2;
    pf_schedule(unit, PF_PHASE_FREE, MIN(time, horizon));
}

static void give_up(PfUnit *unit, PfTime until)
{
    unit->is.skill = NULL;
    unit->is.target = NULL;
    unit->is.repeats = 0;
    pf_schedule(unit, PF_PHASE_FREE, unit->is.velocity != 0 ? MIN(until, unit->step_end) : until);
}

static void wait_for_room(PfFight *fight, PfUnit *unit)
{
    if (unit->is.retry_at != fight->now || fight->now == 0)
        unit->blocked_since = fight->now;
    else if (pf_is_stuck(fight, unit) &&
             fight->now - RETRY_TIME - unit->blocked_since <= fight->tables.options.stuck_after)
        pf_end_own_buffs(fight, unit);
    unit->is.retry_at = fight->now + RETRY_TIME;
    give_up(unit, unit->is.retry_at);
}

/** Takes a unit whose target is out of range further along its walk, or starts one. */
static inline void approach(PfFight *fight, PfUnit *unit)
{
    if (unit->is.velocity == 0) {
        const bool starts = unit->is.goal == 0;
        if (starts)
            unit->is.goal = pf_cell_at(pf_position(unit->is.target, fight->now));
        if (!take_step(fight, unit)) {
            if (pf_in_range(unit, unit->is.target, unit->range, fight->now))
                start_swing(fight, unit);
            else if (starts)
                wait_for_room(fight, unit);
            else
                give_up(unit, pf_next_moment(fight));
            return;
        }
    }
    watch_range(fight, unit);
}

/** A unit that cannot decide still finishes the walk that it was on. */
static void drift(PfFight *fight, PfUnit *unit)
{
    if (unit->is.velocity != 0 || (unit->is.goal != 0 && take_step(fight, unit)))
        pf_schedule(unit, PF_PHASE_FREE, unit->step_end);
    else
        pf_schedule(unit, PF_PHASE_FREE, MAX(unit->is.disabled_until, fight->now + 1));
}

static void step_towards(PfFight *fight, PfUnit *unit, const PfUnit *other)
{
    if (unit->is.velocity == 0) {
        const PfGridCell goal = pf_cell_at(pf_position(other, fight->now));
        if (goal != unit->is.goal)
            unit->is.detour = 0;
        unit->is.goal = goal;
        if (!take_step(fight, unit)) {
            wait_for_room(fight, unit);
            return;
        }
        PF_NARRATE(fight, "move", unit, other, 0, "{actor} moves towards {target}");
    }
    give_up(unit, unit->step_end);
}

static bool start_dash(PfFight *fight, PfUnit *unit)
{
    const PfGridCell cell =
        pf_free_cell_near(fight, pf_cell_at(pf_position(unit->is.target, fight->now)));
    if (cell == 0 || unit->step_time == 0)
        return false;
    pf_halt(fight, unit);
    pf_glide(fight, unit, cell, unit->step_time / unit->is.skill->dash);
    pf_schedule(unit, PF_PHASE_DASH, unit->step_end);
    return true;
}

/** Carries out any decision but a plain attack. Returns whether a target is to be approached. */
static bool follow_rule(PfFight *fight, PfUnit *unit, PfDecision decision)
{
    if (decision.target == NULL) {
        if (unit->alive)
            give_up(unit, fight->now + 1);
        return false;
    }
    if (decision.rule->type == PF_RULE_MOVE) {
        step_towards(fight, unit, decision.target);
        return false;
    }
    if (decision.rule->type == PF_RULE_WAIT) {
        pf_halt(fight, unit);
        give_up(unit, fight->now + decision.rule->wait);
        return false;
    }
    const PfSkill *skill = pf_decided_skill(fight, unit, decision);
    pf_pay_for_skill(fight, unit, decision);
    unit->is.skill = skill;
    unit->is.target = decision.target;
    unit->is.repeats = skill->repeat - 1;
    unit->range = pf_skill_range(unit, skill);
    return skill->dash == 0 || fight->now < decision.target->is.hidden_until ||
           !start_dash(fight, unit);
}

/** Returns whether the unit now has an action, and a target to approach. */
static inline bool choose_action(PfFight *fight, PfUnit *unit)
{
    const PfDecision decision = pf_decide(fight, unit);
    if (G_LIKELY(decision.rule == NULL && decision.target != NULL)) {
        unit->is.skill = &fight->tables.skills[PF_SKILL_ATTACK];
        unit->is.target = decision.target;
        unit->range = unit->kind->range;
    } else if (!follow_rule(fight, unit, decision)) {
        return false;
    }
    if (G_UNLIKELY(fight->now < decision.target->is.hidden_until) && decision.target != unit) {
        give_up(unit, fight->now + RETRY_TIME);
        return false;
    }
    return true;
}

static inline void arrive(PfUnit *unit)
{
    unit->origin = pf_cell_centre(unit->cell);
    unit->is.velocity = 0;
}

/** Returns whether the unit is free to pursue an action, which it may just have chosen. */
static inline bool look_around(PfFight *fight, PfUnit *unit)
{
    if (unit->is.phase == PF_PHASE_RECOVERY) {
        if (G_UNLIKELY(unit->is.repeats > 0)) {
            unit->is.repeats--;
            start_skill_swing(fight, unit, fight->now);
            return false;
        }
    } else {
        if (unit->is.velocity != 0 && fight->now >= unit->step_end)
            arrive(unit);
        if (G_UNLIKELY(unit->is.phase == PF_PHASE_DASH)) {
            start_skill_swing(fight, unit, fight->now);
            return false;
        }
        if (unit->is.skill != NULL)
            return true;
        if (G_UNLIKELY(fight->now < unit->is.disabled_until)) {
            drift(fight, unit);
            return false;
        }
    }
    return choose_action(fight, unit);
}

static inline void handle_event(PfFight *fight, PfUnit *unit)
{
    if (unit->is.phase == PF_PHASE_WINDUP) {
        strike(fight, unit);
        return;
    }
    if (unit->is.phase == PF_PHASE_STEP) {
        arrive(unit);
    } else if (!look_around(fight, unit)) {
        return;
    } else if (pf_in_range(unit, unit->is.target, unit->range, fight->now)) {
        pf_halt(fight, unit);
        start_swing(fight, unit);
        return;
    }
    approach(fight, unit);
}

void pf_play_in_real_time(PfFight *fight)
{
    for (;;) {
        const uint32_t key = pf_agenda_least(fight);
        const PfTime time = pf_key_time(key);
        if (G_LIKELY(time < fight->next_timer)) {
            fight->now = time;
            handle_event(fight, &fight->units[key % PF_COMBAT_MAX_UNITS]);
        } else if (fight->end == PF_FIGHT_ON) {
            pf_timer_fire(fight);
        } else {
            return;
        }
    }
}
