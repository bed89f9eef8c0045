/*
 * Rounds in order of initiative. A round is one second of the clock, and each turn has an instant
 * of its own within it. All that says how far a round has got is in the fight, so play can stop at
 * any decision and go on from there.
 */
#include "models/combat/sim/engine/play.h"

#include "models/combat/sim/engine/motion.h"
#include "models/combat/sim/engine/paths.h"
#include "models/combat/sim/engine/resources.h"
#include "models/combat/sim/engine/tactics.h"
#include "models/combat/sim/engine/timers.h"
#include "models/combat/sim/engine/triggers.h"

G_STATIC_ASSERT((int)PF_COMBAT_MAX_UNITS < (int)PF_SECOND - 1);

enum { MOST_ACTIONS = 1000 };

typedef struct {
    double priority, speed;
    uint16_t unit;
} Place;

/** The highest goes first, and ties keep list order. */
static int compare_places(const void *first, const void *second)
{
    const Place *a = first, *b = second;
    if (a->priority != b->priority)
        return a->priority > b->priority ? -1 : 1;
    return a->speed != b->speed ? (a->speed > b->speed ? -1 : 1) : a->unit - b->unit;
}

/** The game's own formula says what priority does. Without one, it comes before initiative. */
static Place place_for(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill)
{
    const PfCombatFormula formula =
        (skill != NULL ? skill->formulas : fight->tables->formulas)[PF_FORMULA_ORDER];
    Place place = {.unit = (uint16_t)(unit - fight->units)};
    place.speed = formula != 0 ? pf_formula_between(fight, formula, unit, unit, skill)
                               : pf_stat(fight, unit, PF_STAT_INITIATIVE);
    if (skill != NULL && !(fight->tables->amounts[formula].mentions & PF_MENTIONS_PRIORITY))
        place.priority = skill->priority.formula != 0
                             ? pf_formula_between(fight, skill->priority.formula, unit, unit, skill)
                             : skill->priority.value;
    return place;
}

/** A unit that has declared several actions goes by the slowest. */
static Place place_of(PfCombatFight *fight, PfCombatUnit *unit)
{
    if (fight->tables->order != PF_ORDER_DECLARED || unit->n_declared == 0)
        return place_for(fight, unit, NULL);
    Place slowest = {INFINITY, INFINITY, 0};
    for (int32_t i = 0; i < unit->n_declared; i++) {
        const PfCombatDecision decision = fight->declared[unit->first_declared + i];
        const bool is_use = decision.rule->type == PF_RULE_USE;
        const Place place =
            place_for(fight, unit, is_use ? pf_decided_skill(fight, unit, decision) : NULL);
        slowest = compare_places(&place, &slowest) > 0 ? place : slowest;
    }
    return slowest;
}

static void roll_order(PfCombatFight *fight)
{
    enum { FEW = 24 };
    Place places[PF_COMBAT_MAX_UNITS];
    const int32_t count = fight->turn.n_ordered = fight->n_units;
    for (int32_t i = 0; i < count; i++) {
        PfCombatUnit *unit = &fight->units[i];
        const bool is_dead = unit->max_hp == 0 && fight->tables->order != PF_ORDER_ONCE;
        const Place place = is_dead ? (Place){-INFINITY, 0, (uint16_t)i} : place_of(fight, unit);
        int32_t at = i;
        for (; count <= FEW && at > 0 && compare_places(&places[at - 1], &place) > 0; at--)
            places[at] = places[at - 1];
        places[at] = place;
    }
    if (count > FEW)
        qsort(places, (size_t)count, sizeof *places, compare_places);
    for (int32_t i = 0; i < count; i++)
        fight->order[i] = places[i].unit;
}

