#include "models/level/sim/space/sight.h"

#include "models/level/sim/space/view_mask.h"

#include <string.h>

enum { MASK_BITS = PF_VIEW_MASK_BITS, MIN_BLOCK_SHIFT = 3 };

/** A square of tiles, with the points that show from any of them. */
typedef struct {
    uint32_t count;
    uint32_t *indexes;
    PfPointGroup *groups;
    uint32_t *masks; /* For each tile, a bit per point; NULL if not tabulated. */
} Block;

struct PfSightTable {
    const PfObstacles *opaque;
    PfVector *points;
    size_t n_points;
    int shift; /* The side of a block is 1 << shift tiles. */
    int columns, rows;
    Block *blocks;
    uint32_t *everything; /* Masks with every bit set, for blocks that have none. */
};

struct PfSightQuery {
    const PfSightTable *table;
    PfViewMasker *mask_view;
    PfView view;
    PfTile tile;
    const Block *block;
    const uint32_t *showing; /* The block's masks for the tile, or the table's `everything`. */
    const Block *told_block; /* At the last list of changes, or NULL. */
    uint32_t *told_masks;
    uint32_t masks[]; /* A bit for each of the block's points. */
};

static size_t count_words(size_t points)
{
    return (points + MASK_BITS - 1) / MASK_BITS;
}

static PfTile tile_in_block(const PfSightTable *table, int block, size_t offset)
{
    const int side = 1 << table->shift;
    return (PfTile){block % table->columns * side + (int)offset % side,
                    block / table->columns * side + (int)offset / side};
}

static bool can_stand(const PfObstacles *standing, PfTile tile)
{
    return tile.x < standing->width && tile.y < standing->height && !pf_is_blocked(standing, tile);
}

/** Lists in each block the points within @reach of it, or only counts them if it has no list. */
static void gather(PfSightTable *table, size_t n_points, float reach)
{
    const PfVector diagonal = {1, 1};
    for (uint32_t i = 0; i < n_points; i++) {
        const PfTile low = pf_tile_at(table->opaque, pf_along(table->points[i], diagonal, -reach));
        const PfTile high = pf_tile_at(table->opaque, pf_along(table->points[i], diagonal, reach));
        for (int y = low.y >> table->shift; y <= high.y >> table->shift; y++) {
            for (int x = low.x >> table->shift; x <= high.x >> table->shift; x++) {
                Block *block = &table->blocks[y * table->columns + x];
                if (block->indexes != NULL)
                    block->indexes[block->count] = i;
                block->count++;
            }
        }
    }
}

/** Fills a block's masks, and drops the points that show from none of its tiles. */
static void tabulate(PfSightTable *table, int index, const PfObstacles *standing, float reach)
{
    Block *block = &table->blocks[index];
    const size_t tiles = (size_t)1 << 2 * table->shift, words = count_words(block->count);
    g_autofree uint32_t *masks = g_new0(uint32_t, tiles * words);
    uint32_t kept = 0;
    for (size_t i = 0; i < block->count; i++) {
        const PfVector point = table->points[block->indexes[i]];
        bool shows = false;
        for (size_t offset = 0; offset < tiles; offset++) {
            const PfTile tile = tile_in_block(table, index, offset);
            if (can_stand(standing, tile) &&
                pf_is_within(pf_tile_centre(standing, tile), point, reach) &&
                pf_shows_from(table->opaque, tile, point)) {
                masks[offset * words + kept / MASK_BITS] |= 1U << kept % MASK_BITS;
                shows = true;
            }
        }
        if (shows)
            block->indexes[kept++] = block->indexes[i];
    }
    block->count = kept;
    const size_t kept_words = count_words(kept);
    block->masks = g_new(uint32_t, tiles * kept_words);
    for (size_t i = 0; i < tiles * kept_words; i++)
        block->masks[i] = masks[i / kept_words * words + i % kept_words];
}

static void pack(const PfSightTable *table, Block *block)
{
    const size_t n_groups = (block->count + PF_GROUP_POINTS - 1) / PF_GROUP_POINTS;
    block->groups = aligned_alloc(_Alignof(PfPointGroup), n_groups * sizeof(PfPointGroup));
    for (size_t i = 0; i < n_groups * PF_GROUP_POINTS; i++) {
        const PfVector nowhere = {1e15F, 1e15F};
        const PfVector point = i < block->count ? table->points[block->indexes[i]] : nowhere;
        block->groups[i / PF_GROUP_POINTS].x[i % PF_GROUP_POINTS] = point.x;
        block->groups[i / PF_GROUP_POINTS].y[i % PF_GROUP_POINTS] = point.y;
    }
}

static uint64_t count_rays(const PfSightTable *table, const PfObstacles *standing)
{
    uint64_t rays = 0;
    for (int y = 0; y < standing->height; y++)
        for (int x = 0; x < standing->width; x++)
            if (!pf_is_blocked(standing, (PfTile){x, y}))
                rays +=
                    table->blocks[(y >> table->shift) * table->columns + (x >> table->shift)].count;
    return rays;
}

