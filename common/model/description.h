/* Looking things up in a model's description. Names match in any letter case; -1 means none. */
#pragma once

#include "proto/description.pb-c.h"

#include <stdbool.h>

int pf_description_find_measure(const PfDescription *description, const char *name);
int pf_description_find_dimension(const PfDescription *description, const char *name);

/** The number of values in one run's @measure. */
size_t pf_measure_size(const PfDescription *description, const PfMeasure *measure);

static inline bool pf_measure_keeps_best(const PfMeasure *measure)
{
    return measure->best_by[0] != '\0';
}

static inline bool pf_measure_is_scalar(const PfMeasure *measure)
{
    return measure->n_dimensions == 0;
}