/** Walks as far as is left of the turn's move, and returns whether @other is then within @reach. */
static bool close_in(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatUnit *other,
                     PfCombatLength reach)
{
    if (fight->tables->arena.width == 0 || pf_in_range(unit, other, reach, fight->now))
        return true;
    if (fight->turn.steps_left < 0) {
        const double speed = pf_stat(fight, unit, PF_STAT_SPEED);
        fight->turn.steps_left = pf_whole_points(speed * pf_stat(fight, unit, PF_STAT_WALK_SPEED));
    }
    pf_set_goal(unit, other->cell);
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
    else if (!close_in(fight, unit, target, pf_skill_reach(unit, skill)))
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

static void carry_out(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision)
{
    const PfCombatRule *rule = decision.rule;
    if (rule == NULL) {
        use_skill(fight, unit, fight->attack, decision.target);
    } else if (rule->type == PF_RULE_USE) {
        use_skill(fight, unit, pf_decided_skill(fight, unit, decision), decision.target);
    } else if (rule->type == PF_RULE_WAIT) {
        unit->is.swing_from = pf_counting_from(fight) + pf_wait_of(fight, unit, rule);
    } else {
        const PfCombatLength reach = rule->within - decision.target->stats.body.radius;
        close_in(fight, unit, decision.target, MAX(reach, unit->stats.body.radius));
    }
}

void pf_act_in_turns(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision)
{
    PfCombatTurn *turn = &fight->turn;
    if (decision.rule != NULL && decision.rule->type == PF_RULE_ASK) {
        pf_ask(fight, unit, decision.rule);
        return;
    }
    turn->actions_left--;
    if (turn->stage == PF_STAGE_DECLARING) {
        decision.rule = decision.rule ?: &fight->tables->rules[fight->attack->rule];
        fight->declared[turn->n_declared++] = decision;
        unit->n_declared++;
        return;
    }
    if (++turn->actions_taken > MOST_ACTIONS)
        pf_fight_fail(fight, "%s takes more than %d actions in one turn; limit its extra actions",
                      unit->stats.profile->kind->name, MOST_ACTIONS);
    else
        carry_out(fight, unit, decision);
}

static inline bool can_act(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    return unit->alive && fight->now >= MAX(unit->is.disabled_until, unit->is.swing_from) &&
           fight->end == PF_FIGHT_ON;
}

static int32_t count_actions(PfCombatFight *fight, PfCombatUnit *unit, int32_t most)
{
    const double count = pf_stat(fight, unit, PF_STAT_ACTIONS);
    return pf_whole_points(MIN(count, most));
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
    pf_act_in_turns(fight, unit, decision);
}

/** Returns whether the fight is still on at @time. */
static inline bool pass_time(PfCombatFight *fight, PfCombatTime time)
{
    while (fight->end == PF_FIGHT_ON && fight->next_timer <= time)
        pf_timer_fire(fight);
    if (fight->end == PF_FIGHT_ON)
        fight->now = time;
    return fight->end == PF_FIGHT_ON;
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
        roll_order(fight);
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
    for (int32_t i = 0; i < fight->n_units; i++)
        pf_statuses_pass(fight, &fight->units[i], PF_AT_ROUND_END);
}

static void declare(PfCombatFight *fight)
{
    PfCombatTurn *turn = &fight->turn;
    if (turn->position == fight->n_units) {
        roll_order(fight);
        turn->position = 0;
        turn->stage = PF_STAGE_NEW_TURN;
        return;
    }
    PfCombatUnit *unit = &fight->units[turn->position];
    if (turn->actions_left < 0) {
        unit->first_declared = turn->n_declared;
        unit->n_declared = 0;
        turn->actions_left = can_act(fight, unit) ? count_actions(fight, unit, PF_MAX_DECLARED) : 0;
    }
    if (turn->actions_left > 0 && can_act(fight, unit)) {
        pf_act_in_turns(fight, unit, pf_decide(fight, unit));
    } else {
        turn->position++;
        turn->actions_left = -1;
    }
}

static void begin_turn(PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatTables *tables = fight->tables;
    PfCombatTurn *turn = &fight->turn;
    if (!pass_time(fight, (turn->round - 1) * PF_SECOND + turn->position + 1))
        return;
    if (G_UNLIKELY(tables->moments & 1 << PF_AT_SOURCE_TURN))
        pf_statuses_pass(fight, unit, PF_AT_SOURCE_TURN);
    if (!unit->alive && !unit->is.down) {
        turn->position++;
        return;
    }
    if (tables->has_regen && unit->alive)
        pf_regain_turn(fight, unit);
    if (tables->moments != 0 && unit->is.statuses != NULL)
        pf_statuses_pass(fight, unit, PF_AT_TURN_START);
    if (unit->alive || unit->is.down)
        pf_trigger(fight, NULL, PF_ON_TURN, unit, unit, 0);
    turn->stage = PF_STAGE_ACTING;
    turn->steps_left = -1;
    turn->actions_taken = 0;
    turn->actions_left = tables->order == PF_ORDER_DECLARED
                             ? unit->n_declared
                             : count_actions(fight, unit, PF_COMBAT_MAX_REPEATS);
}

static void go_on_with_turn(PfCombatFight *fight, PfCombatUnit *unit)
{
    PfCombatTurn *turn = &fight->turn;
    while (can_act(fight, unit) && fight->asking == NULL) {
        turn->actions_left += unit->is.extra_actions;
        unit->is.extra_actions = 0;
        if (turn->actions_left <= 0)
            break;
        if (fight->tables->order == PF_ORDER_DECLARED && turn->actions_taken < unit->n_declared &&
            !(unit->stats.flags & PF_OVERRIDES_BEHAVIOUR))
            act_as_declared(fight, unit);
        else
            pf_act_in_turns(fight, unit, pf_decide(fight, unit));
    }
    if (fight->asking != NULL || fight->end != PF_FIGHT_ON)
        return;
    if (unit->alive || unit->is.down)
        pf_trigger(fight, NULL, PF_ON_TURN_END, unit, unit, 0);
    if (fight->tables->moments != 0 && unit->is.statuses != NULL)
        pf_statuses_pass(fight, unit, PF_AT_TURN_END);
    turn->position++;
    turn->stage = PF_STAGE_NEW_TURN;
}

void pf_play_in_turns(PfCombatFight *fight)
{
    const PfCombatTurn *turn = &fight->turn;
    while (fight->end == PF_FIGHT_ON && fight->asking == NULL) {
        if (turn->stage == PF_STAGE_ACTING)
            go_on_with_turn(fight, &fight->units[fight->order[turn->position]]);
        else if (turn->stage == PF_STAGE_NEW_TURN && turn->position < turn->n_ordered)
            begin_turn(fight, &fight->units[fight->order[turn->position]]);
        else if (turn->stage == PF_STAGE_NEW_TURN)
            end_round(fight);
        else if (turn->stage == PF_STAGE_DECLARING)
            declare(fight);
        else
            begin_round(fight);
    }
}