PfSightTable *pf_sight_table_new(const PfObstacles *opaque, const PfObstacles *standing,
                                 const PfVector *points, size_t n_points, float range,
                                 uint64_t max_rays)
{
    PfSightTable *table = g_new0(PfSightTable, 1);
    table->opaque = opaque;
    table->n_points = n_points;
    table->points = g_memdup2(points, n_points * sizeof *points);
    table->everything = g_new(uint32_t, count_words(n_points));
    for (size_t i = 0; i < count_words(n_points); i++)
        table->everything[i] = UINT32_MAX;
    /* An eye may be anywhere in its tile. */
    const float reach = range + opaque->tile_size;
    const float span = (float)MAX(opaque->width, opaque->height);
    table->shift = MIN_BLOCK_SHIFT;
    while ((float)(8 << table->shift) < pf_lesser(reach * opaque->tiles_per_metre, span))
        table->shift++;
    table->columns = ((opaque->width - 1) >> table->shift) + 1;
    table->rows = ((opaque->height - 1) >> table->shift) + 1;
    const int n_blocks = table->columns * table->rows;
    table->blocks = g_new0(Block, (size_t)n_blocks);

    gather(table, n_points, reach);
    const bool is_affordable = count_rays(table, standing) <= max_rays;
    for (int i = 0; i < n_blocks; i++)
        table->blocks[i] = (Block){.indexes = g_new(uint32_t, table->blocks[i].count)};
    gather(table, n_points, reach);
    for (int i = 0; i < n_blocks; i++) {
        if (is_affordable && table->blocks[i].count > 0)
            tabulate(table, i, standing, reach);
        pack(table, &table->blocks[i]);
    }
    return table;
}

void pf_sight_table_free(PfSightTable *table)
{
    if (table == NULL)
        return;
    for (int i = 0; i < table->columns * table->rows; i++) {
        g_free(table->blocks[i].indexes);
        free(table->blocks[i].groups);
        g_free(table->blocks[i].masks);
    }
    g_free(table->blocks);
    g_free(table->everything);
    g_free(table->points);
    g_free(table);
}

PfSightQuery *pf_sight_query_new(const PfSightTable *table)
{
    PfSightQuery *query =
        g_malloc0(sizeof *query + 2 * count_words(table->n_points) * sizeof(uint32_t));
    query->table = table;
    query->told_masks = query->masks + count_words(table->n_points);
    query->mask_view = pf_view_masker();
    query->view.range = NAN;
    query->tile.x = -1;
    return query;
}

void pf_sight_query_free(PfSightQuery *query)
{
    g_free(query);
}

/** Returns whether the points in view may have changed, even if their masks stay the same. */
static bool move_to(PfSightQuery *query, PfTile tile)
{
    const PfSightTable *table = query->table;
    const int shift = table->shift, within = (1 << shift) - 1;
    const Block *block = &table->blocks[(tile.y >> shift) * table->columns + (tile.x >> shift)];
    const size_t offset = (size_t)((tile.y & within) << shift | (tile.x & within));
    const bool is_other_block = block != query->block;
    query->tile = tile;
    query->block = block;
    query->showing = block->masks != NULL ? &block->masks[offset * count_words(block->count)]
                                          : table->everything;
    return is_other_block || (block->masks == NULL && block->count > 0);
}

static bool is_same_view(const PfView *a, const PfView *b)
{
    return a->eye.x == b->eye.x && a->eye.y == b->eye.y && a->facing.x == b->facing.x &&
           a->facing.y == b->facing.y && a->range == b->range && a->cosine == b->cosine;
}

bool pf_sight_query_look(PfSightQuery *query, const PfView *view)
{
    if (is_same_view(view, &query->view))
        return false;
    query->view = *view;
    const PfTile tile = pf_tile_at(query->table->opaque, view->eye);
    const bool has_moved =
        (tile.x != query->tile.x || tile.y != query->tile.y) && move_to(query, tile);
    const Block *block = query->block;
    return query->mask_view(view, block->groups, block->count, query->showing, query->masks) ||
           has_moved;
}

static inline size_t append(uint32_t *list, size_t count, const Block *block, size_t word,
                            uint32_t mask)
{
    for (; mask != 0; mask &= mask - 1)
        list[count++] = block->indexes[word * MASK_BITS + (size_t)__builtin_ctz(mask)];
    return count;
}

size_t pf_sight_query_list(const PfSightQuery *query, uint32_t *seen)
{
    const Block *block = query->block;
    size_t count = 0;
    for (size_t word = 0; word < count_words(block->count); word++)
        count = append(seen, count, block, word, query->masks[word]);
    if (block->masks != NULL)
        return count;

    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (pf_shows_from(query->table->opaque, query->tile, query->table->points[seen[i]]))
            seen[kept++] = seen[i];
    return kept;
}

void pf_sight_query_changes(PfSightQuery *query, PfPointList *come, PfPointList *gone)
{
    const Block *block = query->block, *before = query->told_block;
    uint32_t *masks = query->masks, *told = query->told_masks;
    size_t n_come = 0, n_gone = 0;
    if (block == before && block->masks != NULL) {
        for (size_t word = 0; word < count_words(block->count); word++) {
            n_come = append(come->indexes, n_come, block, word, masks[word] & ~told[word]);
            n_gone = append(gone->indexes, n_gone, block, word, told[word] & ~masks[word]);
            told[word] = masks[word];
        }
    } else {
        n_come = pf_sight_query_list(query, come->indexes);
        for (size_t word = 0; before != NULL && word < count_words(before->count); word++)
            n_gone = append(gone->indexes, n_gone, before, word, told[word]);
        memcpy(told, masks, count_words(block->count) * sizeof *told);
        query->told_block = block;
    }
    come->count = n_come;
    gone->count = n_gone;
}

void pf_sight_query_forget(PfSightQuery *query)
{
    query->told_block = NULL;
}
