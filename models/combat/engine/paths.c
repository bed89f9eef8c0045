/* Searches flood a bit mask for each row. A diagonal needs both cells beside it, so floods in four
 * directions reach all that a walker can. */
#include "models/combat/engine/paths.h"

#include <string.h>

typedef uint64_t Rows[PF_COMBAT_MAX_SIDE + 2];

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
    const PfSide *const sides[] = {&fight->heroes, &fight->monsters};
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

typedef struct {
    PfGridCell goal, walker, cell;
    int32_t distance;
} Nearest;

static void consider(Nearest *nearest, PfGridCell cell)
{
    const int32_t distance = cell_distance_square(cell, nearest->goal);
    if (distance > nearest->distance ||
        (distance == nearest->distance && cell_distance_square(cell, nearest->walker) >=
                                              cell_distance_square(nearest->cell, nearest->walker)))
        return;
    nearest->cell = cell;
    nearest->distance = distance;
}

/** The one of @cells nearest to @goal, if it is nearer than @walker; else @walker. */
static PfGridCell nearest_cell(const Rows cells, int32_t height, PfGridCell goal, PfGridCell walker)
{
    Nearest nearest = {goal, walker, walker, cell_distance_square(goal, walker)};
    const uint64_t leftwards = bit_of(goal) | (bit_of(goal) - 1);
    for (int32_t y = 1; y <= height; y++) {
        if (pf_square(y - pf_cell_y(goal)) > nearest.distance)
            continue;
        if (cells[y] & leftwards)
            consider(&nearest, y * PF_GRID_STRIDE + 64 - __builtin_clzll(cells[y] & leftwards));
        if (cells[y] & ~leftwards)
            consider(&nearest, y * PF_GRID_STRIDE + 1 + __builtin_ctzll(cells[y] & ~leftwards));
    }
    return nearest.cell;
}

/** Floods outwards from @end until it meets a cell that @start can step to, which it returns. */
static PfGridCell first_step(const Rows vacant, int32_t height, PfGridCell start, PfGridCell end)
{
    const int32_t row = pf_cell_y(start);
    const uint64_t own = bit_of(start), beside = (own << 1 | own >> 1) & vacant[row];
    uint64_t steps[3] = {0, beside, 0};
    for (int32_t dy = -1; dy <= 1; dy += 2)
        if (vacant[row + dy] & own)
            steps[dy + 1] = (own | beside) & vacant[row + dy];

    Rows reached;
    memset(reached, 0, sizeof(uint64_t) * (size_t)(height + 2));
    int32_t low = pf_cell_y(end), high = low;
    reached[low] = bit_of(end) & vacant[low];
    for (uint64_t grown = 1; grown != 0;) {
        for (int32_t dy = -1; dy <= 1; dy++)
            if (reached[row + dy] & steps[dy + 1])
                return (row + dy) * PF_GRID_STRIDE + 1 +
                       __builtin_ctzll(reached[row + dy] & steps[dy + 1]);
        low = MAX(low - 1, 1);
        high = MIN(high + 1, height);
        grown = 0;
        uint64_t below = 0;
        for (int32_t y = low; y <= high; y++) {
            const uint64_t before = reached[y];
            reached[y] = (before | before << 1 | before >> 1 | below | reached[y + 1]) & vacant[y];
            grown |= reached[y] ^ before;
            below = before;
        }
    }
    return 0;
}

/** Sets the unit's detour to the one of @cells nearest to its goal, and returns the first step. */
static PfGridCell head_for_nearest(const Rows cells, int32_t height, PfUnit *unit)
{
    unit->detour = nearest_cell(cells, height, unit->is.goal, unit->cell);
    return unit->detour != unit->cell ? first_step(cells, height, unit->cell, unit->detour) : 0;
}

/** The next cell of a shortest walk to the reachable cell nearest the unit's goal, or 0. */
static PfGridCell search(const PfFight *fight, PfUnit *unit)
{
    const int32_t height = fight->tables.arena.height;
    Rows vacant;
    find_free_cells(fight, vacant);
    const PfGridCell step = unit->detour != 0 ? first_step(vacant, height, unit->cell, unit->detour)
                                              : head_for_nearest(vacant, height, unit);
    if (step != 0 || unit->detour == unit->cell)
        return step;

    Rows reached; /* That cell is taken or cut off. */
    memset(reached, 0, sizeof(uint64_t) * (size_t)(height + 2));
    flood_all(vacant, reached, unit->cell);
    return head_for_nearest(reached, height, unit);
}

/**
 * A step past whatever blocks the straight one, or 0. The goal lies @far steps @forward and @wide
 * steps @aside, which are no more. Within two steps the walker is nearer, so it cannot circle.
 */
static int32_t side_step(const uint8_t *here, int32_t forward, int32_t far, int32_t aside,
                         int32_t wide)
{
    if (!here[forward])
        return forward;
    if (!here[aside] && !here[forward + aside])
        return aside;
    if (far > wide + 1 && !here[-aside] && !here[forward - aside])
        return -aside;
    return wide > 0 && !here[aside] ? aside : 0;
}

const PfHeading *pf_step_around(const PfFight *fight, PfUnit *unit)
{
    const int32_t dx = pf_cell_x(unit->is.goal) - pf_cell_x(unit->cell);
    const int32_t dy = pf_cell_y(unit->is.goal) - pf_cell_y(unit->cell);
    if (unit->detour == unit->cell)
        return NULL;
    if (unit->detour == 0) {
        if (abs(dx) + abs(dy) <= 1)
            return NULL;
        unit->detour_distance = dx * dx + dy * dy;
        const uint8_t *here = &fight->blocked[unit->cell];
        const int32_t step_x = dx < 0 ? -1 : 1, step_y = dy < 0 ? -PF_GRID_STRIDE : PF_GRID_STRIDE;
        const int32_t step = abs(dx) > abs(dy) ? side_step(here, step_x, abs(dx), step_y, abs(dy))
                                               : side_step(here, step_y, abs(dy), step_x, abs(dx));
        if (step != 0)
            return pf_heading(fight, 0, step);
    }
    const PfGridCell cell = search(fight, unit);
    if (cell == 0)
        return NULL;
    if (cell_distance_square(cell, unit->is.goal) < unit->detour_distance)
        unit->detour = 0; /* It is past the obstacle. */
    return pf_heading(fight, unit->cell, cell);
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
