/* What is kept of one value over some runs, and the statistics that follow from it. */
#pragma once

#include "common/model/description.h"

#include <math.h>
#include <stdbool.h>

/** All zeros when no run had the value. Journals store it as it is. */
typedef struct {
    double sum;
    double squares; /* Of the deviations from the mean. */
    double min, max;
    uint32_t count;
    uint32_t min_run, max_run; /* The first runs to reach the extremes. */
    float made; /* By max_run, where the best run is kept. The rest then describes the ranking. */
} PfMoment;

/** NaN stands for a value that the run left out. */
static inline PfMoment pf_moment_of(double value, uint32_t run)
{
    return isnan(value) ? (PfMoment){0} : (PfMoment){value, 0, value, value, 1, run, run, 0};
}

/** Adds the runs that come after @moment's. Rounding makes the order of merges matter. */
static inline void pf_moment_merge(PfMoment *moment, const PfMoment *later)
{
    if (later->count == 0)
        return;
    if (moment->count == 0) {
        *moment = *later;
        return;
    }
    const double n = moment->count, m = later->count;
    const double gap = later->sum * n - moment->sum * m;
    moment->squares += later->squares + gap / (n * m * (n + m)) * gap;
    moment->sum += later->sum;
    moment->count += later->count;
    if (later->min < moment->min) {
        moment->min = later->min;
        moment->min_run = later->min_run;
    }
    if (later->max > moment->max) {
        moment->max = later->max;
        moment->max_run = later->max_run;
        moment->made = later->made;
    }
}

enum { PF_BLOCK_RUNS = 32 };

/**
 * The moments of PF_BLOCK_RUNS runs of @count values each. They have the same bits as merging them
 * pair by pair, and are several times faster. Both arrays need one entry to spare.
 */
void pf_moments_of_block(const double *values, size_t count, uint32_t first_run, PfMoment *moments);

typedef struct {
    double mean, std, ci95, min, max; /* NaN where the runs cannot tell. */
} PfSummary;

/** @low and @high are where the runs can lie, or NaN if nobody knows. */
PfSummary pf_moment_summary(const PfMoment *moment, double low, double high);

/** The bin of @value, where bins 0 and bins + 1 take what lies outside. */
uint32_t pf_histogram_bin(const PfHistogram *histogram, double value);

/** Interpolates the value that @share of the runs lie below. */
double pf_histogram_quantile(const PfHistogram *histogram, const uint32_t *counts,
                             const PfMoment *moment, double share);
