/* Units coming onto the field and leaving it, which also decides when a fight is over. */
#pragma once

#include "models/combat/sim/engine/fight.h"

/** Readies a zeroed fight whose tables are filled. */
void pf_field_init(PfCombatFight *fight);

/** Works out the stats with which @kinds enter, from the tables as they now are. */
void pf_field_ready_kinds(PfCombatFight *fight, PfCombatSpan kinds);

/** Starts a fight: draws the monsters, and places everyone who does not wait for a wave. */
void pf_field_open(PfCombatFight *fight, const PfCombatLineup *lineup);

/** Frees the survivors' cells for the next fight. */
void pf_field_close(PfCombatFight *fight);

/** Brings on whoever still waits in @wave. */
void pf_call_wave(PfCombatFight *fight, int32_t wave);

void pf_leave_field(PfCombatFight *fight, PfCombatUnit *unit);
