/* Searches flood a bit mask for each row. A diagonal needs both cells beside it, so floods in four
 * directions reach all that a walker can. */
#include "models/combat/engine/paths.h"

#include <string.h>

enum { MAX_SIDE_STEPS = 4 };
enum { ROUTE_ENDS = 0, ROUTE_GOES_ON = 2 }; /* Neither is a move. */

/** By y, with empty rows beyond the arena. */
typedef uint64_t Rows[PF_COMBAT_MAX_SIDE + 4];

#define HEADING(x, y)                                                                    \
    {                                                                                    \
        (uint64_t)(x) + ((uint64_t)(y) << 32), (x) + (y)*PF_GRID_STRIDE,                 \
            {(x) ? (x) : (y)*PF_GRID_STRIDE, (y) ? (y)*PF_GRID_STRIDE : (x)}, (x) && (y) \
    }

const PfHeading pf_headings[PF_HEADINGS] = {
    HEADING(-1, -1), HEADING(0, -1), HEADING(1, -1), HEADING(-1, 0), HEADING(0, 0),
    HEADING(1, 0),   HEADING(-1, 1), HEADING(0, 1),  HEADING(1, 1),
};

/** -1, 0 or 1: the step along an axis with @way to go, when the other axis has @other. */
static int32_t step_along(int32_t way, int32_t other)
{
    return 2 * abs(way) < abs(other) ? 0 : (way > 0) - (way < 0);
}

void pf_headings_init(PfFight *fight)
{
    const PfArenaMap *arena = &fight->tables.arena;
    for (int32_t dy = 1 - arena->height; dy < arena->height; dy++)
        for (int32_t dx = 1 - arena->width; dx < arena->width; dx++)
            fight->headings[PF_GRID_SIZE + dy * PF_GRID_STRIDE + dx] =
                (uint8_t)(3 * (step_along(dy, dx) + 1) + step_along(dx, dy) + 1);
}

static uint64_t bit_of(PfGridCell cell)
{
    return (uint64_t)1 << (pf_cell_x(cell) - 1);
}

static void find_free_cells(const PfFight *fight, Rows vacant)
{
    memcpy(vacant, fight->tables.arena.floor,
           sizeof(uint64_t) * (size_t)(fight->tables.arena.height + 2));
    const PfCamp *const sides[] = {&fight->heroes, &fight->monsters};
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++)
        for (int32_t i = 0; i < sides[side]->n_alive; i++) {
            const PfGridCell cell = sides[side]->alive[i]->cell;
            vacant[pf_cell_y(cell)] &= ~bit_of(cell);
        }
}

/** Spreads @seeds, which lie within @vacant, along the runs that hold them. */
static uint64_t fill_row(uint64_t seeds, uint64_t vacant)
{
    uint64_t filled = seeds | (((vacant + seeds) ^ vacant) & vacant);
    for (uint64_t open = vacant, by = 1; filled >> 1 & vacant & ~filled; by *= 2) {
        filled |= filled >> by & open;
        open &= open >> by;
    }
    return filled;
}

/** Moves every cell that can be walked to from @start out of @vacant and into @reached. */
static void flood_all(Rows vacant, Rows reached, PfGridCell start)
{
    int32_t y = pf_cell_y(start), top = y + 1;
    reached[y] = fill_row(bit_of(start), vacant[y] | bit_of(start));
    vacant[y] &= ~reached[y];
    for (y = MAX(y - 1, 1); y <= top;) {
        const uint64_t seeds = vacant[y] != 0 ? (reached[y - 1] | reached[y + 1]) & vacant[y] : 0;
        if (seeds == 0) {
            y++;
            continue;
        }
        reached[y] |= fill_row(seeds, vacant[y]);
        vacant[y] &= ~reached[y];
        top = MAX(top, y + 1);
        y = MAX(y - 1, 1);
    }
}

static int32_t cell_distance_square(PfGridCell a, PfGridCell b)
{
    const int32_t dx = pf_cell_x(a) - pf_cell_x(b), dy = pf_cell_y(a) - pf_cell_y(b);
    return dx * dx + dy * dy;
}

/** Of the cells in @row, which has some, the x that is nearest to @x; a tie goes towards @side. */
static inline int32_t nearest_in_row(uint64_t row, int32_t x, int32_t side)
{
    const uint64_t left = row << (64 - x), right = row >> (x - 1);
    const int32_t to_left = left != 0 ? __builtin_clzll(left) : 64;
    const int32_t to_right = right != 0 ? __builtin_ctzll(right) : 64;
    return to_left < to_right + (side < x) ? x - to_left : x + to_right;
}

