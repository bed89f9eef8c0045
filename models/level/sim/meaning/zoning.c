#include "models/level/sim/meaning/meaning.h"

void pf_parsed_level_zoning(PfParsedLevel *parsed)
{
    PfLevel *level = parsed->level;
    if (!g_str_equal(parsed->map->format, "rpg_maker"))
        return;
    uint16_t *zoning = g_new0(uint16_t, (size_t)level->width * level->height);
    for (guint i = 0; i < parsed->map->layers->len; i++) {
        const PfLayer *layer = parsed->map->layers->pdata[i];
        const uint32_t left = (uint32_t)layer->corner.x, top = (uint32_t)layer->corner.y;
        for (uint32_t y = top; layer->tiles != NULL && y < MIN(top + layer->height, level->height);
             y++)
            for (uint32_t x = left; x < MIN(left + layer->width, level->width); x++)
                if (pf_layer_sample(layer, x, y) != 0)
                    zoning[(size_t)y * level->width + x] =
                        (uint16_t)pf_layer_paint_at(layer, pf_layer_sample(layer, x, y) - 1)->id;
    }
    g_ptr_array_add(level->pool, zoning);
    level->zoning = zoning;
}
