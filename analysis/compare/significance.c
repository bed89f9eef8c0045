#include "analysis/compare/significance.h"

#include <math.h>

static const double false_discovery_rate = 0.005;
static const double steps_per_unit = 128;

static double squares_of(PfRunStatistics sample)
{
    return sample.runs > 1 ? (sample.runs - 1) * sample.std * sample.std : 0;
}

/*
 * If nothing changed, the runs could as well have been dealt to the two sides at random. The
 * variance of such deals needs no bell curve, and holds for rare events and for few runs. Sides of
 * unequal size make the difference skewed, which Bernstein's term allows for.
 */
double pf_change_noise(PfRunStatistics before, PfRunStatistics after)
{
    const double change = after.mean - before.mean;
    const double weight = 1 / before.runs + 1 / after.runs;
    const double squares = squares_of(before) + squares_of(after) + change * change / weight;
    const double of_deals = weight * squares / (before.runs + after.runs - 1);
    const double of_sides = squares_of(before) / (before.runs * before.runs) +
                            squares_of(after) / (after.runs * after.runs);
    const double range = fmax(before.max, after.max) - fmin(before.min, after.min);
    const double skew = range * fabs(1 / before.runs - 1 / after.runs) * fabs(change) / 3;
    return sqrt(fmax(of_deals, of_sides) + skew);
}

static void add_value(PfMoment *moment, double value)
{
    const PfMoment one = pf_moment_of(value, 0);
    pf_moment_merge(moment, &one);
}

void pf_paired_runs_add(PfPairedRuns *runs, double before, double after)
{
    add_value(&runs->before, before);
    add_value(&runs->after, after);
    add_value(&runs->change, after - before);
}

/* If nothing changed, each pair could as well have come the other way round, which gives the noise.
 */
PfChangeError pf_paired_runs_error(const PfPairedRuns *runs)
{
    const double low = fmin(runs->before.min, runs->after.min),
                 high = fmax(runs->before.max, runs->after.max);
    const PfSummary first = pf_moment_summary(&runs->before, low, high),
                    second = pf_moment_summary(&runs->after, low, high);
    const double change = second.mean - first.mean, n = runs->change.count;
    double noise = pf_change_noise(
        (PfRunStatistics){runs->before.count, first.mean, first.std, first.min, first.max},
        (PfRunStatistics){runs->after.count, second.mean, second.std, second.min, second.max});
    double ci95 = hypot(first.ci95, second.ci95);
    if (n > 1 && n == runs->before.count && n == runs->after.count) {
        noise = fmin(noise, sqrt(runs->change.squares + n * change * change) / n);
        ci95 = hypot(2 * sqrt(runs->change.squares / (n * (n - 1))), 4 * (high - low) / n);
    }
    /* Where all runs agree, nothing here says how large a rare change could be. */
    return (PfChangeError){(float)change, (float)noise, high > low ? (float)ci95 : NAN};
}

void pf_scores_add(PfScores *scores, double score)
{
    scores->counts[(size_t)fmin(fabs(score) * steps_per_unit, PF_SCORE_STEPS - 1)]++;
}

/* Benjamini and Hochberg's rule, on counts instead of a sorted list. */
double pf_scores_threshold(const PfScores *scores)
{
    uint64_t total = 0;
    for (size_t step = 0; step < PF_SCORE_STEPS; step++)
        total += scores->counts[step];
    uint64_t reaching = total;
    size_t step = 0;
    for (; step < PF_SCORE_STEPS - 1; step++) {
        const double chance = erfc((double)step / steps_per_unit / M_SQRT2);
        if (chance * fmax((double)total, 1) <= false_discovery_rate * fmax((double)reaching, 1))
            break;
        reaching -= scores->counts[step];
    }
    return (double)step / steps_per_unit;
}
