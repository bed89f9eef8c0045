/* Units coming onto the field and leaving it, which also decides when a fight is over. */
#pragma once

#include "models/combat/sim/engine/fight.h"

/** Readies a zeroed fight whose tables are filled. */
void pf_field_init(PfFight *fight);

/** Works out the stats with which @kinds enter, from the tables as they now are. */
void pf_field_ready_kinds(PfFight *fight, PfSpan kinds);

/** Starts a fight: draws the monsters, and places everyone who does not wait for a wave. */
void pf_field_open(PfFight *fight, const PfLineup *lineup);

/** Frees the survivors' cells for the next fight. */
void pf_field_close(PfFight *fight);

/** Brings on whoever still waits in @wave. */
void pf_call_wave(PfFight *fight, int32_t wave);

void pf_leave_field(PfFight *fight, PfUnit *unit);
