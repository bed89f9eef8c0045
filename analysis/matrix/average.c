#include "analysis/matrix/average.h"

#include <math.h>

/*
 * A cell that stops once its interval is narrow has a slightly biased mean, and averaging many
 * cells does not shrink a bias. Each doubling of the runs adds at most 0.2 standard errors.
 */
static const double stopping_bias_per_ci95 = 0.15;

void pf_average_add(PfAverage *average, double mean, double ci95, double sharing)
{
    if (!isfinite(mean))
        return;
    if (average->count++ == 0)
        average->origin = average->low = average->high = mean;
    average->low = mean < average->low ? mean : average->low;
    average->high = mean > average->high ? mean : average->high;
    const double offset = mean - average->origin;
    average->sum += offset;
    average->squares += offset * offset;
    average->sharing_sum += sharing;
    if (isnan(ci95)) {
        average->lacks_intervals = true;
        return;
    }
    average->ci_sum += ci95;
    /* However k errors are correlated, their sum's variance is at most k times their variances. */
    average->ci_squares += sharing * ci95 * ci95;
}

double pf_average_mean(const PfAverage *average)
{
    return average->count > 0 ? average->origin + average->sum / (double)average->count : NAN;
}

/** For cells with no interval: takes all the spread between them to be noise. */
static double ci95_from_spread(const PfAverage *average)
{
    const double count = (double)average->count;
    const double independent = count * count / average->sharing_sum;
    if (independent < 2 || average->low == average->high)
        return NAN;
    const double variance =
        fmax(average->squares - average->sum * average->sum / count, 0) / (count - 1);
    return hypot(2 * sqrt(variance / independent),
                 4 * (average->high - average->low) / independent);
}

double pf_average_ci95(const PfAverage *average, bool stops_early)
{
    if (average->count == 0)
        return NAN;
    const double count = (double)average->count;
    const double of_one_cell = average->ci_sum / count;
    const double bias = stops_early ? stopping_bias_per_ci95 * of_one_cell : 0;
    const double known = fmin(sqrt(average->ci_squares) / count + bias, of_one_cell);
    const double from_spread = average->lacks_intervals ? ci95_from_spread(average) : 0;
    return known > from_spread ? known : from_spread;
}
