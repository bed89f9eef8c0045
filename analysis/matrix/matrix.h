/* A view's numbers: the cells that fall in each column, row and panel, averaged in one pass. */
#pragma once

#include "analysis/matrix/average.h"
#include "analysis/matrix/view.h"
#include "analysis/matrix/walk.h"

/** What the runs that failed, which the means leave out, could have done to them. */
typedef struct {
    uint64_t n_runs, n_cells; /* With none, the rest is NULL. */
    double *shares;           /* For each entry, of its runs. */

    /* The mean if each had given the least, or the most, of the measure's range; NaN without. */
    double *lows, *highs;
} PfFailures;

/** Entries run by panel, then row, then column. A histogram's are shares of the runs. */
typedef struct {
    const PfResultView *view;
    size_t n_columns, n_rows, n_panels, n_entries;
    bool has_intervals;
    PfAverage *averages;
    double *means; /* NaN where no cell falls. */
    double *ci95s; /* NaN where unknown. */
    PfFailures failures;
    struct PfPlacement *placement;
} PfMatrix;

static inline bool pf_matrix_has_failed(const PfMatrix *matrix, size_t entry)
{
    return matrix->failures.n_runs > 0 && matrix->failures.shares[entry] > 0;
}

/** The matrix borrows @view. */
PfMatrix *pf_matrix_compute(const PfResultView *view, GError **error);

static inline bool pf_matrix_is_approximate(const PfMatrix *matrix)
{
    return matrix->has_intervals && matrix->view->quantity.measure->is_approximate;
}

void pf_matrix_free(PfMatrix *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfMatrix, pf_matrix_free)

/* For numbers that are not in the result as they stand, such as differences: new, add, finish. */
PfMatrix *pf_matrix_new(const PfResultView *view, bool has_intervals);

/** Adds the cell where @walk stands. @ci95s may be NULL. */
void pf_matrix_add(PfMatrix *matrix, const PfCellWalk *walk, const double *means,
                   const double *ci95s);
void pf_matrix_finish(PfMatrix *matrix);

/** One quantity over all that a view selects. */
typedef struct {
    double mean, ci95;
    double low, high; /* The extremes among the cells' values. */
    size_t count;
    uint64_t n_failed_runs;
    double could_be[2]; /* The mean's range with the failed runs, as in PfFailures. */
} PfOverall;

/** The runs of all cells together, from the overall of `runs`. */
uint64_t pf_total_runs(const PfOverall *runs);

bool pf_overall_compute(const PfResultView *view, PfQuantity quantity, PfOverall *overall,
                        GError **error);
