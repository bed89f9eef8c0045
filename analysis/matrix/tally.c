#include "analysis/matrix/tally.h"

#include <math.h>

/*
 * A cell that stops once its interval is narrow has a slightly biased mean, and averaging many
 * cells does not shrink a bias. Each doubling of the runs adds at most 0.2 standard errors.
 */
static const double stopping_bias_per_ci95 = 0.15;

void pf_tally_add(PfTally *tally, double mean, double ci95, double sharing)
{
    if (tally->count++ == 0)
        tally->origin = tally->low = tally->high = mean;
    tally->low = mean < tally->low ? mean : tally->low;
    tally->high = mean > tally->high ? mean : tally->high;
    const double offset = mean - tally->origin;
    tally->sum += offset;
    tally->squares += offset * offset;
    tally->ci_sum += ci95;
    /* However k errors are correlated, their sum's variance is at most k times their variances. */
    tally->ci_squares += sharing * ci95 * ci95;
    tally->sharing_sum += sharing;
}

double pf_tally_mean(const PfTally *tally)
{
    return tally->count > 0 ? tally->origin + tally->sum / (double)tally->count : NAN;
}

/** For cells of a single run: takes all the spread between them to be noise. */
static double ci95_from_spread(const PfTally *tally)
{
    const double count = (double)tally->count;
    const double independent = count * count / tally->sharing_sum;
    if (independent < 2)
        return NAN;
    const double variance = fmax(tally->squares - tally->sum * tally->sum / count, 0) / (count - 1);
    return hypot(2 * sqrt(variance / independent), 4 * (tally->high - tally->low) / independent);
}

double pf_tally_ci95(const PfTally *tally, bool stops_early)
{
    if (tally->count == 0)
        return NAN;
    if (!isfinite(tally->ci_sum))
        return ci95_from_spread(tally);
    const double count = (double)tally->count;
    const double of_one_cell = tally->ci_sum / count;
    const double bias = stops_early ? stopping_bias_per_ci95 * of_one_cell : 0;
    return fmin(sqrt(tally->ci_squares) / count + bias, of_one_cell);
}
