/*
 * Searches flood a board of bits. A diagonal needs both cells beside it, so floods in four
 * directions reach all that a walker can.
 *
 * A row takes 2, 4 or 8 bytes, its pitch. So no row straddles two words, and those that share one
 * have a spare bit between them. An empty chunk lies before the first row and after the last.
 */
#include "models/combat/engine/search.h"

#include <string.h>

typedef PfBoardChunk Chunk;

static void flip_bit(PfBoard board, uint32_t bit)
{
    ((uint64_t *)board)[bit / 64] ^= (uint64_t)1 << bit % 64;
}

static uint64_t word_at(const PfBoard board, size_t byte)
{
    uint64_t word;
    memcpy(&word, (const uint8_t *)board + byte, sizeof word);
    return word;
}

static bool holds(const PfBoard board, uint32_t bit)
{
    return word_at(board, bit / 64 * sizeof(uint64_t)) >> bit % 64 & 1;
}

void pf_search_init(PfFight *fight)
{
    const PfArenaMap *arena = &fight->tables.arena;
    PfBoardLayout *layout = &fight->board;
    layout->pitch = arena->width < 16 ? 2 : arena->width < 32 ? 4 : 8;
    layout->n_chunks = (layout->pitch * arena->height + 15) / 16;
    for (int32_t y = 1; y <= arena->height; y++) {
        for (int32_t x = 1; x <= arena->width; x++) {
            const PfGridCell cell = y * PF_GRID_STRIDE + x;
            layout->bits[cell] = (uint16_t)(128 + 8 * layout->pitch * (y - 1) + x - 1);
            if (pf_is_floor(arena, cell))
                flip_bit(layout->floor, layout->bits[cell]);
        }
    }
}

static void block_cells(const PfBoardLayout *layout, const PfCamp *side, PfBoard vacant)
{
    for (PfUnit *const *unit = side->alive, *const *end = unit + side->n_alive; unit < end; unit++)
        flip_bit(vacant, layout->bits[(*unit)->cell]);
}

/** Of the cells in @row, which has some, the x that is nearest to @x; a tie goes towards @side. */
static inline int32_t nearest_in_row(uint64_t row, int32_t x, int32_t side)
{
    const uint64_t left = row << (64 - x), right = row >> (x - 1);
    const int32_t to_left = left != 0 ? __builtin_clzll(left) : 64;
    const int32_t to_right = right != 0 ? __builtin_ctzll(right) : 64;
    return to_left < to_right + (side < x) ? x - to_left : x + to_right;
}

/** The one of @cells nearest to @goal, and among equals to @walker, which is one of them. */
static PfGridCell nearest_cell(const PfFight *fight, const PfBoard cells, PfGridCell goal,
                               PfGridCell walker)
{
    const int32_t pitch = fight->board.pitch;
    const uint64_t one_row = UINT64_MAX >> (64 - 8 * pitch);
    PfGridCell nearest = walker;
    int32_t least = pf_cell_distance_square(goal, walker);
    for (int32_t dy = 0; dy * dy <= least; dy = dy > 0 ? -dy : 1 - dy) {
        const int32_t y = pf_cell_y(goal) + dy;
        if (y < 1 || y > fight->tables.arena.height)
            continue;
        const uint64_t row = word_at(cells, sizeof(Chunk) + (size_t)((y - 1) * pitch)) & one_row;
        if (row == 0)
            continue;
        const int32_t x = nearest_in_row(row, pf_cell_x(goal), pf_cell_x(walker));
        const int32_t distance = (x - pf_cell_x(goal)) * (x - pf_cell_x(goal)) + dy * dy;
        const PfGridCell cell = y * PF_GRID_STRIDE + x;
        if (distance < least ||
            (distance == least &&
             pf_cell_distance_square(cell, walker) < pf_cell_distance_square(nearest, walker))) {
            nearest = cell;
            least = distance;
        }
    }
    return nearest;
}

static Chunk chunk_at(const Chunk *chunk, ptrdiff_t bytes_on)
{
    Chunk moved;
    memcpy(&moved, (const uint8_t *)chunk + bytes_on, sizeof moved);
    return moved;
}

/** The cells within one more step. Returns whether there are any new ones. */
G_ALWAYS_INLINE static inline bool spread(const PfBoard cells, const PfBoard vacant, PfBoard wider,
                                          int32_t pitch, int32_t n_chunks)
{
    Chunk fresh = {0};
#pragma GCC unroll 2
    for (int32_t i = 1; i <= n_chunks; i++) {
        const Chunk own = cells[i];
        const Chunk near =
            own | own << 1 | own >> 1 | chunk_at(&cells[i], -pitch) | chunk_at(&cells[i], pitch);
        wider[i] = near & vacant[i];
        fresh |= wider[i] ^ own;
    }
    wider[0] = wider[n_chunks + 1] = (Chunk){0};
    return (fresh[0] | fresh[1]) != 0;
}

