/* The two ways in which time passes. Each plays an opened fight to its end. */
#pragma once

#include "models/combat/sim/engine/fight.h"

void pf_play_in_real_time(PfCombatFight *fight);
void pf_play_in_turns(PfCombatFight *fight);
