#include "models/level/sim/formats/formats.h"

#include <png.h>
#include <string.h>

/** The key of every pixel that is more than half transparent; others are 0xRRGGBB. */
enum { TRANSPARENT = 1 << 24 };

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(png_image, png_image_free)

static bool is_light(uint32_t colour)
{
    return 299 * (colour >> 16) + 587 * (colour >> 8 & 0xFF) + 114 * (colour & 0xFF) >= 127500;
}

/** Light is floor. Transparency is wall, unless the picture is only walls drawn on nothing. */
static void name_paints(const PfLayer *layer)
{
    bool any_light = false;
    for (guint i = 0; i < layer->paints->len; i++) {
        const uint32_t colour = pf_layer_paint_at(layer, i)->id;
        any_light |= colour != TRANSPARENT && is_light(colour);
    }
    for (guint i = 0; i < layer->paints->len; i++) {
        PfPaint *paint = pf_layer_paint_at(layer, i);
        const bool is_clear = paint->id == TRANSPARENT;
        paint->name = is_clear ? "transparent" : is_light(paint->id) ? "light" : "dark";
        paint->flags = (is_clear ? any_light : !is_light(paint->id)) ? PF_TILE_WALL : 0;
    }
}

bool pf_read_png_mask(PfMap *map, const PfInput *file, GError **error)
{
    map->format = "png";
    map->knows_walls = true;
    size_t size;
    const void *data = g_bytes_get_data(file->bytes, &size);
    g_auto(png_image) image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, data, size))
        return pf_refuse(error, map->place, "this is not a readable PNG: %s", image.message);
    if (!pf_map_set_size(map, image.width, image.height, map->place, error))
        return false;

    const size_t count = (size_t)map->width * map->height;
    g_autofree uint8_t *pixels = g_malloc(4 * count);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    if (!png_image_finish_read(&image, NULL, pixels, 0, NULL))
        return pf_refuse(error, map->place, "this is not a readable PNG: %s", image.message);

    PfLayer *layer = pf_map_add_layer(map, PF_LAYER_PIXELS, "mask", error);
    if (layer == NULL || !pf_layer_allocate(map, layer, map->width, map->height, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = &pixels[4 * i];
        const int key = pixel[3] < 128 ? TRANSPARENT : pixel[0] << 16 | pixel[1] << 8 | pixel[2];
        PfPaint *fresh;
        if (!pf_layer_paint(map, layer, i, (uint32_t)key, &fresh, error))
            return false;
    }
    name_paints(layer);
    return true;
}
