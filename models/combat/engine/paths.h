/* The way from cell to cell, around walls and units. */
#pragma once

#include "models/combat/engine/geometry.h"

/** The next cell of a shortest walk to the reachable cell nearest the unit's goal, or 0. */
PfGridCell pf_search_step(const PfFight *fight, PfUnit *unit);

/** The free cell nearest to @cell, or 0. Ties go to the lowest x, then the lowest y. */
PfGridCell pf_free_cell_near(const PfFight *fight, PfGridCell cell);

/** Whether any cell of the 3 x 3 block around @cell is free. */
bool pf_has_room_around(const PfFight *fight, PfGridCell cell);

/**
 * A step that needs no search, or 0. The goal lies @far steps @forward and @wide steps @aside,
 * which are no more. Of the shortest paths, this is the one that keeps closest to the straight
 * line.
 */
static inline int32_t pf_plain_step(const uint8_t *here, int32_t forward, int32_t far,
                                    int32_t aside, int32_t wide)
{
    if (!here[forward])
        return 2 * wide >= far && !here[aside] && !here[forward + aside] ? forward + aside
                                                                         : forward;
    if (!here[aside] && (wide == far || !here[forward + aside]))
        return aside;
    return wide == 0 && !here[-aside] && !here[forward - aside] ? -aside : 0;
}

/** The next cell of the unit's walk, or 0 if it can come no nearer to its goal. */
static inline PfGridCell pf_next_cell(const PfFight *fight, PfUnit *unit)
{
    if (G_UNLIKELY(unit->is.detour != 0))
        return pf_search_step(fight, unit);

    const int32_t dx = pf_cell_x(unit->is.goal) - pf_cell_x(unit->cell);
    const int32_t dy = pf_cell_y(unit->is.goal) - pf_cell_y(unit->cell);
    const int32_t across = abs(dx), up = abs(dy);
    if (across + up <= 1)
        return fight->blocked[unit->is.goal] ? 0 : unit->is.goal;

    const uint8_t *here = &fight->blocked[unit->cell];
    const int32_t step_x = dx < 0 ? -1 : 1, step_y = dy < 0 ? -PF_GRID_STRIDE : PF_GRID_STRIDE;
    const int32_t step = across > up ? pf_plain_step(here, step_x, across, step_y, up)
                                     : pf_plain_step(here, step_y, up, step_x, across);
    return step != 0 ? unit->cell + step : pf_search_step(fight, unit);
}
