/*
 * Searches flood a board of bits. A diagonal needs both cells beside it, so floods in four
 * directions reach all that a walker can.
 *
 * A row takes 2, 4 or 8 bytes, its pitch. So no row straddles two words, and those that share one
 * have a spare bit between them. An empty chunk lies before the first row and after the last.
 */
#include "models/combat/sim/engine/search.h"

#include "models/combat/sim/engine/fences.h"

#include <string.h>

typedef uint64_t Chunk __attribute__((vector_size(16), may_alias));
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

static void find_free_cells(const PfCombatFight *fight, Board vacant)
{
    const PfCombatArena *arena = &fight->tables->arena;
    const ptrdiff_t pitch = fight->board.pitch, size = pitch * arena->height;
    clear(vacant, fight->board.n_chunks);
    for (ptrdiff_t byte = 0; 8 * byte < arena->width; byte += 2) {
        const uint8_t *blocked = &fight->blocked[PF_GRID_STRIDE + 1 + 8 * byte];
        for (ptrdiff_t at = byte; at < size; at += pitch, blocked += PF_GRID_STRIDE)
            memcpy((uint8_t *)&vacant[1] + at, &(uint16_t){pf_free_among_sixteen(blocked)}, 2);
    }
}

/** Marks those of the @vacant cells at which the walk may end. Returns whether there are any. */
static bool find_ends(const PfCombatFight *fight, const PfCombatUnit *unit, const Board vacant,
                      Board ends)
{
    const PfCombatArena *arena = &fight->tables->arena;
    const int32_t square = pf_end_square(unit), radius = pf_half_width(square, 0);
    const int32_t x = pf_cell_x(unit->is.goal), y = pf_cell_y(unit->is.goal);
    uint64_t any = 0;
    clear(ends, fight->board.n_chunks);
    for (int32_t row = MAX(y - radius, 1); row <= MIN(y + radius, arena->height); row++) {
        const int32_t half = pf_half_width(square, row - y);
        const int32_t first = MAX(x - half, 1), last = MIN(x + half, arena->width);
        if (first > last)
            continue;
        const uint32_t bit = fight->board.bits[row * PF_GRID_STRIDE + first];
        const uint64_t cells = UINT64_MAX >> (63 - (last - first)) << bit % 64 &
                               word_at(vacant, bit / 64 * sizeof any);
        ((uint64_t *)ends)[bit / 64] |= cells;
        any |= cells;
    }
    return any != 0;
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

/** Fills the ring @floods from its first until it holds @to. Returns the steps, or -1 if cut off.
 */
G_ALWAYS_INLINE static inline int32_t flood(Board *floods, const Board vacant, uint32_t to,
                                            int32_t pitch, int32_t n_chunks)
{
    Chunk *cells = floods[0];
    int32_t length = 0;
    while (!holds(cells, to)) {
        Chunk *wider = floods[(uint32_t)++length % PF_ROUTE_LENGTH];
        if (!spread(cells, vacant, wider, pitch, n_chunks))
            return -1;
        cells = wider;
    }
    return length;
}

bool pf_search(const PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatBoardLayout *layout = &fight->board;
    const uint8_t *here = &fight->blocked[unit->cell];
    Board vacant, floods[PF_ROUTE_LENGTH]; /* The cells within each number of steps of an end. */
    if ((here[-1] && here[1] && here[-PF_GRID_STRIDE] && here[PF_GRID_STRIDE]) ||
        (layout->n_chunks > 2 && pf_is_fenced_off(fight, unit)))
        return false;
    const uint32_t own = layout->bits[unit->cell];
    find_free_cells(fight, vacant);
    if (!find_ends(fight, unit, vacant, floods[0]))
        return false;
    set_bit(vacant, own);
    /* Small arenas are the most common, and get a copy with no inner loop. */
    const int32_t length = layout->n_chunks == 2
                               ? flood(floods, vacant, own, layout->pitch, 2)
                               : flood(floods, vacant, own, layout->pitch, layout->n_chunks);
    if (length >= 0)
        trace_route(layout, floods, (uint32_t)length, unit);
    return length >= 0;
}
