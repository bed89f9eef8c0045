#include "models/combat/sim/engine/paths.h"

#include "models/combat/sim/engine/crowds.h"
#include "models/combat/sim/engine/distances.h"
#include "models/combat/sim/engine/search.h"

enum { MAX_SIDE_STEPS = 4 };

#define HEADING(x, y)                                                                    \
    {                                                                                    \
        (uint64_t)(x) + ((uint64_t)(y) << 32), (x) + (y)*PF_GRID_STRIDE,                 \
            {(x) ? (x) : (y)*PF_GRID_STRIDE, (y) ? (y)*PF_GRID_STRIDE : (x)}, (x) && (y) \
    }

enum { STANDING_STILL = 4 };

static const PfCombatHeading headings[] = {
    HEADING(-1, -1), HEADING(0, -1), HEADING(1, -1), HEADING(-1, 0), HEADING(0, 0),
    HEADING(1, 0),   HEADING(-1, 1), HEADING(0, 1),  HEADING(1, 1),
};

/** -1, 0 or 1: the step along an axis with @way to go, when the other axis has @other. */
static int32_t step_along(int32_t way, int32_t other)
{
    return 2 * abs(way) < abs(other) ? 0 : (way > 0) - (way < 0);
}

void pf_headings_init(PfCombatFight *fight)
{
    const PfCombatArena *arena = &fight->tables->arena;
    for (size_t i = 0; i < G_N_ELEMENTS(fight->headings); i++)
        fight->headings[i] = &headings[STANDING_STILL];
    for (int32_t dy = 1 - arena->height; dy < arena->height; dy++)
        for (int32_t dx = 1 - arena->width; dx < arena->width; dx++)
            fight->headings[PF_GRID_SIZE + dy * PF_GRID_STRIDE + dx] =
                &headings[STANDING_STILL + 3 * step_along(dy, dx) + step_along(dx, dy)];
}

/** The step along @moves, the rest of the unit's route; or NULL at its end. */
static inline const PfCombatHeading *step_along_route(const PfCombatFight *fight,
                                                      PfCombatUnit *unit, const int16_t *moves)
{
    const uint8_t *here = &fight->blocked[unit->cell];
    const int32_t move = moves[0];
    if (move == PF_ROUTE_ENDS)
        return NULL;
    const int32_t next = moves[1];
    const bool cuts =
        abs(move) + abs(next) == PF_GRID_STRIDE + 1 && !here[next] && !here[move + next];
    unit->detour += cuts ? 2 : 1;
    return pf_heading(fight, 0, cuts ? move + next : move);
}

G_NO_INLINE static const PfCombatHeading *start_route(PfCombatFight *fight, PfCombatUnit *unit)
{
    const bool is_open = pf_search(fight, unit);
    unit->detour = is_open ? 1 : PF_QUEUING;
    unit->is.queues_for = (int16_t)(is_open ? 0 : unit->is.goal);
    return is_open ? step_along_route(fight, unit, unit->route) : pf_press_on(fight, unit);
}

/** One who queues looks for another way only where it can press no further. */
G_NO_INLINE static const PfCombatHeading *go_on_queuing(PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatHeading *heading = pf_press_on(fight, unit);
    if (heading != NULL || !pf_search(fight, unit))
        return heading;
    unit->detour = 1;
    unit->is.queues_for = 0;
    return step_along_route(fight, unit, unit->route);
}

static const PfCombatHeading *follow_route(PfCombatFight *fight, PfCombatUnit *unit)
{
    const int16_t *moves = &unit->route[unit->detour - 1];
    if (*moves == PF_ROUTE_GOES_ON ||
        (*moves != PF_ROUTE_ENDS && fight->blocked[unit->cell + *moves]))
        return start_route(fight, unit);
    return step_along_route(fight, unit, moves);
}

/**
 * A step towards the nearest gap in whatever blocks the straight one, or 0. The goal lies @far
 * steps @forward and @wide steps @aside, which are no more. Only gaps that lead nearer count, so
 * the walker cannot circle.
 */
G_ALWAYS_INLINE static inline int32_t side_step(const uint8_t *here, int32_t forward, int32_t far,
                                                int32_t aside, int32_t wide)
{
    if (!here[forward])
        return forward;
    bool towards = true, away = true;
    for (int32_t steps = 1; steps <= MAX_SIDE_STEPS && (towards || away); steps++) {
        towards = towards && steps - wide < far && !here[steps * aside];
        if (towards && !here[steps * aside + forward])
            return aside;
        away = away && steps + wide < far && !here[-steps * aside];
        if (away && !here[-steps * aside + forward])
            return -aside;
    }
    return 0;
}

const PfCombatHeading *pf_step_around(PfCombatFight *fight, PfCombatUnit *unit)
{
    if (unit->detour > 0)
        return follow_route(fight, unit);
    const int32_t dx = pf_cell_x(unit->is.goal) - pf_cell_x(unit->cell);
    const int32_t dy = pf_cell_y(unit->is.goal) - pf_cell_y(unit->cell);
    if (abs(dx) + abs(dy) <= 1)
        return NULL;
    if (unit->detour == PF_QUEUING)
        return go_on_queuing(fight, unit);
    const uint8_t *here = &fight->blocked[unit->cell];
    const int32_t step_x = dx < 0 ? -1 : 1, step_y = dy < 0 ? -PF_GRID_STRIDE : PF_GRID_STRIDE;
    const int32_t step = abs(dx) > abs(dy) ? side_step(here, step_x, abs(dx), step_y, abs(dy))
                                           : side_step(here, step_y, abs(dy), step_x, abs(dx));
    return step != 0 ? pf_heading(fight, 0, step) : start_route(fight, unit);
}

void pf_resume_walk(PfCombatFight *fight, PfCombatUnit *unit, PfCombatTile goal)
{
    const bool was_on_route = unit->is.goal != 0 && unit->detour > 0;
    pf_set_goal(unit, goal);
    if (was_on_route || pf_is_behind_walls(fight->distances, unit->cell, goal)) {
        unit->detour = 1;
        unit->route[0] = PF_ROUTE_GOES_ON;
    }
}

PfCombatTile pf_free_cell_near(const PfCombatFight *fight, PfCombatTile cell)
{
    const PfCombatArena *arena = &fight->tables->arena;
    const int32_t x0 = pf_cell_x(cell), y0 = pf_cell_y(cell);
    for (int32_t span = 1; span <= 2 * PF_COMBAT_MAX_SIDE; span *= 2) {
        PfCombatTile nearest = 0;
        int32_t least = span * span + 1;
        for (int32_t x = MAX(x0 - span, 1); x <= MIN(x0 + span, arena->width); x++)
            for (int32_t y = MAX(y0 - span, 1); y <= MIN(y0 + span, arena->height); y++) {
                const PfCombatTile other = y * PF_GRID_STRIDE + x;
                if (!fight->blocked[other] && pf_cell_distance_square(other, cell) < least) {
                    least = pf_cell_distance_square(other, cell);
                    nearest = other;
                }
            }
        if (nearest != 0)
            return nearest;
    }
    return 0;
}

bool pf_has_room_around(const PfCombatFight *fight, PfCombatTile cell)
{
    for (int32_t dy = -1; dy <= 1; dy++)
        for (int32_t dx = -1; dx <= 1; dx++)
            if (!fight->blocked[cell + dy * PF_GRID_STRIDE + dx])
                return true;
    return false;
}