/** The one of @cells nearest to @goal, and among equals nearest to @walker, which is one of them.
 */
static PfGridCell nearest_cell(const Rows cells, int32_t height, PfGridCell goal, PfGridCell walker)
{
    PfGridCell nearest = walker;
    int32_t least = cell_distance_square(goal, walker);
    for (int32_t dy = 0; dy * dy <= least; dy = dy > 0 ? -dy : 1 - dy) {
        const int32_t y = pf_cell_y(goal) + dy;
        if (y < 1 || y > height || cells[y] == 0)
            continue;
        const int32_t x = nearest_in_row(cells[y], pf_cell_x(goal), pf_cell_x(walker));
        const int32_t distance = (x - pf_cell_x(goal)) * (x - pf_cell_x(goal)) + dy * dy;
        const PfGridCell cell = y * PF_GRID_STRIDE + x;
        if (distance < least || (distance == least && cell_distance_square(cell, walker) <
                                                          cell_distance_square(nearest, walker))) {
            nearest = cell;
            least = distance;
        }
    }
    return nearest;
}

/** The cells within one more step. Returns whether there are any new ones. */
static bool spread(const Rows cells, const Rows vacant, int32_t height, Rows wider)
{
    typedef uint64_t Pair __attribute__((vector_size(16), aligned(8)));
    Pair fresh = {0};
    for (int32_t y = 1; y <= height; y += 2) {
        const Pair row = *(const Pair *)&cells[y];
        const Pair near =
            row | row << 1 | row >> 1 | *(const Pair *)&cells[y - 1] | *(const Pair *)&cells[y + 1];
        *(Pair *)&wider[y] = near & *(const Pair *)&vacant[y];
        fresh |= *(Pair *)&wider[y] ^ row;
    }
    wider[0] = wider[(height + 1) | 1] = 0; /* The rows that were not written. */
    return (fresh[0] | fresh[1]) != 0;
}

static bool holds(const Rows cells, PfGridCell cell)
{
    return (uint32_t)pf_cell_x(cell) - 1 < PF_COMBAT_MAX_SIDE &&
           (cells[pf_cell_y(cell)] & bit_of(cell)) != 0;
}

/** Walks down the floods. It turns whenever it can, since each turn can be cut as a diagonal. */
static void trace_route(Rows *floods, uint32_t length, PfUnit *unit)
{
    PfGridCell cell = unit->cell;
    int32_t move = PF_GRID_STRIDE;
    uint32_t taken = 0;
    for (; taken < MIN(length, PF_ROUTE_LENGTH - 1); taken++) {
        const uint64_t *nearer = floods[(length - taken - 1) % PF_ROUTE_LENGTH];
        const int32_t turn = abs(move) ^ (PF_GRID_STRIDE + 1);
        move = holds(nearer, cell + turn)   ? turn
               : holds(nearer, cell - turn) ? -turn
               : holds(nearer, cell + move) ? move
                                            : -move;
        unit->route[taken] = (int16_t)move;
        cell += move;
    }
    unit->route[taken] = taken == length ? ROUTE_ENDS : ROUTE_GOES_ON;
    unit->detour = 1;
}

/** Plans a route to the one of @vacant nearest to the unit's goal, unless that is cut off. */
static bool plan_route(const Rows vacant, int32_t height, PfUnit *unit)
{
    const PfGridCell end = nearest_cell(vacant, height, unit->is.goal, unit->cell);
    const int32_t row = pf_cell_y(unit->cell);
    const uint64_t own = bit_of(unit->cell);
    Rows floods[PF_ROUTE_LENGTH]; /* A ring: the cells within each number of steps of the end. */
    memset(floods[0], 0, sizeof(uint64_t) * (size_t)(height + 3));
    floods[0][pf_cell_y(end)] = bit_of(end);
    uint32_t length = 0;
    for (; !(floods[length % PF_ROUTE_LENGTH][row] & own); length++)
        if (!spread(floods[length % PF_ROUTE_LENGTH], vacant, height,
                    floods[(length + 1) % PF_ROUTE_LENGTH]))
            return false;
    trace_route(floods, length, unit);
    return true;
}

