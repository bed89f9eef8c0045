#include "models/level/tools/flat_grid.h"

#include "common/base/suggest.h"
#include "models/level/sim/floors.h"

#include <math.h>

size_t pf_place_rank(const PfResultMeasure *measure)
{
    const size_t rank = measure->n_dimensions;
    return rank > 2 && g_str_equal(measure->dimensions[rank - 3]->name, "floor") ? 3 : MIN(rank, 2);
}

size_t pf_place_size(const PfResultMeasure *measure)
{
    size_t size = 1;
    for (size_t d = measure->n_dimensions - pf_place_rank(measure); d < measure->n_dimensions; d++)
        size *= measure->dimensions[d]->length;
    return size;
}

PfFlatGrid pf_grid_flatten(const PfLevel *level, const PfResultMeasure *measure, double step,
                           const double *values)
{
    const PfResultColumn *const *x =
        (const PfResultColumn *const *)&measure->dimensions[measure->n_dimensions - 1];
    const size_t columns = x[0]->length, rows = x[-1]->length;
    if (pf_place_rank(measure) < 3)
        return (PfFlatGrid){g_memdup2(values, columns * rows * sizeof(double)), columns, rows};
    const double side = step / level->tile_size;
    PfFlatGrid flat = {.columns = (size_t)ceil(level->width / side),
                       .rows = (size_t)ceil(level->height / side)};
    flat.values = g_new0(double, flat.columns *flat.rows);
    for (const PfLevelFloor *own = level->floors; own < level->floors + level->n_floors; own++) {
        const int layer = pf_name_index(own->name, x[-2]->labels);
        const int64_t across = llround(((double)own->left - own->offset_x) / side);
        const int64_t down = llround(((double)own->top - own->offset_y) / side);
        for (size_t i = 0; layer >= 0 && i < columns * rows; i++) {
            const double value = values[(size_t)layer * columns * rows + i];
            const int64_t column =
                CLAMP((int64_t)(i % columns) + across, 0, (int64_t)flat.columns - 1);
            const int64_t row = CLAMP((int64_t)(i / columns) + down, 0, (int64_t)flat.rows - 1);
            flat.values[(size_t)row * flat.columns + (size_t)column] += isnan(value) ? 0 : value;
        }
    }
    return flat;
}
