#include "common/sums/moment.h"

#include <glib.h>

static PfMoment merge_in_pairs(const double *values, size_t stride, uint32_t first_run)
{
    PfMoment nodes[PF_BLOCK_RUNS];
    for (uint32_t i = 0; i < PF_BLOCK_RUNS; i++)
        nodes[i] = pf_moment_of(values[i * stride], first_run + i);
    for (size_t span = 1; span < PF_BLOCK_RUNS; span *= 2)
        for (size_t i = 0; i < PF_BLOCK_RUNS; i += 2 * span)
            pf_moment_merge(&nodes[i], &nodes[i + span]);
    return nodes[0];
}

static uint32_t first_with(double wanted, const double *values, size_t stride)
{
    uint32_t i = 0;
    while (values[i * stride] != wanted)
        i++;
    return i;
}

typedef double Pair __attribute__((vector_size(2 * sizeof(double))));

#ifdef __SSE2__
#define lesser __builtin_ia32_minpd
#define greater __builtin_ia32_maxpd
#else
#define lesser(a, b) ((Pair){MIN((a)[0], (b)[0]), MIN((a)[1], (b)[1])})
#define greater(a, b) ((Pair){MAX((a)[0], (b)[0]), MAX((a)[1], (b)[1])})
#endif

static PfMoment moment_from(const double *values, size_t stride, uint32_t first_run,
                            const double totals[4])
{
    if (isnan(totals[0])) /* Some run left the value out. */
        return merge_in_pairs(values, stride, first_run);
    const uint32_t least = first_with(totals[2], values, stride),
                   most = first_with(totals[3], values, stride);
    return (PfMoment){.sum = totals[0],
                      .squares = totals[1],
                      .min = values[least * stride],
                      .max = values[most * stride],
                      .count = PF_BLOCK_RUNS,
                      .min_run = first_run + least,
                      .max_run = first_run + most};
}

/* Unrolled, every count is a constant power of two, so that nothing divides and nothing branches.
 */
static void moments_of_two(const double *values, size_t stride, uint32_t first_run,
                           PfMoment moments[2])
{
    Pair sums[2 * PF_BLOCK_RUNS], squares[2 * PF_BLOCK_RUNS]; /* Heaps, with the root at 1. */
    Pair min = {values[0], values[1]}, max = min;
#pragma GCC unroll 32
    for (size_t i = 0; i < PF_BLOCK_RUNS; i++) {
        const Pair value = {values[i * stride], values[i * stride + 1]};
        sums[PF_BLOCK_RUNS + i] = value;
        squares[PF_BLOCK_RUNS + i] = (Pair){0};
        min = lesser(min, value);
        max = greater(max, value);
    }
#pragma GCC unroll 32
    for (size_t node = PF_BLOCK_RUNS - 1; node > 0; node--) {
        const size_t earlier = 2 * node, later = earlier + 1;
        const double n = PF_BLOCK_RUNS >> g_bit_storage(node);
        const Pair gap = sums[later] * n - sums[earlier] * n;
        squares[node] = squares[earlier] + (squares[later] + gap / (2 * n * n * n) * gap);
        sums[node] = sums[earlier] + sums[later];
    }
    for (size_t i = 0; i < 2; i++)
        moments[i] = moment_from(values + i, stride, first_run,
                                 (double[]){sums[1][i], squares[1][i], min[i], max[i]});
}

void pf_moments_of_block(const double *values, size_t count, uint32_t first_run, PfMoment *moments)
{
    for (size_t i = 0; i < count; i += 2)
        moments_of_two(values + i, count, first_run, moments + i);
}

/*
 * Student's t is far too narrow for rare events, and more so when cells stop early. The second term
 * of this half-width allows for an outcome, anywhere in the range, that no run has shown yet.
 */
PfSummary pf_moment_summary(const PfMoment *moment, double low, double high)
{
    if (moment->count == 0)
        return (PfSummary){NAN, NAN, NAN, NAN, NAN};
    const double n = moment->count, observed = moment->max - moment->min;
    const double mean = observed > 0 ? moment->sum / n : moment->min;
    const double variance = observed > 0 ? moment->squares / (n - 1) : 0;
    PfSummary summary = {mean, n > 1 ? sqrt(variance) : NAN, NAN, moment->min, moment->max};

    const bool has_range = low <= high;
    if (!has_range && observed == 0)
        return summary;
    low = has_range ? MIN(low, moment->min) : moment->min;
    high = has_range ? MAX(high, moment->max) : moment->max;
    const double unseen = 4 * (high - low) / n, widest = MAX(mean - low, high - mean);
    summary.ci95 = sqrt(4 * variance / n + unseen * unseen);
    if (has_range && summary.ci95 > widest)
        summary.ci95 = widest;
    return summary;
}

static double edge(const PfHistogram *histogram, uint32_t index)
{
    return histogram->from + (histogram->to - histogram->from) * index / histogram->bins;
}

uint32_t pf_histogram_bin(const PfHistogram *histogram, double value)
{
    if (value < histogram->from)
        return 0;
    if (value > histogram->to)
        return histogram->bins + 1;
    /* The nudge puts 0.3 in the bin that starts at 0.3, whichever way the division rounds. */
    const double position =
        (value - histogram->from) / (histogram->to - histogram->from) * histogram->bins + 1e-9;
    return position < histogram->bins ? (uint32_t)position + 1 : histogram->bins;
}

double pf_histogram_quantile(const PfHistogram *histogram, const uint32_t *counts,
                             const PfMoment *moment, double share)
{
    if (moment->count == 0)
        return NAN;
    double rank = share * moment->count;
    uint32_t bin = 0;
    for (; bin <= histogram->bins && rank > counts[bin]; bin++)
        rank -= counts[bin];
    const double low = bin == 0 ? moment->min : fmax(edge(histogram, bin - 1), moment->min);
    const double high =
        bin > histogram->bins ? moment->max : fmin(edge(histogram, bin), moment->max);
    return fmin(low + (high - low) * rank / counts[bin], moment->max);
}
