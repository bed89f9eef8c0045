/*
 * Rounds in order of initiative. A round is one second of the clock, and each turn has an instant
 * of its own within it. All that says how far a round has got is in the fight, so play can stop at
 * any decision and go on from there.
 */
#include "models/combat/sim/engine/play.h"

#include "models/combat/sim/engine/motion.h"
#include "models/combat/sim/engine/order.h"
#include "models/combat/sim/engine/paths.h"
#include "models/combat/sim/engine/resources.h"
#include "models/combat/sim/engine/tactics.h"
#include "models/combat/sim/engine/timers.h"
#include "models/combat/sim/engine/triggers.h"

G_STATIC_ASSERT((int)PF_COMBAT_MAX_UNITS < (int)PF_SECOND - 1);

enum { MOST_ACTIONS = 1000 };

/** Walks as far as is left of the turn's move, and returns whether @other is then within @reach. */
static bool close_in(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatUnit *other,
                     PfCombatLength reach)
{
    if (pf_in_range(unit, other, reach, fight->now))
        return true;
    if (fight->turn.steps_left < 0) {
        const double speed = pf_stat(fight, unit, PF_STAT_SPEED);
        fight->turn.steps_left = pf_whole_points(speed * pf_stat(fight, unit, PF_STAT_WALK_SPEED));
    }
    unit->range = pf_range_test(unit, other, reach);
    pf_resume_walk(fight, unit, other->cell);
    const int32_t steps = unit->stats.flags & PF_FORBIDS_MOVING ? 0 : fight->turn.steps_left;
    int32_t taken = 0;
    bool arrived = false;
    for (; taken < steps && !arrived; taken++) {
        const PfCombatHeading *heading = pf_next_step(fight, unit);
        if (heading == NULL)
            break;
        pf_take_cell(fight, unit, unit->cell + heading->step);
        unit->origin = pf_cell_centre(fight, unit->cell);
        arrived = pf_in_range(unit, other, reach, fight->now);
    }
    unit->is.goal = arrived ? 0 : unit->is.goal;
    fight->turn.steps_left -= taken;
    if (taken > 0)
        PF_NARRATE(fight, "move", unit, other, taken, "{actor} moves {amount} towards {target}");
    return arrived;
}

static void use_skill(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                      PfCombatUnit *target)
{
    if (target != unit && fight->now < target->is.hidden_until)
        return;
    if (skill->dash > 0)
        pf_teleport(fight, unit, target, 0);
    else if (fight->tables->arena.width > 0 &&
             !close_in(fight, unit, target, pf_skill_reach(unit, skill)))
        return;
    fight->acting = unit;
    if (pf_is_attack(fight, skill)) {
        pf_land_attack(fight, unit, target);
    } else {
        pf_pay_for_skill(fight, NULL, unit, skill, target);
        if (skill->hits_all || pf_is_there_for(skill, target))
            pf_land_blows(fight, NULL, unit, skill, target);
    }
    fight->acting = NULL;
}

static inline void carry_out(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision)
{
    const PfCombatRule *rule = decision.rule;
    if (rule == NULL) {
        use_skill(fight, unit, fight->attack, decision.target);
    } else if (rule->type == PF_RULE_USE) {
        use_skill(fight, unit, pf_decided_skill(fight, unit, decision), decision.target);
    } else if (rule->type == PF_RULE_WAIT) {
        unit->is.swing_from = pf_counting_from(fight) + pf_wait_of(fight, unit, rule);
    } else if (fight->tables->arena.width > 0) {
        const PfCombatLength reach = rule->within - decision.target->stats.body.radius;
        close_in(fight, unit, decision.target, MAX(reach, unit->stats.body.radius));
    }
}

static inline bool asks(PfCombatDecision decision)
{
    return decision.rule != NULL && G_UNLIKELY(decision.rule->type == PF_RULE_ASK);
}

static inline void declare(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision)
{
    if (asks(decision)) {
        pf_ask(fight, unit, decision.rule);
        return;
    }
    fight->turn.actions_left--;
    decision.rule = decision.rule ?: &fight->tables->rules[fight->attack->rule];
    fight->declared[fight->turn.n_declared++] = decision;
    unit->n_declared++;
}

