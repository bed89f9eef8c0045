/*
 * Searches flood a board of bits. A diagonal needs both cells beside it, so floods in four
 * directions reach all that a walker can.
 *
 * A row takes 2, 4 or 8 bytes, its pitch. So no row straddles two words, and those that share one
 * have a spare bit between them. An empty chunk lies before the first row and after the last.
 */
#include "models/combat/sim/engine/search.h"

#include <string.h>

typedef uint64_t Chunk __attribute__((vector_size(16)));
typedef Chunk Board[PF_COMBAT_MAX_SIDE / 2 + 2];

static void set_bit(Board board, uint32_t bit)
{
    ((uint64_t *)board)[bit / 64] |= (uint64_t)1 << bit % 64;
}

static uint64_t word_at(const Board board, size_t byte)
{
    uint64_t word;
    memcpy(&word, (const uint8_t *)board + byte, sizeof word);
    return word;
}

static bool holds(const Board board, uint32_t bit)
{
    return word_at(board, bit / 64 * sizeof(uint64_t)) >> bit % 64 & 1;
}

void pf_search_init(PfCombatFight *fight)
{
    const PfCombatArena *arena = &fight->tables->arena;
    PfCombatBoardLayout *layout = &fight->board;
    layout->pitch = arena->width < 16 ? 2 : arena->width < 32 ? 4 : 8;
    layout->n_chunks = (layout->pitch * arena->height + 15) / 16;
    for (int32_t y = 1; y <= arena->height; y++)
        for (int32_t x = 1; x <= arena->width; x++)
            layout->bits[y * PF_GRID_STRIDE + x] =
                (uint16_t)(128 + 8 * layout->pitch * (y - 1) + x - 1);
}

static inline void clear(Board board, int32_t n_chunks)
{
    memset(board, 0, sizeof(Chunk) * (size_t)(n_chunks + 2));
}

/** One product gathers the flags of eight cells into a byte. */
static uint8_t free_among_eight(const uint8_t *blocked)
{
    uint64_t flags;
    memcpy(&flags, blocked, sizeof flags);
    return (uint8_t) ~(flags * 0x0102040810204080 >> 56);
}

static void find_free_cells(const PfCombatFight *fight, Board vacant)
{
    const PfCombatArena *arena = &fight->tables->arena;
    const ptrdiff_t pitch = fight->board.pitch, size = pitch * arena->height;
    clear(vacant, fight->board.n_chunks);
    for (ptrdiff_t byte = 0; 8 * byte < arena->width; byte++) {
        const uint8_t *blocked = &fight->blocked[PF_GRID_STRIDE + 1 + 8 * byte];
        for (ptrdiff_t at = byte; at < size; at += pitch, blocked += PF_GRID_STRIDE)
            ((uint8_t *)&vacant[1])[at] = free_among_eight(blocked);
    }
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
static PfCombatTile nearest_cell(const PfCombatFight *fight, const Board cells, PfCombatTile goal,
                                 PfCombatTile walker)
{
    const int32_t pitch = fight->board.pitch;
    const uint64_t one_row = UINT64_MAX >> (64 - 8 * pitch);
    PfCombatTile nearest = walker;
    int32_t least = pf_cell_distance_square(goal, walker);
    for (int32_t dy = 0; dy * dy <= least; dy = dy > 0 ? -dy : 1 - dy) {
        const int32_t y = pf_cell_y(goal) + dy;
        if (y < 1 || y > fight->tables->arena.height)
            continue;
        const uint64_t row = word_at(cells, sizeof(Chunk) + (size_t)((y - 1) * pitch)) & one_row;
        if (row == 0)
            continue;
        const int32_t x = nearest_in_row(row, pf_cell_x(goal), pf_cell_x(walker));
        const int32_t distance = (x - pf_cell_x(goal)) * (x - pf_cell_x(goal)) + dy * dy;
        const PfCombatTile cell = y * PF_GRID_STRIDE + x;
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
G_ALWAYS_INLINE static inline bool spread(const Board cells, const Board vacant, Board wider,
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

/** Walks down the floods. It turns whenever it can, since each turn can be cut as a diagonal. */
static void trace_route(const PfCombatBoardLayout *layout, Board *floods, uint32_t length,
                        PfCombatUnit *unit)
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
G_ALWAYS_INLINE static inline int32_t flood(Board *floods, const Board vacant, uint32_t from,
                                            uint32_t to, int32_t pitch, int32_t n_chunks)
{
    Chunk *cells = floods[0];
    clear(cells, n_chunks);
    set_bit(cells, from);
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
static bool plan_route(const PfCombatFight *fight, const Board vacant, PfCombatUnit *unit)
{
    const PfCombatBoardLayout *layout = &fight->board;
    const uint32_t end = layout->bits[nearest_cell(fight, vacant, unit->is.goal, unit->cell)];
    const uint32_t own = layout->bits[unit->cell];
    Board floods[PF_ROUTE_LENGTH]; /* The cells within each number of steps of the end. */
    /* Small arenas are the most common, and get a copy with no inner loop. */
    const int32_t length = layout->n_chunks == 2
                               ? flood(floods, vacant, end, own, layout->pitch, 2)
                               : flood(floods, vacant, end, own, layout->pitch, layout->n_chunks);
    if (length >= 0)
        trace_route(layout, floods, (uint32_t)length, unit);
    return length >= 0;
}

/** Spreads @seeds, which lie within @vacant, along the runs that hold them. */
static uint64_t fill_runs(uint64_t seeds, uint64_t vacant)
{
    uint64_t filled = seeds | (((vacant + seeds) ^ vacant) & vacant);
    for (uint64_t open = vacant, by = 1; filled >> 1 & vacant & ~filled; by *= 2) {
        filled |= filled >> by & open;
        open &= open >> by;
    }
    return filled;
}

/** Moves every cell that can be walked to from @start out of @vacant and into @reached. */
static void move_reachable(const PfCombatBoardLayout *layout, Board vacant, Board reached,
                           uint32_t start)
{
    enum { FIRST = sizeof(Chunk) / sizeof(uint64_t) };
    uint64_t *left = (uint64_t *)vacant, *found = (uint64_t *)reached;
    const size_t pitch = (size_t)layout->pitch;
    clear(reached, layout->n_chunks);
    size_t word = start / 64, last = word;
    for (uint64_t seeds = (uint64_t)1 << start % 64;;) {
        if (seeds != 0) {
            found[word] |= fill_runs(seeds, left[word]);
            left[word] &= ~found[word];
            last = MAX(last, word + 1);
            word = MAX(word - 1, FIRST);
        } else if (word++ == last) {
            return;
        }
        seeds = left[word];
        if (seeds != 0)
            seeds &= word_at(reached, 8 * word - pitch) | word_at(reached, 8 * word + pitch);
    }
}

void pf_search(const PfCombatFight *fight, PfCombatUnit *unit)
{
    const uint8_t *here = &fight->blocked[unit->cell];
    unit->detour = 1;
    if (here[-1] && here[1] && here[-PF_GRID_STRIDE] && here[PF_GRID_STRIDE]) {
        unit->route[0] = PF_ROUTE_ENDS;
        return;
    }
    const uint32_t own = fight->board.bits[unit->cell];
    Board vacant, reached;
    find_free_cells(fight, vacant);
    set_bit(vacant, own);
    /* Either way finds the same route. The first is quicker, but in a crowd it mostly fails. */
    const bool is_crowded = unit->is.retry_at > 0;
    if (!is_crowded && plan_route(fight, vacant, unit))
        return;
    move_reachable(&fight->board, vacant, reached, own);
    plan_route(fight, reached, unit);
}
