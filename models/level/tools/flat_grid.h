/* A result keeps a grid floor by floor. Tools want it as the level lies, with floors side by side.
 */
#pragma once

#include "common/result/reader.h"
#include "models/level/sim/level.h"

typedef struct {
    double *values; /* Row by row; the caller frees them. */
    size_t columns, rows;
} PfFlatGrid;

/** How many of a grid's last dimensions are those of a place: 2, or 3 with floors. */
size_t pf_place_rank(const PfResultMeasure *measure);

/** How many values those hold. */
size_t pf_place_size(const PfResultMeasure *measure);

/** Takes that many @values, in squares of @step metres. */
PfFlatGrid pf_grid_flatten(const PfLevel *level, const PfResultMeasure *measure, double step,
                           const double *values);