static inline void act(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision)
{
    if (asks(decision)) {
        pf_ask(fight, unit, decision.rule);
        return;
    }
    fight->turn.actions_left--;
    if (G_UNLIKELY(++fight->turn.actions_taken > MOST_ACTIONS))
        pf_fight_fail(fight, "%s takes more than %d actions in one turn; limit its extra actions",
                      unit->stats.profile->kind->name, MOST_ACTIONS);
    else
        carry_out(fight, unit, decision);
}

void pf_act_in_turns(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision)
{
    (fight->turn.stage == PF_STAGE_DECLARING ? declare : act)(fight, unit, decision);
}

static inline bool can_act(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    return unit->alive && fight->now >= MAX(unit->is.disabled_until, unit->is.swing_from) &&
           fight->next_timer >= 0;
}

static inline int32_t count_actions(PfCombatFight *fight, PfCombatUnit *unit, int32_t most)
{
    const double count = pf_stat(fight, unit, PF_STAT_ACTIONS);
    return G_LIKELY(count == 1) ? 1 : pf_whole_points(MIN(count, most));
}

/** What was declared may no longer be possible, or its target may have fallen since, or its
 * confusion passed. */
static void act_as_declared(PfCombatFight *fight, PfCombatUnit *unit)
{
    PfCombatDecision decision = fight->declared[unit->first_declared + fight->turn.actions_taken];
    if (decision.rule->type == PF_RULE_USE) {
        const PfCombatSkill *skill = pf_decided_skill(fight, unit, decision);
        if (!pf_is_there_for(skill, decision.target) ||
            (skill->aim == PF_SCOPE_ENEMIES && decision.target->allies == unit->allies))
            decision.target = pf_natural_target(fight, unit, skill);
        if (decision.target == NULL ||
            !pf_can_use(fight, unit, pf_decided_skill(fight, unit, decision), decision.target)) {
            fight->turn.actions_left--;
            fight->turn.actions_taken++;
            return;
        }
    }
    act(fight, unit, decision);
}

/** It has ended, or waits for a choice. */
static inline bool is_stopped(const PfCombatFight *fight)
{
    return fight->next_timer < 0;
}

G_NO_INLINE static bool fire_timers(PfCombatFight *fight, PfCombatTime time)
{
    while (!is_stopped(fight) && fight->next_timer <= time)
        pf_timer_fire(fight);
    return !is_stopped(fight);
}

/** Returns whether the fight is still on at @time. */
static inline bool pass_time(PfCombatFight *fight, PfCombatTime time)
{
    if (G_UNLIKELY(fight->next_timer <= time) && !fire_timers(fight, time))
        return false;
    fight->now = time;
    return true;
}

static inline void pass_moment(PfCombatFight *fight, PfCombatUnit *unit, PfCombatMoment moment)
{
    if (G_UNLIKELY(unit->is.moments >> moment & 1))
        pf_statuses_pass(fight, unit, moment);
}

static void begin_round(PfCombatFight *fight)
{
    PfCombatTurn *turn = &fight->turn;
    if (!pass_time(fight, turn->round * PF_SECOND))
        return;
    turn->round++;
    PF_NARRATE(fight, "round", NULL, NULL, turn->round, "round {amount}");
    pf_trigger_all(fight, PF_ON_ROUND);
    turn->position = turn->n_declared = 0;
    turn->actions_left = -1;
    turn->stage =
        fight->tables->order == PF_ORDER_DECLARED ? PF_STAGE_DECLARING : PF_STAGE_NEW_TURN;
    if (turn->stage == PF_STAGE_NEW_TURN &&
        (turn->round == 1 || fight->tables->order == PF_ORDER_EACH_ROUND))
        pf_roll_order(fight);
}

static void end_round(PfCombatFight *fight)
{
    const PfCombatTables *tables = fight->tables;
    fight->turn.stage = PF_STAGE_NEW_ROUND;
    if (!(tables->flags & 1 << PF_ON_ROUND_END) && !(tables->moments & 1 << PF_AT_ROUND_END))
        return;
    if (!pass_time(fight, MIN(fight->turn.round * PF_SECOND - 1, tables->time_limit)))
        return;
    pf_trigger_all(fight, PF_ON_ROUND_END);
    for (int32_t i = 0; fight->n_statuses > 0 && i < fight->n_units; i++)
        pass_moment(fight, &fight->units[i], PF_AT_ROUND_END);
}