G_NO_INLINE static void search(const PfFight *fight, PfUnit *unit)
{
    const uint8_t *here = &fight->blocked[unit->cell];
    if (here[-1] && here[1] && here[-PF_GRID_STRIDE] && here[PF_GRID_STRIDE]) {
        trace_route(NULL, 0, unit);
        return;
    }
    const int32_t height = fight->tables.arena.height;
    Rows vacant;
    find_free_cells(fight, vacant);
    vacant[pf_cell_y(unit->cell)] |= bit_of(unit->cell);
    if (plan_route(vacant, height, unit))
        return;

    Rows reached;
    memset(reached, 0, sizeof(uint64_t) * (size_t)(height + 2));
    flood_all(vacant, reached, unit->cell);
    plan_route(reached, height, unit);
}

/** The next step of the unit's route, which it plans anew if that is blocked; or NULL at its end.
 */
G_NO_INLINE static const PfHeading *follow_route(const PfFight *fight, PfUnit *unit)
{
    const uint8_t *here = &fight->blocked[unit->cell];
    const int16_t *moves = &unit->route[unit->detour - 1];
    if (*moves == ROUTE_GOES_ON || (*moves != ROUTE_ENDS && here[*moves])) {
        search(fight, unit);
        moves = unit->route;
    }
    if (*moves == ROUTE_ENDS)
        return NULL;
    const bool cuts = abs(moves[0]) + abs(moves[1]) == PF_GRID_STRIDE + 1 && !here[moves[1]] &&
                      !here[moves[0] + moves[1]];
    unit->detour += cuts ? 2 : 1;
    return pf_heading(fight, 0, cuts ? moves[0] + moves[1] : moves[0]);
}

/**
 * A step towards the nearest gap in whatever blocks the straight one, or 0. The goal lies @far
 * steps
 * @forward and @wide steps @aside, which are no more. Only gaps that lead nearer count, so the
 * walker cannot circle.
 */
static int32_t side_step(const uint8_t *here, int32_t forward, int32_t far, int32_t aside,
                         int32_t wide)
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

const PfHeading *pf_step_around(const PfFight *fight, PfUnit *unit)
{
    if (unit->detour != 0)
        return follow_route(fight, unit);
    const int32_t dx = pf_cell_x(unit->is.goal) - pf_cell_x(unit->cell);
    const int32_t dy = pf_cell_y(unit->is.goal) - pf_cell_y(unit->cell);
    if (abs(dx) + abs(dy) <= 1)
        return NULL;
    const uint8_t *here = &fight->blocked[unit->cell];
    const int32_t step_x = dx < 0 ? -1 : 1, step_y = dy < 0 ? -PF_GRID_STRIDE : PF_GRID_STRIDE;
    const int32_t step = abs(dx) > abs(dy) ? side_step(here, step_x, abs(dx), step_y, abs(dy))
                                           : side_step(here, step_y, abs(dy), step_x, abs(dx));
    if (step != 0)
        return pf_heading(fight, 0, step);
    search(fight, unit);
    return follow_route(fight, unit);
}

PfGridCell pf_free_cell_near(const PfFight *fight, PfGridCell cell)
{
    const PfArenaMap *arena = &fight->tables.arena;
    const int32_t x0 = pf_cell_x(cell), y0 = pf_cell_y(cell);
    for (int32_t span = 1; span <= 2 * PF_COMBAT_MAX_SIDE; span *= 2) {
        PfGridCell nearest = 0;
        int32_t least = span * span + 1;
        for (int32_t x = MAX(x0 - span, 1); x <= MIN(x0 + span, arena->width); x++)
            for (int32_t y = MAX(y0 - span, 1); y <= MIN(y0 + span, arena->height); y++) {
                const PfGridCell other = y * PF_GRID_STRIDE + x;
                if (!fight->blocked[other] && cell_distance_square(other, cell) < least) {
                    least = cell_distance_square(other, cell);
                    nearest = other;
                }
            }
        if (nearest != 0)
            return nearest;
    }
    return 0;
}

bool pf_has_room_around(const PfFight *fight, PfGridCell cell)
{
    for (int32_t dy = -1; dy <= 1; dy++)
        for (int32_t dx = -1; dx <= 1; dx++)
            if (!fight->blocked[cell + dy * PF_GRID_STRIDE + dx])
                return true;
    return false;
}
