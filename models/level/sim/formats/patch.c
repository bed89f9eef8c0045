#include "models/level/sim/formats/formats.h"

#include <math.h>

static PfLevelPoint centre_of(const PfLayer *layer, size_t cell)
{
    const size_t row = cell / layer->width, column = cell % layer->width;
    return (PfLevelPoint){layer->corner.x + ((double)column + 0.5) * layer->cell_size,
                          layer->corner.y + ((double)row + 0.5) * layer->cell_size};
}

static GArray *flood(const PfLayer *layer, size_t first, bool alike, bool *seen)
{
    GArray *patch = g_array_new(false, false, sizeof(size_t));
    g_array_append_val(patch, first);
    seen[first] = true;
    for (guint i = 0; i < patch->len; i++) {
        const size_t cell = g_array_index(patch, size_t, i);
        const size_t x = cell % layer->width, y = cell / layer->width;
        const size_t neighbours[] = {
            x > 0 ? cell - 1 : cell, x + 1 < layer->width ? cell + 1 : cell,
            y > 0 ? cell - layer->width : cell, y + 1 < layer->height ? cell + layer->width : cell};
        for (size_t n = 0; n < G_N_ELEMENTS(neighbours); n++) {
            const uint32_t content = layer->cells[neighbours[n]];
            if (seen[neighbours[n]] || content == 0 || (alike && content != layer->cells[first]))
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
    const double half = layer->cell_size / 2;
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
