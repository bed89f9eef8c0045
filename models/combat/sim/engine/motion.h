/* Starting and stopping: the moves of a unit, and the end of its action. */
#pragma once

#include "models/combat/sim/engine/agenda.h"
#include "models/combat/sim/engine/crowds.h"
#include "models/combat/sim/engine/geometry.h"

/** Stops a unit on the spot, and ends its walk. */
static inline void pf_halt(const PfCombatFight *fight, PfCombatUnit *unit)
{
    unit->origin = pf_position(unit, fight->now);
    unit->is.velocity = 0;
    unit->is.goal = 0;
}

static inline void pf_take_cell(PfCombatFight *fight, PfCombatUnit *unit, PfCombatTile cell)
{
    pf_free_cell(fight, unit->cell);
    fight->blocked[cell] = true;
    unit->cell = cell;
}

/** Sets a standing unit off in a straight line for @cell, taking @step_time for a cell's length. */
void pf_glide(PfCombatFight *fight, PfCombatUnit *unit, PfCombatTile cell, double step_time);

/** Ends the unit's action, if it has one, and lets it decide again. */
void pf_drop_action(PfCombatFight *fight, PfCombatUnit *unit);

/** Drops every action that is aimed at @target. */
void pf_drop_actions_on(PfCombatFight *fight, const PfCombatUnit *target);

/** Sends @victim up to @length away from @source, through other units. */
void pf_knock_back(PfCombatFight *fight, const PfCombatUnit *source, PfCombatUnit *victim,
                   PfCombatLength length);

/** Puts @unit in the free cell nearest @target, @offset from its centre along both axes. */
void pf_teleport(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatUnit *target,
                 PfCombatLength offset);
