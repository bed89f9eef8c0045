/* Means with their 95% intervals. A finding needs the whole interval to be past its threshold. */
#pragma once

#include "common/base/number.h"

#include <math.h>
#include <stddef.h>

/** What is unknown is NAN, and so passes no test. */
typedef struct {
    double value, ci95;
} PfEstimate;

#define PF_UNKNOWN ((PfEstimate){NAN, NAN})

static inline PfEstimate pf_exactly(double value)
{
    return (PfEstimate){value, 0};
}

static inline bool pf_surely_above(PfEstimate estimate, double threshold)
{
    return estimate.value - estimate.ci95 > threshold;
}

static inline bool pf_surely_below(PfEstimate estimate, double threshold)
{
    return estimate.value + estimate.ci95 < threshold;
}

/** Widens the interval so that it holds for the most extreme of @count candidates. */
static inline PfEstimate pf_picked_from(PfEstimate estimate, size_t count)
{
    return (PfEstimate){estimate.value, estimate.ci95 * sqrt(1 + log(fmax((double)count, 1)) / 2)};
}

/** A share of @runs runs, with the interval that a result would give it. */
static inline PfEstimate pf_share_of_runs(double share, double runs)
{
    const double within = fmin(share, 1);
    return (PfEstimate){within, hypot(2 * sqrt(within * (1 - within) / runs), 4 / runs)};
}

/** Holds however the two are correlated. */
static inline PfEstimate pf_estimate_sum(PfEstimate a, PfEstimate b)
{
    return (PfEstimate){a.value + b.value, a.ci95 + b.ci95};
}

/* These hold unless one of the two tends to rise when the other falls. */
static inline PfEstimate pf_estimate_difference(PfEstimate a, PfEstimate b)
{
    return (PfEstimate){a.value - b.value, hypot(a.ci95, b.ci95)};
}

static inline PfEstimate pf_estimate_ratio(PfEstimate part, PfEstimate whole)
{
    const double ratio = part.value / whole.value;
    return (PfEstimate){ratio, hypot(part.ci95, ratio * whole.ci95) / whole.value};
}

/** "37%". Only none is "0%", and only all is "100%". */
PfNumberText pf_share_text(double share);
