/* The way from cell to cell, around walls and units. */
#pragma once

#include "models/combat/sim/engine/geometry.h"

void pf_headings_init(PfFight *fight);

/** The first step of the shortest path that keeps closest to the straight line. */
static inline const PfHeading *pf_heading(const PfFight *fight, PfGridCell from, PfGridCell to)
{
    return (fight->headings + PF_GRID_SIZE)[to - from];
}

/** For when the straight step is blocked, or the unit is on a detour; see pf_next_step. */
const PfHeading *pf_step_around(const PfFight *fight, PfUnit *unit);

static inline void pf_set_goal(PfUnit *unit, PfGridCell goal)
{
    unit->is.goal = goal;
    unit->detour = 0;
}

/** The next step towards the reachable cell nearest to the unit's goal, or NULL if it is there. */
static inline const PfHeading *pf_next_step(const PfFight *fight, PfUnit *unit)
{
    const PfHeading *heading = pf_heading(fight, unit->cell, unit->is.goal);
    const uint8_t *here = &fight->blocked[unit->cell];
    if ((here[heading->step] | here[heading->beside[0]] | here[heading->beside[1]]) == 0 &&
        unit->detour == 0)
        return heading;
    return pf_step_around(fight, unit);
}

/** The free cell nearest to @cell, or 0. Ties go to the lowest x, then the lowest y. */
PfGridCell pf_free_cell_near(const PfFight *fight, PfGridCell cell);

/** Whether any cell of the 3 x 3 block around @cell is free. */
bool pf_has_room_around(const PfFight *fight, PfGridCell cell);