G_NO_INLINE static void declare_all(PfCombatFight *fight)
{
    PfCombatTurn *turn = &fight->turn;
    for (PfCombatUnit *unit = &fight->units[turn->position]; turn->position < fight->n_units;
         turn->position++, unit++) {
        if (turn->actions_left < 0) {
            unit->first_declared = turn->n_declared;
            unit->n_declared = 0;
            if (!can_act(fight, unit))
                continue;
            turn->actions_left = count_actions(fight, unit, PF_MAX_DECLARED);
        }
        while (turn->actions_left > 0 && can_act(fight, unit))
            declare(fight, unit, pf_decide(fight, unit));
        if (is_stopped(fight))
            return;
        turn->actions_left = -1;
    }
    if (!is_stopped(fight))
        pf_roll_order(fight);
    turn->position = 0;
    turn->stage = PF_STAGE_NEW_TURN;
}

/** Returns whether the unit has a turn. */
static inline bool begin_turn(PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatTables *tables = fight->tables;
    PfCombatTurn *turn = &fight->turn;
    if (!pass_time(fight, (turn->round - 1) * PF_SECOND + turn->position + 1))
        return false;
    if (G_UNLIKELY(tables->moments & 1 << PF_AT_SOURCE_TURN))
        pf_statuses_pass(fight, unit, PF_AT_SOURCE_TURN);
    if (!unit->alive && !unit->is.down)
        return false;
    if (G_UNLIKELY(tables->has_regen) && unit->alive)
        pf_regain_turn(fight, unit);
    pass_moment(fight, unit, PF_AT_TURN_START);
    if (G_UNLIKELY(unit->stats.flags & 1 << PF_ON_TURN) && (unit->alive || unit->is.down))
        pf_trigger(fight, NULL, PF_ON_TURN, unit, unit, 0);
    turn->stage = PF_STAGE_ACTING;
    turn->steps_left = -1;
    turn->actions_taken = 0;
    turn->actions_left = tables->order == PF_ORDER_DECLARED
                             ? unit->n_declared
                             : count_actions(fight, unit, PF_COMBAT_MAX_REPEATS);
    return true;
}

static inline void go_on_with_turn(PfCombatFight *fight, PfCombatUnit *unit)
{
    PfCombatTurn *turn = &fight->turn;
    while ((turn->actions_left > 0 || unit->is.extra_actions != 0) && can_act(fight, unit)) {
        turn->actions_left += unit->is.extra_actions;
        unit->is.extra_actions = 0;
        if (turn->actions_left <= 0)
            break;
        if (fight->tables->order == PF_ORDER_DECLARED && turn->actions_taken < unit->n_declared &&
            !(unit->stats.flags & PF_OVERRIDES_BEHAVIOUR))
            act_as_declared(fight, unit);
        else
            act(fight, unit, pf_decide(fight, unit));
    }
    if (is_stopped(fight))
        return;
    if (G_UNLIKELY(unit->stats.flags & 1 << PF_ON_TURN_END) && (unit->alive || unit->is.down))
        pf_trigger(fight, NULL, PF_ON_TURN_END, unit, unit, 0);
    pass_moment(fight, unit, PF_AT_TURN_END);
    turn->stage = PF_STAGE_NEW_TURN;
}

G_NO_INLINE static void take_turns(PfCombatFight *fight)
{
    PfCombatTurn *turn = &fight->turn;
    for (; turn->position < turn->n_ordered; turn->position++) {
        PfCombatUnit *unit = fight->order[turn->position];
        if (turn->stage == PF_STAGE_ACTING || begin_turn(fight, unit))
            go_on_with_turn(fight, unit);
        if (is_stopped(fight))
            return;
    }
    end_round(fight);
}

void pf_play_in_turns(PfCombatFight *fight)
{
    while (!is_stopped(fight)) {
        if (fight->turn.stage == PF_STAGE_NEW_ROUND)
            begin_round(fight);
        else if (fight->turn.stage == PF_STAGE_DECLARING)
            declare_all(fight);
        else
            take_turns(fight);
    }
}
