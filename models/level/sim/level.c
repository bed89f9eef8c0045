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
    level->floors = g_memdup2(&(PfLevelFloor){"", 0, 0, width, height, 0, 0}, sizeof(PfLevelFloor));
    level->n_floors = 1;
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
    copy->links = g_memdup2(level->links, level->n_links * sizeof *level->links);
    copy->floors =
        g_memdup2(level->floors, (level->n_floors + level->n_joined_maps) * sizeof *level->floors);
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
    g_free(level->links);
    g_free(level->floors);
    g_ptr_array_unref(level->pool);
    g_free(level);
}

const char *pf_level_property(const PfLevelProperty *properties, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (pf_words_equal(properties[i].name, name))
            return properties[i].text;
    return NULL;
}
