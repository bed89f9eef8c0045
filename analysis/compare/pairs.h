/* Streams one measure of two results side by side. */
#pragma once

#include "analysis/compare/alignment.h"
#include "analysis/compare/significance.h"

typedef struct PfReplayed PfReplayed;

/** Two results and how their selected cells line up. */
typedef struct {
    PfSpace before, after;
    const PfAlignment *cells;
    PfReplayed *replayed; /* May be NULL. */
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

/** Whether both sides keep their runs of a measure, on the same seed. */
bool pf_has_kept_pairs(const PfPairing *pairing, const PfResultMeasure *before,
                       const PfResultMeasure *after);

/** For each value of a cell, where the other measure has it; and how many only one side has. */
size_t *pf_match_values(const PfPairing *pairing, const PfResultMeasure *before,
                        const PfResultMeasure *after, size_t *n_unmatched, GError **error);

/** Visits the shared cells in order. A grid's noise is unknown unless it was replayed. */
bool pf_visit_pairs(const PfPairing *pairing, const PfResultMeasure *before,
                    const PfResultMeasure *after, PfPairVisitor visit, void *data, GError **error);
