#include "analysis/matrix/average.h"

#include <math.h>

/*
 * A cell that stops once its interval is narrow has a slightly biased mean, and averaging many
 * cells does not shrink a bias. Each doubling of the runs adds at most 0.2 standard errors.
 */
static const double stopping_bias_per_ci95 = 0.15;

void pf_average_add(PfAverage *average, double mean, double ci95, double sharing)
{
    if (average->count++ == 0)
        average->origin = average->low = average->high = mean;
    average->low = mean < average->low ? mean : average->low;
    average->high = mean > average->high ? mean : average->high;
    const double offset = mean - average->origin;
    average->sum += offset;
    average->squares += offset * offset;
    average->ci_sum += ci95;
    /* However k errors are correlated, their sum's variance is at most k times their variances. */
    average->ci_squares += sharing * ci95 * ci95;
    average->sharing_sum += sharing;
}

double pf_average_mean(const PfAverage *average)
{
    return average->count > 0 ? average->origin + average->sum / (double)average->count : NAN;
}

/** For cells of a single run: takes all the spread between them to be noise. */
static double ci95_from_spread(const PfAverage *average)
{
    const double count = (double)average->count;
    const double independent = count * count / average->sharing_sum;
    if (independent < 2)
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
    if (!isfinite(average->ci_sum))
        return ci95_from_spread(average);
    const double count = (double)average->count;
    const double of_one_cell = average->ci_sum / count;
    const double bias = stops_early ? stopping_bias_per_ci95 * of_one_cell : 0;
    return fmin(sqrt(average->ci_squares) / count + bias, of_one_cell);
}
