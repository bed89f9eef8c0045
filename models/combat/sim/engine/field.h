/* Units coming onto the field and leaving it, which also decides when a fight is over. */
#pragma once

#include "models/combat/sim/engine/context.h"

/**
 * Readies a fight: draws the monsters, and places everyone who does not wait for a wave. If it
 * @goes_on from another, the first side keeps its HP, its resources and its dead. It tells
 * nobody's entry.
 */
void pf_field_open(PfCombatFight *fight, const PfCombatLineup *lineup, bool goes_on);

/** Sets off what happens at the start. The fight may be over by then. */
void pf_field_begin(PfCombatFight *fight);

/** Frees the survivors' tiles for the next fight. */
void pf_field_close(PfCombatFight *fight);

/** Brings on whoever still waits in @wave, as far as there is room. */
void pf_call_wave(PfCombatFight *fight, int32_t wave);

/** Adds a monster of @type to @side, in the free tile nearest to @beside, if there is one. */
void pf_summon(PfCombatContext *cause, PfCombatSide *side, int32_t type,
               const PfCombatUnit *beside);

/** Takes a unit that has fallen off the field. pf_review_field must follow. */
void pf_leave_field(PfCombatFight *fight, PfCombatUnit *unit);

/** Stands a fallen unit up near where it lies. Returns false if there is no room. */
bool pf_return_to_field(PfCombatFight *fight, PfCombatUnit *unit);

/** Lets waiting monsters in, and ends the fight if a side has nobody left. */
void pf_review_field(PfCombatFight *fight);
