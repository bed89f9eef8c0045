#include "models/level/level.h"

#include <math.h>

PfLevel *pf_level_new(uint32_t width, uint32_t height)
{
    PfLevel *level = g_new0(PfLevel, 1);
    level->width = width;
    level->height = height;
    level->cells = g_malloc0((size_t)width * height);
    level->tile_size = 1;
    level->heading = NAN;
    level->origin_z = height;
    level->pool = g_ptr_array_new_with_free_func(g_free);
    return level;
}

void pf_level_free(PfLevel *level)
{
    if (level == NULL)
        return;
    g_free(level->cells);
    g_free(level->entities);
    g_ptr_array_unref(level->pool);
    g_free(level);
}

const char *pf_level_property(const PfLevelProperty *properties, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (g_ascii_strcasecmp(properties[i].name, name) == 0)
            return properties[i].text;
    return NULL;
}
