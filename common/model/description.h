/* Looking things up in a model's description. Names match in any letter case; -1 means none. */
#pragma once

#include "proto/description.pb-c.h"

#include <stdbool.h>

/** Where one value's runs lie in one cell. NaN for unknown. */
typedef struct {
    float low, high;
} PfBounds;

int pf_description_find_measure(const PfDescription *description, const char *name);
int pf_description_find_dimension(const PfDescription *description, const char *name);

/** The number of values in one run's @measure. */
size_t pf_measure_size(const PfDescription *description, const PfMeasure *measure);

static inline bool pf_measure_keeps_best(const PfMeasure *measure)
{
    return measure->best_by[0] != '\0';
}

/** Whether it is known how far a run may stray. If not, its intervals are approximate. */
static inline bool pf_measure_has_range(const PfMeasure *measure)
{
    return measure->bounded_by_cell || measure->min < measure->max;
}

static inline bool pf_measure_is_scalar(const PfMeasure *measure)
{
    return measure->n_dimensions == 0;
}
