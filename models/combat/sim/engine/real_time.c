/* Jumps from event to event. A unit's events are its decisions, its blows and its steps. */
#include "models/combat/sim/engine/play.h"

#include "models/combat/sim/engine/tactics.h"
#include "models/combat/sim/engine/timers.h"
#include "models/combat/sim/engine/walking.h"

G_NO_INLINE static void start_cast(PfCombatFight *fight, PfCombatUnit *unit, PfCombatTime start)
{
    const PfCombatSkill *skill = unit->is.skill;
    PfCombatTime windup = skill->windup, period = skill->period;
    if (skill->swing > 0) {
        const double speed = skill->swing * pf_stat(fight, unit, PF_STAT_ATTACK_SPEED);
        windup = unit->stats.profile->windup;
        period = unit->stats.profile->period;
        if (fight->tables->rich_damage)
            pf_attack_times(fight, unit, &windup, &period);
        windup = pf_action_time(windup / MAX(speed, 1e-9));
        period = pf_action_time(period / MAX(speed, 1e-9));
    }
    unit->swing_recovery = MAX(period - windup, 1) + fight->tables->options.pause;
    pf_schedule(unit, PF_PHASE_CAST, start + windup);
}

static inline void start_attack(PfCombatUnit *unit, PfCombatTime start)
{
    unit->swing_recovery = unit->stats.recovery;
    pf_schedule(unit, PF_PHASE_WINDUP, start + unit->stats.windup);
}

G_ALWAYS_INLINE static inline void start_swing(PfCombatFight *fight, PfCombatUnit *unit,
                                               PfCombatTime now)
{
    const PfCombatTime start = MAX(now, unit->is.swing_from);
    if (G_UNLIKELY(!pf_is_attack(fight, unit->is.skill))) {
        start_cast(fight, unit, start);
        return;
    }
    unit->reached_at = unit->is.target->is.velocity == 0 ? unit->is.target->origin : PF_NO_POINT;
    start_attack(unit, start);
}

/** The flight time is fixed at the launch. */
G_ALWAYS_INLINE static inline void launch(PfCombatFight *fight, PfCombatUnit *unit,
                                          const PfCombatProjectile *projectile, PfCombatTime now)
{
    PfCombatUnit *target = unit->is.target;
    const PfCombatPoint apart = pf_position(target, now) - pf_position(unit, now);
    const int64_t dx = abs((int32_t)apart) - projectile->forward;
    const int64_t dy = (int32_t)(apart >> 32) + target->stats.body.centre - projectile->up;
    const double length = sqrt((double)(dx * dx + dy * dy)) - projectile->hits_within;
    const PfCombatTime flight =
        pf_action_time(length * ((double)PF_SECOND / PF_TILE) / projectile->speed);
    PfCombatTimer *timer = pf_timer_add(fight, PF_TIMER_PROJECTILE, now + MAX(flight, 0));
    timer->source = unit;
    timer->target = target;
    timer->skill = unit->is.skill;
}

G_ALWAYS_INLINE static inline void strike(PfCombatFight *fight, PfCombatUnit *unit,
                                          PfCombatTime now)
{
    pf_schedule(unit, PF_PHASE_RECOVERY, now + unit->swing_recovery);
    if (unit->stats.projectile != NULL)
        launch(fight, unit, unit->stats.projectile, now);
    else
        pf_land_attack(fight, unit, unit->is.target);
}

G_NO_INLINE static void finish_cast(PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatSkill *skill = unit->is.skill;
    unit->repeats = MAX(unit->repeats - 1, 0);
    pf_schedule(unit, unit->repeats > 0 ? PF_PHASE_REPEAT : PF_PHASE_RECOVERY,
                fight->now + unit->swing_recovery);
    if (skill->projectile != 0)
        launch(fight, unit, &fight->tables->projectiles[skill->projectile], fight->now);
    else if (pf_is_there_for(skill, unit->is.target))
        pf_land_skill(fight, NULL, unit, skill, unit->is.target);
}

static void give_up(PfCombatUnit *unit, PfCombatTime until)
{
    unit->is.skill = NULL;
    unit->is.target = NULL;
    pf_schedule(unit, PF_PHASE_FREE, unit->is.velocity != 0 ? MIN(until, unit->step_end) : until);
}

static void wait_for_room(PfCombatFight *fight, PfCombatUnit *unit)
{
    if (unit->is.retry_at != fight->now || fight->now == 0)
        unit->blocked_since = fight->now;
    else if (pf_is_stuck(fight, unit) &&
             fight->now - PF_RETRY_TIME - unit->blocked_since <= fight->tables->options.stuck_after)
        pf_end_own_buffs(fight, unit);
    unit->is.retry_at = fight->now + pf_start_waiting(fight, unit);
    give_up(unit, unit->is.retry_at);
}

