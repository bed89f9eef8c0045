#include "models/level/sim/space/wall_boxes.h"

#include "models/level/sim/space/box_cover.h"

enum { MAX_WORDS = 4, MAX_BOXES = 64 * MAX_WORDS, MAX_TABULATED_TILES = 2500 };

typedef struct {
    PfVector centre, half; /* Metres. */
} Box;

/** For a column or a row, a bit for each box. */
typedef struct {
    uint64_t begun[MAX_WORDS];   /* It starts here or before. */
    uint64_t unended[MAX_WORDS]; /* It ends here or after. */
} Extents;

/** What is sure of all lines from anywhere in one tile to anywhere in another: two bits. */
enum { UNSURE, ALL_CLEAR, ALL_BLOCKED, VERDICTS_A_BYTE = 4 };

struct PfWallBoxes {
    const PfObstacles *obstacles;
    bool needs_rays;
    float graze; /* A gap so small that rounding could decide its sign. */
    size_t n_words;
    Extents *columns, *rows;
    Box boxes[MAX_BOXES];
    uint8_t *verdicts; /* A row for each tile, with a verdict for each tile. */
    size_t pitch;      /* Bytes from row to row. On a large level it is 0, and all is unsure. */
};

/** By how much the endless line misses @box, times the length of @span; negative if it hits. */
static inline float gap_to(const Box *box, PfVector from, PfVector span)
{
    return fabsf(pf_cross(span, pf_between(from, box->centre))) -
           pf_dot(box->half, (PfVector){fabsf(span.y), fabsf(span.x)});
}

/** One word of the set of boxes that share columns and rows with a line. */
static inline uint64_t boxes_near(const PfWallBoxes *walls, PfTile a, PfTile b, size_t word)
{
    return walls->columns[MIN(a.x, b.x)].unended[word] & walls->columns[MAX(a.x, b.x)].begun[word] &
           walls->rows[MIN(a.y, b.y)].unended[word] & walls->rows[MAX(a.y, b.y)].begun[word];
}

/** Ending the inner loop at a hit would cost more in mispredicted branches than it saves. */
G_ALWAYS_INLINE static inline float least_gap(const PfWallBoxes *walls, const PfPlacedPoint *from,
                                              const PfPlacedPoint *to)
{
    const PfVector span = pf_between(from->at, to->at);
    float least = walls->needs_rays ? 0 : INFINITY;
    for (size_t word = 0; word < walls->n_words && least > 0; word++) {
        for (uint64_t near = boxes_near(walls, from->tile, to->tile, word); near != 0;
             near &= near - 1) {
            const Box *box = &walls->boxes[64 * word + (size_t)__builtin_ctzll(near)];
            least = pf_lesser(least, gap_to(box, from->at, span));
        }
    }
    return least;
}

static inline unsigned verdict_in(const uint8_t *row, size_t tile)
{
    return (unsigned)row[tile / VERDICTS_A_BYTE] >> tile % VERDICTS_A_BYTE * 2 & 3U;
}

bool pf_wall_boxes_clear(const PfWallBoxes *walls, PfVector from, PfVector to)
{
    const PfPlacedPoint a = pf_placed_point(walls->obstacles, from);
    const PfPlacedPoint b = pf_placed_point(walls->obstacles, to);
    const unsigned verdict = verdict_in(&walls->verdicts[a.index * walls->pitch], b.index);
    if (verdict != UNSURE)
        return verdict == ALL_CLEAR;
    const float gap = least_gap(walls, &a, &b);
    return fabsf(gap) > walls->graze ? gap > 0 : pf_line_is_clear(walls->obstacles, from, to);
}

typedef struct {
    uint8_t from, to;
} Pair;

static inline void drop_if(bool is_blocked, uint32_t *lines, int from, int to)
{
    lines[from] &= ~((uint32_t)is_blocked << to);
}

/** Drops the lines that the table knows to be blocked, and lists each unsure pair once. */
static size_t consult_table(const PfWallBoxes *walls, const PfPlacedPoint *points, int count,
                            uint32_t *lines, Pair *unsure)
{
    uint32_t done[PF_MAX_LINE_ENDS] = {0};
    size_t n_unsure = 0;
    for (int from = 0; from < count; from++) {
        const uint8_t *row = &walls->verdicts[points[from].index * walls->pitch];
        uint32_t blocked = 0;
        for (uint32_t left = lines[from] & ~done[from]; left != 0; left &= left - 1) {
            const int to = __builtin_ctz(left);
            const unsigned verdict = verdict_in(row, points[to].index);
            blocked |= verdict / ALL_BLOCKED << to;
            done[to] |= (uint32_t)(verdict == UNSURE) << from;
            unsure[n_unsure] = (Pair){(uint8_t)from, (uint8_t)to};
            n_unsure += verdict == UNSURE;
        }
        lines[from] &= ~blocked;
    }
    return n_unsure;
}

/** A ray that grazes a corner may pass one way only. */
static void cast(const PfWallBoxes *walls, const PfPlacedPoint *points, uint32_t *lines, int from,
                 int to)
{
    if (lines[from] >> to & 1)
        drop_if(!pf_line_is_clear(walls->obstacles, points[from].at, points[to].at), lines, from,
                to);
}

