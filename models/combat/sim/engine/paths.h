/* The way from cell to cell, around walls and units. */
#pragma once

#include "models/combat/sim/engine/geometry.h"

void pf_headings_init(PfCombatFight *fight);

/** The first step of the shortest path that keeps closest to the straight line. */
static inline const PfCombatHeading *pf_heading(const PfCombatFight *fight, PfCombatTile from,
                                                PfCombatTile to)
{
    return (fight->headings + PF_GRID_SIZE)[to - from];
}

/** For when the straight step is blocked, or the unit is on a detour; see pf_next_step. */
const PfCombatHeading *pf_step_around(PfCombatFight *fight, PfCombatUnit *unit);

/** The reach of the unit's range says how near it has to come. */
static inline void pf_set_goal(PfCombatUnit *unit, PfCombatTile goal)
{
    unit->is.goal = goal;
    unit->detour = goal == unit->is.queues_for ? PF_QUEUING : 0;
}

/** Likewise for a walk that is taken up anew each turn, and must not lead into one dead end again.
 */
void pf_resume_walk(PfCombatFight *fight, PfCombatUnit *unit, PfCombatTile goal);

/** The next step towards the unit's goal, or NULL if it can come no nearer. */
static inline const PfCombatHeading *pf_next_step(PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatHeading *heading = pf_heading(fight, unit->cell, unit->is.goal);
    const uint8_t *here = &fight->blocked[unit->cell];
    if ((here[heading->step] | here[heading->beside[0]] | here[heading->beside[1]]) == 0 &&
        unit->detour == 0)
        return heading;
    return pf_step_around(fight, unit);
}

/** The free cell nearest to @cell, or 0. Ties go to the lowest x, then the lowest y. */
PfCombatTile pf_free_cell_near(const PfCombatFight *fight, PfCombatTile cell);

/** Whether any cell of the 3 x 3 block around @cell is free. */
bool pf_has_room_around(const PfCombatFight *fight, PfCombatTile cell);
