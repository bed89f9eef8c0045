/*
 * Rounds in order of initiative. A round is one second of the clock, and each unit keeps its own
 * instant within it, so "lasts 2" ends just before its caster's second turn from now.
 */
#include "models/combat/sim/engine/clocks.h"

#include "models/combat/sim/engine/effects.h"
#include "models/combat/sim/engine/motion.h"
#include "models/combat/sim/engine/paths.h"
#include "models/combat/sim/engine/tactics.h"
#include "models/combat/sim/engine/timers.h"

G_STATIC_ASSERT((int)PF_COMBAT_MAX_UNITS < (int)PF_SECOND);

/** The highest goes first, and ties keep list order. */
static void roll_initiative(PfCombatFight *fight, PfCombatUnit **order, int32_t n_units)
{
    double rolls[PF_COMBAT_MAX_UNITS];
    for (int32_t i = 0; i < n_units; i++) {
        const double roll = pf_roll(fight, &fight->units[i].stats.kind->initiative);
        int32_t place = i;
        for (; place > 0 && rolls[place - 1] < roll; place--) {
            rolls[place] = rolls[place - 1];
            order[place] = order[place - 1];
        }
        rolls[place] = roll;
        order[place] = &fight->units[i];
    }
}

/** Walks as far as one turn allows, and returns whether @other is then within @range. */
static bool close_in(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatUnit *other,
                     PfCombatLength range)
{
    if (pf_in_range(unit, other, range, fight->now))
        return true;
    pf_set_goal(unit, other->cell);
    const int32_t steps = pf_whole_points(unit->stats.kind->speed * pf_modifiers(unit)->walk_speed);
    int32_t taken = 0;
    bool arrived = false;
    for (; taken < steps && !arrived; taken++) {
        const PfCombatHeading *heading = pf_next_step(fight, unit);
        if (heading == NULL)
            break;
        pf_take_cell(fight, unit, unit->cell + heading->step);
        unit->origin = pf_cell_centre(fight, unit->cell);
        arrived = pf_in_range(unit, other, range, fight->now);
    }
    if (taken > 0)
        PF_NARRATE(fight, "move", unit, other, taken, "{actor} moves {amount} towards {target}");
    return arrived;
}

static void use_skill(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision)
{
    const PfCombatSkill *skill = pf_decided_skill(fight, unit, decision);
    if (skill->dash > 0)
        pf_teleport(fight, unit, decision.target, 0);
    else if (!close_in(fight, unit, decision.target, pf_skill_range(unit, skill)))
        return;
    pf_pay_for_skill(fight, unit, decision);
    fight->acting = unit;
    for (int32_t i = 0; i < skill->repeat && unit->alive && decision.target->alive; i++)
        pf_land(fight, unit, skill, decision.target);
    fight->acting = NULL;
}

static void take_turn(PfCombatFight *fight, PfCombatUnit *unit)
{
    static const PfCombatRule attack = {.type = PF_RULE_USE, .skill = PF_SKILL_ATTACK};
    PfCombatDecision decision = pf_decide(fight, unit);

    if (decision.rule == NULL)
        decision.rule = &attack;

    if (decision.rule->type == PF_RULE_WAIT)
        unit->is.swing_from = fight->now + decision.rule->wait;
    else if (decision.rule->type == PF_RULE_MOVE)
        close_in(fight, unit, decision.target,
                 MAX(decision.rule->within - unit->stats.body.radius -
                         decision.target->stats.body.radius,
                     0));
    else if (decision.target == unit || fight->now >= decision.target->is.hidden_until)
        use_skill(fight, unit, decision);
}

/** Returns whether the fight is still on at @time. */
static bool pass_time(PfCombatFight *fight, PfCombatTime time)
{
    while (fight->end == PF_FIGHT_ON && fight->next_timer <= time)
        pf_timer_fire(fight);
    if (fight->end == PF_FIGHT_ON)
        fight->now = time;
    return fight->end == PF_FIGHT_ON;
}

void pf_play_in_turns(PfCombatFight *fight)
{
    PfCombatUnit *order[PF_COMBAT_MAX_UNITS];
    const int32_t n_units = fight->n_units;
    roll_initiative(fight, order, n_units);
    for (int32_t round = 0; pass_time(fight, round * PF_SECOND); round++) {
        PF_NARRATE(fight, "round", NULL, NULL, round + 1, "round {amount}");
        for (int32_t i = 0; i < n_units && pass_time(fight, round * PF_SECOND + i + 1); i++) {
            PfCombatUnit *unit = order[i];
            if (unit->alive && fight->now >= MAX(unit->is.disabled_until, unit->is.swing_from))
                take_turn(fight, unit);
        }
    }
}
