#include "common/sums/moment.h"

static bool has_range(const PfMeasure *measure)
{
    return measure->min < measure->max;
}

/*
 * Student's t is far too narrow for rare events, and more so when cells stop early. The second term
 * of this half-width allows for an outcome, anywhere in the range, that no run has shown yet.
 */
PfSummary pf_moment_summary(const PfMoment *moment, const PfMeasure *measure)
{
    if (moment->count == 0)
        return (PfSummary){NAN, NAN, NAN, NAN, NAN};
    const double n = moment->count, observed = moment->max - moment->min;
    const double declared = has_range(measure) ? measure->max - measure->min : 0;
    const double unseen = 4 * (declared > observed ? declared : observed) / n;
    if (moment->count == 1)
        return (PfSummary){moment->min, NAN, declared > 0 ? unseen : NAN, moment->min, moment->max};

    const double variance = observed > 0 ? moment->squares / (n - 1) : 0;
    return (PfSummary){observed > 0 ? moment->sum / n : moment->min, sqrt(variance),
                       sqrt(4 * variance / n + unseen * unseen), moment->min, moment->max};
}

bool pf_moment_is_settled(const PfMoment *moment, const PfMeasure *measure)
{
    const bool knows_spread = has_range(measure) || moment->min < moment->max;
    return knows_spread && pf_moment_summary(moment, measure).ci95 <= measure->ci95;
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
