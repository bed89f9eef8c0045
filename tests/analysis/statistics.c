/* Seeded checks of the intervals of averages, and of the test for real changes. */
#include "analysis/compare/significance.h"
#include "analysis/matrix/average.h"

#include "common/base/random.h"

#include "tests/support/sandbox.h"

#include <jansson.h>
#include <math.h>

static double count_hits(PfRandom *random, double chance, int runs)
{
    int hits = 0;
    for (int i = 0; i < runs; i++)
        hits += pf_random_unit(random) < chance;
    return hits;
}

static PfRunStatistics sample_of(double hits, double runs)
{
    const double mean = hits / runs;
    return (PfRunStatistics){runs, mean, sqrt(mean * (1 - mean) * runs / (runs - 1)), hits == runs,
                             hits > 0};
}

/** A cell of yes-or-no runs, which doubles from @runs until its interval is within @target. */
static PfRunStatistics run_cell(PfRandom *random, double chance, int runs, double target,
                                double *ci95)
{
    for (double hits = count_hits(random, chance, runs);; runs *= 2) {
        const PfRunStatistics sample = sample_of(hits, runs);
        *ci95 = hypot(2 * sample.std / sqrt(runs), 4.0 / runs);
        if (!(*ci95 > target))
            return sample;
        hits += count_hits(random, chance, runs);
    }
}

typedef struct {
    double chance;
    int cells, copies, runs;
    double target;
} Design;

static double coverage(Design design)
{
    enum { TRIALS = 200 };
    PfRandom random = pf_random_stream(2, 0, 0);
    int covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        PfAverage average = {0};
        for (int cell = 0; cell < design.cells; cell++) {
            double ci95 = 0;
            const PfRunStatistics sample =
                run_cell(&random, design.chance, design.runs, design.target, &ci95);
            for (int copy = 0; copy < design.copies; copy++)
                pf_average_add(&average, sample.mean, ci95, design.copies);
        }
        covered += fabs(pf_average_mean(&average) - design.chance) <=
                   pf_average_ci95(&average, isfinite(design.target));
    }
    return (double)covered / TRIALS;
}

Test(statistics, averages_cover_the_true_mean)
{
    const Design designs[] = {
        {0.5, 20, 1, 256, INFINITY}, /* Plain. */
        {0.01, 20, 1, 32, INFINITY}, /* Rare. */
        {0.3, 4, 25, 256, INFINITY}, /* Paired cells that agree run for run. */
        {0.2, 200, 1, 1, INFINITY},  /* One run a cell. */
        {0.2, 2000, 1, 32, 0.19},    /* Stopped early, which biases every cell the same way. */
    };
    for (size_t i = 0; i < sizeof designs / sizeof *designs; i++)
        cr_assert_geq(coverage(designs[i]), 0.93, "design %zu covers %g", i, coverage(designs[i]));
}

static double number_in(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

/* The report's page must give the same. */
Test(statistics, averages_are_those_of_the_shared_examples)
{
    json_auto_t *examples = json_load_file(source_path("tests/analysis/averages.json"), 0, NULL);
    cr_assert_gt(json_array_size(examples), 0);
    for (size_t e = 0; e < json_array_size(examples); e++) {
        const char *name;
        json_t *means, *ci95s, *sharing, *mean, *ci95;
        int stops_early = false;
        cr_assert_eq(json_unpack(json_array_get(examples, e), "{ss so so so s?b so so}", "name",
                                 &name, "means", &means, "ci95s", &ci95s, "sharing", &sharing,
                                 "stopsEarly", &stops_early, "mean", &mean, "ci95", &ci95),
                     0);
        PfAverage average = {0};
        for (size_t i = 0; i < json_array_size(means); i++)
            pf_average_add(&average, number_in(json_array_get(means, i)),
                           number_in(json_array_get(ci95s, i)),
                           number_in(json_array_get(sharing, i)));
        const double got[] = {pf_average_mean(&average), pf_average_ci95(&average, stops_early)};
        const double wanted[] = {number_in(mean), number_in(ci95)};
        for (size_t i = 0; i < 2; i++)
            cr_expect(isnan(wanted[i]) ? isnan(got[i]) : fabs(got[i] - wanted[i]) < 1e-12, "%s: %g",
                      name, got[i]);
    }
}

static bool raises_alarm(PfRandom *random, double chance, int runs_before, int runs_after)
{
    PfScores scores = {0};
    double highest = 0;
    for (int cell = 0; cell < 40; cell++) {
        const PfRunStatistics before =
            sample_of(count_hits(random, chance, runs_before), runs_before);
        const PfRunStatistics after = sample_of(count_hits(random, chance, runs_after), runs_after);
        const double noise = pf_change_noise(before, after);
        if (noise > 0) {
            pf_scores_add(&scores, (after.mean - before.mean) / noise);
            highest = fmax(highest, fabs(after.mean - before.mean) / noise);
        }
    }
    return highest >= pf_scores_threshold(&scores);
}

Test(statistics, noise_seldom_raises_an_alarm)
{
    enum { TRIALS = 1000 };
    const struct {
        double chance;
        int before, after;
    } designs[] = {{0.5, 4, 4}, {0.5, 128, 128}, {0.01, 64, 64}, {0.01, 8, 512}, {0.5, 2, 64}};
    PfRandom random = pf_random_stream(3, 0, 0);
    for (size_t i = 0; i < sizeof designs / sizeof *designs; i++) {
        int alarms = 0;
        for (int trial = 0; trial < TRIALS; trial++)
            alarms += raises_alarm(&random, designs[i].chance, designs[i].before, designs[i].after);
        cr_assert_leq(alarms, TRIALS / 100, "design %zu raised %d", i, alarms);
    }
}

Test(statistics, the_threshold_rises_with_the_number_of_comparisons)
{
    PfScores scores = {0};
    pf_scores_add(&scores, 0.3);
    cr_assert_float_eq(pf_scores_threshold(&scores), 2.807, 0.01);
    for (int i = 1; i < 1000000; i++)
        pf_scores_add(&scores, 0.3);
    cr_assert_float_eq(pf_scores_threshold(&scores), 5.847, 0.01);
}