static inline bool has_reached(const PfCombatUnit *unit, PfCombatTime now)
{
    return pf_gap_square(unit, unit->is.target, &unit->range, now) <= unit->range.reach_square;
}

/** Two who have stopped short of their cells' centres could stand side by side, out of reach. */
static bool step_to_centre(PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatPoint there = pf_position(unit->is.target, fight->now);
    if (unit->stats.step_time[0] == 0 ||
        pf_point_square(pf_cell_centre(fight, unit->cell) - there) >=
            pf_point_square(unit->origin - there))
        return false;
    pf_glide(fight, unit, unit->cell, unit->stats.step_time[0]);
    pf_watch_range(unit, fight->now);
    return true;
}

G_NO_INLINE static void end_walk(PfCombatFight *fight, PfCombatUnit *unit, bool took_a_step)
{
    if (has_reached(unit, fight->now))
        start_swing(fight, unit, fight->now);
    else if (took_a_step)
        give_up(unit, pf_next_moment(fight));
    else if (!step_to_centre(fight, unit))
        wait_for_room(fight, unit);
}

/** Two who each made for where the other stood would otherwise pass to and fro for ever. */
G_NO_INLINE static bool has_passed_target(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    const PfCombatPoint to_goal = pf_cell_centre(fight, unit->is.goal) - unit->origin;
    const PfCombatPoint to_target = pf_position(unit->is.target, fight->now) - unit->origin;
    return unit->is.goal != 0 && pf_point_x(to_goal) * pf_point_x(to_target) +
                                         pf_point_y(to_goal) * pf_point_y(to_target) <
                                     0;
}

/** Takes a unit whose target is out of range further along its walk, or starts one. */
G_ALWAYS_INLINE static inline void approach(PfCombatFight *fight, PfCombatUnit *unit,
                                            PfCombatTime now)
{
    if (unit->is.velocity == 0) {
        const bool under_way = unit->is.goal != 0;
        if (!under_way)
            pf_set_goal(unit, pf_cell_at(pf_position(unit->is.target, now)));
        if (!pf_take_step(fight, unit, now)) {
            end_walk(fight, unit, under_way);
            return;
        }
    }
    pf_watch_range(unit, now);
}

G_ALWAYS_INLINE static inline void pursue(PfCombatFight *fight, PfCombatUnit *unit,
                                          PfCombatTime now)
{
    if (has_reached(unit, now)) {
        pf_meet(fight, unit, unit->is.target);
        start_swing(fight, unit, now);
    } else {
        approach(fight, unit, now);
    }
}

/** A unit that cannot decide still finishes the walk that it was on. */
G_NO_INLINE static void drift(PfCombatFight *fight, PfCombatUnit *unit)
{
    if (unit->is.velocity != 0 || (unit->is.goal != 0 && pf_take_step(fight, unit, fight->now)))
        pf_schedule(unit, PF_PHASE_FREE, unit->step_end);
    else
        pf_schedule(unit, PF_PHASE_FREE, unit->is.disabled_until);
}

static void step_towards(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatUnit *other,
                         PfCombatLength within)
{
    unit->range.reach = within;
    if (unit->is.velocity == 0) {
        const PfCombatTile goal = pf_cell_at(pf_position(other, fight->now));
        if (goal != unit->is.goal)
            pf_set_goal(unit, goal);
        if (!pf_take_step(fight, unit, fight->now)) {
            wait_for_room(fight, unit);
            return;
        }
        PF_NARRATE(fight, "move", unit, other, 0, "{actor} moves towards {target}");
    }
    give_up(unit, unit->step_end);
}

static bool start_dash(PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatTile cell =
        pf_free_cell_near(fight, pf_cell_at(pf_position(unit->is.target, fight->now)));
    if (cell == 0 || unit->stats.step_time[0] == 0)
        return false;
    pf_halt(fight, unit);
    pf_glide(fight, unit, cell, unit->stats.step_time[0] / unit->is.skill->dash);
    pf_schedule(unit, PF_PHASE_DASH, unit->step_end);
    return true;
}

