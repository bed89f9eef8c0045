/* The unpainted canvas around a map is no floor. */
#include "models/level/sim/meaning/meaning.h"

#include "models/level/sim/space/distances.h"
#include "models/level/sim/words.h"

/** A map with less painted floor than this may only be dotted with ornaments. */
static const double LEAST_PAINTED = 0.25;

static bool *find_painted(const PfMap *map, const PfLevel *level)
{
    bool *is_painted = g_new0(bool, (size_t)level->width * level->height);
    for (guint i = 0; i < map->layers->len; i++) {
        const PfLayer *layer = map->layers->pdata[i];
        const uint32_t left = (uint32_t)CLAMP(layer->corner.x, 0, level->width);
        const uint32_t top = (uint32_t)CLAMP(layer->corner.y, 0, level->height);
        const uint32_t right = MIN(left + layer->width + 1, level->width);
        for (uint32_t y = top;
             layer->tiles != NULL && y < MIN(top + layer->height + 1, level->height); y++)
            for (uint32_t x = left; x < right; x++)
                is_painted[(size_t)y * level->width + x] |= pf_layer_sample(layer, x, y) != 0;
    }
    return is_painted;
}

typedef struct {
    PfLevel *level;
    const bool *is_painted, *is_used;
    bool is_mostly_painted;
} Canvas;

static bool is_painted_floor(const Canvas *canvas, int64_t x, int64_t y)
{
    return !(pf_level_tile(canvas->level, x, y) & PF_TILE_BLOCKS_WALKING) &&
           canvas->is_painted[y * canvas->level->width + x];
}

/** It reaches the edge, nothing stands on it, and it is not plainly part of the way. */
static bool is_void(const Canvas *canvas, const GArray *tiles)
{
    const PfLevel *level = canvas->level;
    bool is_outside = false;
    for (guint i = 0; i < tiles->len; i++) {
        const size_t tile = g_array_index(tiles, size_t, i);
        const int64_t x = (int64_t)(tile % level->width), y = (int64_t)(tile / level->width);
        const PfLevelFloor *own =
            &level->floors[pf_level_floor_at(level, (PfLevelPoint){(double)x, (double)y})];
        is_outside |= x == own->left || y == own->top || x + 1 == own->left + own->width ||
                      y + 1 == own->top + own->height;
        const bool meets_floor =
            is_painted_floor(canvas, x - 1, y) || is_painted_floor(canvas, x + 1, y) ||
            is_painted_floor(canvas, x, y - 1) || is_painted_floor(canvas, x, y + 1);
        if (canvas->is_used[tile] || (meets_floor && !canvas->is_mostly_painted))
            return false;
    }
    return is_outside;
}

static bool *find_used(const PfLevel *level)
{
    bool *is_used = g_new0(bool, (size_t)level->width * level->height);
    for (size_t i = 0; i < level->n_entities + level->n_links + level->has_start; i++) {
        const size_t link = i - level->n_entities;
        const PfLevelPoint at = i < level->n_entities   ? level->entities[i].at
                                : link < level->n_links ? level->links[link].to
                                                        : level->start;
        is_used[(size_t)at.y * level->width + (size_t)at.x] = true;
    }
    return is_used;
}

void pf_parsed_level_canvas(PfParsedLevel *parsed)
{
    PfLevel *level = parsed->level;
    if (!g_str_equal(parsed->map->format, "tiled") || parsed->walls_are_unclear ||
        pf_words_equal(parsed->settings->walls.layer.text, "none"))
        return;
    const size_t size = (size_t)level->width * level->height;
    g_autofree bool *is_painted = find_painted(parsed->map, level);
    g_autofree bool *is_used = find_used(level);
    g_autofree bool *taken = g_new(bool, size);
    double open = 0, painted = 0;
    for (size_t i = 0; i < size; i++) {
        const bool is_open = !(level->tiles[i] & PF_TILE_BLOCKS_WALKING);
        taken[i] = is_painted[i] || !is_open;
        open += is_open;
        painted += is_open && is_painted[i];
    }
    const Canvas canvas = {level, is_painted, is_used, painted > LEAST_PAINTED * open};
    for (size_t i = 0; painted > 0 && i < size; i++) {
        g_autoptr(GArray) tiles =
            taken[i] ? NULL : pf_flood_tiles(level->width, level->height, i, taken);
        if (tiles == NULL || !is_void(&canvas, tiles))
            continue;
        for (guint n = 0; n < tiles->len; n++)
            level->tiles[g_array_index(tiles, size_t, n)] = PF_TILE_WALL;
        parsed->unpainted += tiles->len;
    }
}
