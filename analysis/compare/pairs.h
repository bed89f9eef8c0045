/* Streams one measure of two results side by side. */
#pragma once

#include "analysis/compare/alignment.h"

/** Two results and how their selected cells line up. */
typedef struct {
    PfSpace before, after;
    const PfAlignment *cells;
} PfPairing;

/** One shared cell. Each array has an entry for every value of the earlier result's measure. */
typedef struct {
    const PfCellWalk *walk;
    size_t width;
    const double *before;
    double *change; /* NaN where the value is not selected, or one side has none. */
    double *ci95;
    double *noise;
    double *least_noise; /* What it would be if the runs of each side all agreed. */
    size_t n_one_sided;  /* Selected values that only one side has, or that a partial one lacks. */
} PfPair;

typedef void (*PfPairVisitor)(const PfPair *pair, void *data);

/** Visits the shared cells in order. Both measures are scalars or vectors. */
bool pf_visit_pairs(const PfPairing *pairing, const PfResultMeasure *before,
                    const PfResultMeasure *after, PfPairVisitor visit, void *data, GError **error);
