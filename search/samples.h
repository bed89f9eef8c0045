/* What a round's result says of its candidates, each averaged over the job's other cells. */
#pragma once

#include "analysis/findings/estimate.h"
#include "analysis/matrix/block.h"

/**
 * Returns a row for each candidate, with a value for each kept run of the scalar @measure. The
 * candidates are the product of the axes marked in @are_candidates. A row's mean is that of its
 * cells' means, and is NaN only if no run had a value.
 */
double *pf_samples_read(const PfResult *result, const char *measure, const bool *are_candidates,
                        GError **error);

typedef struct {
    double mean, error; /* The standard error, a little more where the samples are few. */
} PfSampleMean;

/** Of the sum of @n_rows rows of @count samples, each times its weight. */
PfSampleMean pf_samples_mean(const double *const *rows, const double *weights, size_t n_rows,
                             size_t count);

static inline PfSampleMean pf_samples_difference(const double *first, const double *second,
                                                 size_t count)
{
    return pf_samples_mean((const double *[]){first, second}, (double[]){1, -1}, 2, count);
}

/** The 95% interval, which allows for one of @n_runs differing by an unseen @range. */
static inline PfEstimate pf_sample_estimate(PfSampleMean sample, double range, double n_runs)
{
    return (PfEstimate){sample.mean, hypot(2 * sample.error, 4 * range / n_runs)};
}

/** One measure's means and intervals, in memory. */
typedef struct PfRoundMeans PfRoundMeans;

/** Borrows @result. */
PfRoundMeans *pf_round_means_read(const PfResult *result, const char *measure, GError **error);
void pf_round_means_free(PfRoundMeans *means);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRoundMeans, pf_round_means_free)

typedef struct {
    PfEstimate estimate;
    double lowest, highest; /* Among the cells; NaN for one. */
} PfBlockMean;

/** Averages value number @element over @block. */
PfBlockMean pf_round_means_average(const PfRoundMeans *means, const PfCellBlock *block,
                                   size_t element);
