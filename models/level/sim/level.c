#include "models/level/sim/level.h"

#include "models/level/sim/words.h"

#include <math.h>

PfLevel *pf_level_new(uint32_t width, uint32_t height)
{
    PfLevel *level = g_new0(PfLevel, 1);
    level->width = width;
    level->height = height;
    level->tiles = g_malloc0((size_t)width * height);
    level->tile_size = 1;
    level->subdivision = 1;
    level->heading = NAN;
    level->origin_z = height;
    level->pool = g_ptr_array_new_with_free_func(g_free);
    return level;
}

PfLevel *pf_level_copy(const PfLevel *level)
{
    const size_t size = (size_t)level->width * level->height;
    PfLevel *copy = g_memdup2(level, sizeof *level);
    copy->tiles = g_memdup2(level->tiles, size);
    copy->edges = g_memdup2(level->edges, size);
    copy->entities = g_memdup2(level->entities, level->n_entities * sizeof *level->entities);
    copy->pool = g_ptr_array_new_with_free_func(g_free);
    return copy;
}

void pf_level_free(PfLevel *level)
{
    if (level == NULL)
        return;
    g_free(level->tiles);
    g_free(level->edges);
    g_free(level->entities);
    g_ptr_array_unref(level->pool);
    g_free(level);
}

PfTileText pf_level_tile_text(const PfLevel *level, double x, double y)
{
    const double size = pf_level_map_tile_size(level);
    PfTileText tile;
    g_snprintf(tile.text, sizeof tile.text, "(%.0f, %.0f)", floor(x / size + 1e-4),
               floor(y / size + 1e-4));
    return tile;
}

const char *pf_level_property(const PfLevelProperty *properties, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (pf_words_equal(properties[i].name, name))
            return properties[i].text;
    return NULL;
}