/** Returns whether the target is now to be pursued. */
static bool start_skill(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision)
{
    const PfCombatSkill *skill = pf_decided_skill(fight, unit, decision);
    if (!pf_is_attack(fight, skill))
        pf_pay_for_skill(fight, NULL, unit, skill, decision.target);
    if (G_UNLIKELY(!unit->alive))
        return false;
    if ((fight->now < decision.target->is.hidden_until && decision.target != unit) ||
        !pf_is_there_for(skill, decision.target) || fight->now < unit->is.disabled_until) {
        give_up(unit, fight->now + PF_RETRY_TIME);
        return false;
    }
    unit->is.skill = skill;
    unit->is.target = decision.target;
    unit->repeats = G_LIKELY(skill->repeat.formula == 0)
                        ? (int32_t)skill->repeat.value
                        : pf_whole_points(pf_formula_between(fight, skill->repeat.formula, unit,
                                                             decision.target, skill));
    unit->reached_at = PF_NO_POINT;
    unit->range = pf_range_test(unit, decision.target, pf_skill_reach(unit, skill));
    if (decision.target->allies == unit->allies && skill->aim != PF_SCOPE_SELF)
        decision.target->is.tended = true;
    return skill->dash == 0 || !start_dash(fight, unit);
}

/** Carries out any decision but a plain attack. Returns whether a target is now to be pursued. */
G_NO_INLINE static bool follow_rule(PfCombatFight *fight, PfCombatUnit *unit,
                                    PfCombatDecision decision)
{
    if (decision.rule->type == PF_RULE_USE)
        return start_skill(fight, unit, decision);
    if (decision.rule->type == PF_RULE_MOVE) {
        step_towards(fight, unit, decision.target, decision.rule->within);
    } else if (decision.rule->type == PF_RULE_ASK) {
        give_up(unit, fight->now);
        pf_ask(fight, unit, decision.rule);
    } else if (unit->alive) {
        pf_halt(fight, unit);
        give_up(unit, fight->now + pf_wait_of(fight, unit, decision.rule));
    }
    return false;
}

/** Returns whether the unit now has a target to pursue. */
G_ALWAYS_INLINE static inline bool choose_action(PfCombatFight *fight, PfCombatUnit *unit,
                                                 PfCombatTime now)
{
    const PfCombatDecision decision = pf_decide(fight, unit);
    if (G_UNLIKELY(decision.rule != NULL))
        return follow_rule(fight, unit, decision);
    if (G_UNLIKELY(now < decision.target->is.hidden_until)) {
        give_up(unit, now + PF_RETRY_TIME);
        return false;
    }
    if (decision.target == unit->is.target && decision.target->origin == unit->reached_at &&
        decision.target->is.velocity == 0) {
        start_attack(unit, now); /* Neither has moved since the last one. */
        return false;
    }
    unit->is.skill = fight->attack;
    unit->is.target = decision.target;
    unit->range = pf_range_test(unit, decision.target, unit->stats.attack_reach);
    return true;
}

G_ALWAYS_INLINE static inline void handle_event(PfCombatFight *fight, PfCombatUnit *unit,
                                                PfCombatTime now)
{
    switch (unit->phase) {
    case PF_PHASE_WINDUP:
        strike(fight, unit, now);
        return;
    case PF_PHASE_CAST:
        finish_cast(fight, unit);
        return;
    case PF_PHASE_STEP:
        pf_arrive(fight, unit);
        if (!fight->walks_outlast && has_passed_target(fight, unit))
            unit->is.goal = 0;
        approach(fight, unit, now);
        return;
    case PF_PHASE_DASH:
        pf_arrive(fight, unit);
        start_cast(fight, unit, now);
        return;
    case PF_PHASE_REPEAT:
        start_cast(fight, unit, now);
        return;
    case PF_PHASE_FREE:
        if (unit->is.velocity != 0 && now >= unit->step_end)
            pf_arrive(fight, unit);
        if (unit->is.skill != NULL) {
            pursue(fight, unit, now);
            return;
        }
        if (G_UNLIKELY(now < unit->is.disabled_until)) {
            drift(fight, unit);
            return;
        }
        break;
    case PF_PHASE_RECOVERY:
        break;
    default:
        __builtin_unreachable();
    }
    if (choose_action(fight, unit, now))
        pursue(fight, unit, now);
}

void pf_act_in_real_time(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision)
{
    if (follow_rule(fight, unit, decision))
        pursue(fight, unit, fight->now);
}

G_ALWAYS_INLINE static inline void play(PfCombatFight *fight, bool is_small)
{
    for (;;) {
        const uint32_t key = pf_agenda_least(fight, is_small ? PF_AGENDA_GROUP : fight->n_units);
        const PfCombatTime time = pf_key_time(key);
        if (G_LIKELY(time < fight->next_timer)) {
            fight->now = time;
            handle_event(fight, fight->unit_at[key % PF_COMBAT_MAX_UNITS], time);
        } else if (fight->next_timer >= 0) {
            pf_timer_fire(fight);
        } else {
            return;
        }
    }
}

/** A copy of the loop for small fights finds the next event without a loop of its own. */
void pf_play_in_real_time(PfCombatFight *fight)
{
    if (fight->n_units <= PF_AGENDA_GROUP && !fight->tables->has_summons)
        play(fight, true);
    else
        play(fight, false);
}