static inline void start_flood(PfBoard flood, uint32_t bit, int32_t n_chunks)
{
    memset(flood, 0, sizeof(Chunk) * (size_t)(n_chunks + 2));
    flip_bit(flood, bit);
}

/** Walks down the floods. It turns whenever it can, since each turn can be cut as a diagonal. */
static void trace_route(const PfBoardLayout *layout, PfBoard *floods, uint32_t length, PfUnit *unit)
{
    const uint16_t *here = &layout->bits[unit->cell];
    const uint32_t n_moves = MIN(length, PF_ROUTE_LENGTH - 1);
    ptrdiff_t move = PF_GRID_STRIDE, turn = 1;
    for (uint32_t taken = 0; taken < n_moves; taken++) {
        const Chunk *nearer = floods[(length - taken - 1) % PF_ROUTE_LENGTH];
        if (holds(nearer, here[turn])) {
            move = turn;
            turn ^= PF_GRID_STRIDE + 1;
        } else if (holds(nearer, here[-turn])) {
            move = -turn;
            turn ^= PF_GRID_STRIDE + 1;
        } else if (!holds(nearer, here[move])) {
            move = -move;
        }
        unit->route[taken] = (int16_t)move;
        here += move;
    }
    unit->route[n_moves] = n_moves == length ? PF_ROUTE_ENDS : PF_ROUTE_GOES_ON;
}

/** Fills the ring @floods from @from until it holds @to. Returns the steps, or -1 if cut off. */
G_ALWAYS_INLINE static inline int32_t flood(PfBoard *floods, const PfBoard vacant, uint32_t from,
                                            uint32_t to, int32_t pitch, int32_t n_chunks)
{
    Chunk *cells = floods[0];
    start_flood(cells, from, n_chunks);
    int32_t length = 0;
    while (!holds(cells, to)) {
        Chunk *wider = floods[(uint32_t)++length % PF_ROUTE_LENGTH];
        if (!spread(cells, vacant, wider, pitch, n_chunks))
            return -1;
        cells = wider;
    }
    return length;
}

/** Plans a route to the one of @vacant nearest to the unit's goal, unless that is cut off. */
static bool plan_route(const PfFight *fight, const PfBoard vacant, PfUnit *unit)
{
    const PfBoardLayout *layout = &fight->board;
    const uint32_t end = layout->bits[nearest_cell(fight, vacant, unit->is.goal, unit->cell)];
    const uint32_t own = layout->bits[unit->cell];
    PfBoard floods[PF_ROUTE_LENGTH]; /* The cells within each number of steps of the end. */
    /* Small arenas are the most common, and get a copy with no inner loop. */
    const int32_t length = layout->n_chunks == 2
                               ? flood(floods, vacant, end, own, layout->pitch, 2)
                               : flood(floods, vacant, end, own, layout->pitch, layout->n_chunks);
    if (length >= 0)
        trace_route(layout, floods, (uint32_t)length, unit);
    return length >= 0;
}

/** Leaves in @vacant only the cells that can be walked to from @start. */
static void keep_reachable(const PfBoardLayout *layout, PfBoard vacant, PfGridCell start)
{
    PfBoard reached; /* Spreading in place can only get further. */
    start_flood(reached, layout->bits[start], layout->n_chunks);
    while (spread(reached, vacant, reached, layout->pitch, layout->n_chunks))
        continue;
    memcpy(vacant, reached, sizeof(Chunk) * (size_t)(layout->n_chunks + 2));
}

void pf_search(const PfFight *fight, PfUnit *unit)
{
    const PfBoardLayout *layout = &fight->board;
    const uint8_t *here = &fight->blocked[unit->cell];
    unit->detour = 1;
    if (here[-1] && here[1] && here[-PF_GRID_STRIDE] && here[PF_GRID_STRIDE]) {
        unit->route[0] = PF_ROUTE_ENDS;
        return;
    }
    PfBoard vacant;
    memcpy(vacant, layout->floor, sizeof(Chunk) * (size_t)(layout->n_chunks + 2));
    block_cells(layout, &fight->heroes, vacant);
    block_cells(layout, &fight->monsters, vacant);
    flip_bit(vacant, layout->bits[unit->cell]);
    if (plan_route(fight, vacant, unit))
        return;
    keep_reachable(layout, vacant, unit->cell);
    plan_route(fight, vacant, unit);
}
