/* Thin walls. They become tiles before play, so that sight and paths need to know only tiles. */
#include "models/level/sim/level.h"

#include <math.h>

enum { PARTS = PF_LEVEL_SUBDIVISION };

/** What the edge east or south of (x, y) blocks, and neither tile beside it does. */
static uint8_t edge_of(const PfLevel *level, uint32_t x, uint32_t y, bool is_south)
{
    const int edges = level->edges[(size_t)y * level->width + x];
    const int beside =
        pf_level_tile(level, x, y) | pf_level_tile(level, x + !is_south, y + is_south);
    return (uint8_t)(edges >> (is_south ? PF_EDGE_SOUTH_SHIFT : 0) & PF_TILE_WALL & ~beside);
}

size_t pf_level_count_edges(const PfLevel *level)
{
    size_t count = 0;
    for (uint32_t y = 0; level->edges != NULL && y < level->height; y++)
        for (uint32_t x = 0; x < level->width; x++)
            count += (size_t)(edge_of(level, x, y, false) != 0) + (edge_of(level, x, y, true) != 0);
    return count;
}

/** An edge takes a third of the tile on either side, so all centres stay as they are joined. */
static uint8_t *split_tiles(const PfLevel *level)
{
    const size_t width = (size_t)level->width * PARTS, height = (size_t)level->height * PARTS;
    uint8_t *tiles = g_malloc(width * height);
    for (uint32_t row = 0; row < height; row++) {
        for (uint32_t column = 0; column < width; column++) {
            const uint32_t x = column / PARTS, y = row / PARTS;
            uint8_t flags = pf_level_tile(level, x, y);
            if (column % PARTS != 1 && column > 0)
                flags |= edge_of(level, (column - 1) / PARTS, y, false);
            if (row % PARTS != 1 && row > 0)
                flags |= edge_of(level, x, (row - 1) / PARTS, true);
            tiles[row * width + column] = flags;
        }
    }
    return tiles;
}

/** What would end up inside a thin wall moves to the centre of its tile. */
static PfLevelPoint carry(const PfLevel *level, const uint8_t *tiles, PfLevelPoint at)
{
    const size_t index = (size_t)(at.y * PARTS) * level->width * PARTS + (size_t)(at.x * PARTS);
    if (tiles[index] != pf_level_tile(level, (int64_t)at.x, (int64_t)at.y))
        at = (PfLevelPoint){floor(at.x) + 0.5, floor(at.y) + 0.5};
    return (PfLevelPoint){at.x * PARTS, at.y * PARTS};
}

static void carry_entity(PfLevel *level, const uint8_t *tiles, PfLevelEntity *entity)
{
    const PfLevelBox box = entity->area;
    entity->at = carry(level, tiles, entity->at);
    entity->area =
        (PfLevelBox){box.left * PARTS, box.top * PARTS, box.right * PARTS, box.bottom * PARTS};
    PfLevelPoint *patrol = g_new(PfLevelPoint, entity->n_patrol);
    for (size_t i = 0; i < entity->n_patrol; i++)
        patrol[i] = carry(level, tiles, entity->patrol[i]);
    g_ptr_array_add(level->pool, patrol);
    entity->patrol = patrol;
}

void pf_level_subdivide(PfLevel *level)
{
    if (pf_level_count_edges(level) == 0)
        return;
    uint8_t *tiles = split_tiles(level);
    for (size_t i = 0; i < level->n_entities; i++)
        carry_entity(level, tiles, &level->entities[i]);
    for (size_t i = 0; i < level->n_links; i++) {
        level->links[i].from = carry(level, tiles, level->links[i].from);
        level->links[i].to = carry(level, tiles, level->links[i].to);
    }
    for (uint32_t i = 0; i < level->n_floors + level->n_joined_maps; i++) {
        const PfLevelFloor was = level->floors[i];
        level->floors[i] = (PfLevelFloor){
            was.name,           was.left * PARTS,     was.top * PARTS,     was.width * PARTS,
            was.height * PARTS, was.offset_x * PARTS, was.offset_y * PARTS};
    }
    level->block_side *= PARTS;
    level->start = carry(level, tiles, level->start);
    g_clear_pointer(&level->edges, g_free);
    g_free(level->tiles);
    level->tiles = tiles;
    level->width *= PARTS;
    level->height *= PARTS;
    level->tile_size /= PARTS;
    level->subdivision = PARTS;
}
