/* Floods a window of 16 x 16 cells, four rows to a word. */
#include "models/combat/sim/engine/fences.h"

enum { SIDE = 16, N_WORDS = 4, MOST_RADIUS = 5 };

typedef uint64_t Cells[N_WORDS];

typedef struct {
    Cells vacant, walker, ends;
} Window;

static inline void add_row(Cells cells, int32_t row, uint64_t bits)
{
    cells[(uint32_t)row / 4] |= bits << (uint32_t)row % 4 * SIDE;
}

static void look_around(const PfCombatFight *fight, const PfCombatUnit *unit, PfCombatTile centre,
                        Window *window)
{
    const int32_t left = MAX(pf_cell_x(centre) - 7, 0);
    const int32_t top = CLAMP(pf_cell_y(centre) - 7, 0, PF_COMBAT_MAX_SIDE + 2 - SIDE);
    const uint8_t *blocked = &fight->blocked[top * PF_GRID_STRIDE + left];
    Cells vacant = {0};
#pragma GCC unroll 16
    for (int32_t row = 0; row < SIDE; row++)
        add_row(vacant, row, pf_free_among_sixteen(blocked + row * PF_GRID_STRIDE));
    *window = (Window){{vacant[0], vacant[1], vacant[2], vacant[3]}, {0}, {0}};
    const int32_t own_x = pf_cell_x(unit->cell) - left, own_y = pf_cell_y(unit->cell) - top;
    if ((uint32_t)own_x < SIDE && (uint32_t)own_y < SIDE)
        add_row(window->walker, own_y, 1U << own_x);

    const int32_t square = pf_end_square(unit), radius = pf_half_width(square, 0);
    const int32_t x = pf_cell_x(unit->is.goal) - left, y = pf_cell_y(unit->is.goal) - top;
    for (int32_t row = MAX(y - radius, 0); row <= MIN(y + radius, SIDE - 1); row++) {
        const int32_t half = pf_half_width(square, row - y);
        const int32_t first = MAX(x - half, 0), last = MIN(x + half, SIDE - 1);
        if (first <= last)
            add_row(window->ends, row, (2U << last) - (1U << first));
    }
}

/** Whether a flood from @start stops before it meets @sought or the window's rim. */
static bool stops_short(const Window *window, const Cells start, const Cells sought)
{
    static const Cells rim = {0x800180018001ffff, 0x8001800180018001, 0x8001800180018001,
                              0xffff800180018001};
    uint64_t open[N_WORDS], cells[N_WORDS + 2] = {0}; /* With an empty word before and after. */
#pragma GCC unroll 4
    for (int i = 0; i < N_WORDS; i++) {
        open[i] = window->vacant[i] | window->walker[i];
        cells[i + 1] = start[i] & open[i];
    }
    for (uint64_t fresh = 1; fresh != 0;) {
        uint64_t met = fresh = 0;
#pragma GCC unroll 4
        for (int i = 0; i < N_WORDS; i++) {
            const uint64_t own = cells[i + 1];
            cells[i + 1] = open[i] & (own | own << 1 | own >> 1 | own << SIDE | own >> SIDE |
                                      cells[i] >> 3 * SIDE | cells[i + 2] << 3 * SIDE);
            fresh |= cells[i + 1] ^ own;
            met |= cells[i + 1] & (rim[i] | sought[i]);
        }
        if (met != 0)
            return false;
    }
    return true;
}

bool pf_is_fenced_off(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    Window window;
    if (pf_end_square(unit) <= MOST_RADIUS * MOST_RADIUS) { /* So that the window holds them all. */
        look_around(fight, unit, unit->is.goal, &window);
        if (stops_short(&window, window.ends, window.walker))
            return true;
    }
    look_around(fight, unit, unit->cell, &window);
    return stops_short(&window, window.walker, window.ends);
}