void pf_wall_boxes_keep_clear(const PfWallBoxes *walls, const PfPlacedPoint *points, int count,
                              uint32_t *lines)
{
    Pair unsure[PF_MAX_LINE_ENDS * PF_MAX_LINE_ENDS];
    const size_t n_unsure = consult_table(walls, points, count, lines, unsure);
    for (const Pair *pair = unsure; pair < unsure + n_unsure; pair++) {
        const float gap = least_gap(walls, &points[pair->from], &points[pair->to]);
        if (G_LIKELY(fabsf(gap) > walls->graze)) {
            drop_if(gap < 0, lines, pair->from, pair->to);
            drop_if(gap < 0, lines, pair->to, pair->from);
        } else {
            cast(walls, points, lines, pair->from, pair->to);
            cast(walls, points, lines, pair->to, pair->from);
        }
    }
}

/** No line between two tiles strays from that between their centres by over half a tile. */
static unsigned judge(const PfWallBoxes *walls, PfTile a, PfTile b)
{
    const PfVector from = pf_tile_centre(walls->obstacles, a);
    const PfVector span = pf_between(from, pf_tile_centre(walls->obstacles, b));
    const float leeway = (fabsf(span.x) + fabsf(span.y)) * walls->obstacles->tile_size / 2;
    unsigned verdict = ALL_CLEAR;
    for (size_t word = 0; word < walls->n_words; word++) {
        for (uint64_t near = boxes_near(walls, a, b, word); near != 0; near &= near - 1) {
            const Box *box = &walls->boxes[64 * word + (size_t)__builtin_ctzll(near)];
            const float gap = gap_to(box, from, span);
            if (gap < -leeway - walls->graze)
                return ALL_BLOCKED;
            verdict = gap > leeway + walls->graze ? verdict : UNSURE;
        }
    }
    return verdict;
}

static void put_verdict(PfWallBoxes *walls, PfTile from, PfTile to, unsigned verdict)
{
    const size_t row = pf_tile_index(walls->obstacles, from) * walls->pitch;
    const size_t tile = pf_tile_index(walls->obstacles, to);
    walls->verdicts[row + tile / VERDICTS_A_BYTE] |=
        (uint8_t)(verdict << tile % VERDICTS_A_BYTE * 2);
}

static void tabulate(PfWallBoxes *walls)
{
    const PfObstacles *obstacles = walls->obstacles;
    PfTile open[MAX_TABULATED_TILES];
    size_t n_open = 0;
    for (PfTile tile = {0, 0}; tile.y < obstacles->height; tile.y++) {
        for (tile.x = 0; tile.x < obstacles->width; tile.x++) {
            if (pf_is_blocked(obstacles, tile))
                continue;
            open[n_open++] = tile;
            for (size_t i = 0; i < n_open; i++) {
                const unsigned verdict = judge(walls, open[i], tile);
                put_verdict(walls, open[i], tile, verdict);
                put_verdict(walls, tile, open[i], verdict);
            }
        }
    }
}

static void note_extent(Extents *lines, int n_lines, guint box, int first, int last)
{
    for (int line = 0; line < n_lines; line++) {
        lines[line].begun[box / 64] |= (uint64_t)(first <= line) << box % 64;
        lines[line].unended[box / 64] |= (uint64_t)(last >= line) << box % 64;
    }
}

static void add_box(PfWallBoxes *walls, guint index, PfTileBox box)
{
    const PfObstacles *obstacles = walls->obstacles;
    const PfVector first = pf_tile_centre(obstacles, box.first);
    const PfVector span = pf_between(first, pf_tile_centre(obstacles, box.last));
    walls->boxes[index] =
        (Box){pf_along(first, span, 0.5F),
              {(span.x + obstacles->tile_size) / 2, (span.y + obstacles->tile_size) / 2}};
    note_extent(walls->columns, obstacles->width, index, box.first.x, box.last.x);
    note_extent(walls->rows, obstacles->height, index, box.first.y, box.last.y);
}

static void add_boxes(PfWallBoxes *walls, const GArray *cover)
{
    const PfObstacles *obstacles = walls->obstacles;
    const float side = (float)MAX(obstacles->width, obstacles->height) * obstacles->tile_size;
    walls->graze = 2e-6F * side * side;
    walls->n_words = (cover->len + 63) / 64;
    walls->columns = g_new0(Extents, (size_t)obstacles->width);
    walls->rows = g_new0(Extents, (size_t)obstacles->height);
    for (guint i = 0; i < cover->len; i++)
        add_box(walls, i, g_array_index(cover, PfTileBox, i));
}

PfWallBoxes *pf_wall_boxes_new(const PfObstacles *obstacles)
{
    PfWallBoxes *walls = g_new0(PfWallBoxes, 1);
    g_autoptr(GArray) cover =
        obstacles->heights == NULL ? pf_box_cover(obstacles, MAX_BOXES) : NULL;
    walls->obstacles = obstacles;
    walls->needs_rays = cover == NULL;
    if (cover != NULL)
        add_boxes(walls, cover);

    const size_t n_tiles = (size_t)obstacles->width * (size_t)obstacles->height;
    const size_t row_size = n_tiles / VERDICTS_A_BYTE + 1;
    const bool has_table = cover != NULL && n_tiles <= MAX_TABULATED_TILES;
    walls->pitch = has_table ? row_size : 0;
    walls->verdicts = g_malloc0_n(has_table ? n_tiles : 1, row_size);
    if (has_table)
        tabulate(walls);
    return walls;
}

void pf_wall_boxes_free(PfWallBoxes *walls)
{
    g_free(walls->columns);
    g_free(walls->rows);
    g_free(walls->verdicts);
    g_free(walls);
}
