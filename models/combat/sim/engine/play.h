/*
 * The two ways in which time passes. Each plays a fight that has begun, until it ends or some unit
 * asks for a choice; and carries out the decision that answers it.
 */
#pragma once

#include "models/combat/sim/engine/fight.h"

void pf_play_in_real_time(PfCombatFight *fight);
void pf_play_in_turns(PfCombatFight *fight);

void pf_act_in_real_time(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision);
void pf_act_in_turns(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision);

/** Stops the play, so that its caller can give @unit a choice. */
static inline void pf_ask(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatRule *rule)
{
    fight->asking = unit;
    fight->question = rule;
    fight->next_timer = -1;
}
