#include "analysis/compare/significance.h"

#include <math.h>

static const double false_discovery_rate = 0.005;
static const double steps_per_unit = 128;

static double squares_of(PfSample sample)
{
    return sample.runs > 1 ? (sample.runs - 1) * sample.std * sample.std : 0;
}

/*
 * If nothing changed, the runs could as well have been dealt to the two sides at random. The
 * variance of such deals needs no bell curve, and holds for rare events and for few runs. Sides of
 * unequal size make the difference skewed, which Bernstein's term allows for.
 */
double pf_change_noise(PfSample before, PfSample after)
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
