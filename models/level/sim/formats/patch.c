#include "models/level/sim/formats/formats.h"

#include <math.h>

static PfLevelPoint centre_of(const PfLayer *layer, size_t tile)
{
    const size_t row = tile / layer->width, column = tile % layer->width;
    return (PfLevelPoint){layer->corner.x + ((double)column + 0.5) * layer->tile_size,
                          layer->corner.y + ((double)row + 0.5) * layer->tile_size};
}

static GArray *flood(const PfLayer *layer, size_t first, bool alike, bool *seen)
{
    GArray *patch = g_array_new(false, false, sizeof(size_t));
    g_array_append_val(patch, first);
    seen[first] = true;
    for (guint i = 0; i < patch->len; i++) {
        const size_t tile = g_array_index(patch, size_t, i);
        const size_t x = tile % layer->width, y = tile / layer->width;
        const size_t neighbours[] = {
            x > 0 ? tile - 1 : tile, x + 1 < layer->width ? tile + 1 : tile,
            y > 0 ? tile - layer->width : tile, y + 1 < layer->height ? tile + layer->width : tile};
        for (size_t n = 0; n < G_N_ELEMENTS(neighbours); n++) {
            const uint32_t content = layer->tiles[neighbours[n]];
            if (seen[neighbours[n]] || content == 0 || (alike && content != layer->tiles[first]))
                continue;
            seen[neighbours[n]] = true;
            g_array_append_vals(patch, &neighbours[n], 1);
        }
    }
    return patch;
}

PfLevelPoint pf_layer_patch(const PfLayer *layer, size_t first, bool alike, bool *seen,
                            PfLevelBox *bounds)
{
    g_autoptr(GArray) patch = flood(layer, first, alike, seen);
    const double half = layer->tile_size / 2;
    PfLevelBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (guint i = 0; i < patch->len; i++) {
        const PfLevelPoint at = centre_of(layer, g_array_index(patch, size_t, i));
        box = (PfLevelBox){fmin(box.left, at.x - half), fmin(box.top, at.y - half),
                           fmax(box.right, at.x + half), fmax(box.bottom, at.y + half)};
    }
    if (bounds != NULL)
        *bounds = box;

    PfLevelPoint best = {0};
    double least = INFINITY;
    for (guint i = 0; i < patch->len; i++) {
        const PfLevelPoint at = centre_of(layer, g_array_index(patch, size_t, i));
        const double distance =
            fabs(2 * at.x - box.left - box.right) + fabs(2 * at.y - box.top - box.bottom);
        if (distance < least) {
            least = distance;
            best = at;
        }
    }
    return best;
}
