#include "common/sums/tally.h"

#include "common/base/message.h"
#include "common/base/random.h"

#include <criterion/criterion.h>

typedef struct {
    PfMeasure measure, *measures[1];
    PfDescription outputs;
    PfRecipe recipe;
} OneMeasure;

static PfLayout *lay_out(OneMeasure *one, PfRuns runs, double range, double ci95)
{
    *one = (OneMeasure){PF_MEASURE__INIT, {&one->measure}, PF_DESCRIPTION__INIT, PF_RECIPE__INIT};
    one->measure.max = range;
    one->measure.ci95 = ci95;
    one->outputs.n_measures = 1;
    one->outputs.measures = one->measures;
    one->recipe.outputs = &one->outputs;
    one->recipe.min_runs = runs.min;
    one->recipe.max_runs = runs.max;
    return pf_layout_new(&one->recipe, NULL);
}

/* Adds the slice to @total by way of the bytes that a worker would send. */
static void add_slice(PfTally *total, const double *values, PfWork slice)
{
    g_autoptr(PfTally) tally = pf_tally_new(total->layout);
    g_autoptr(PfPacker) packer = pf_packer_new();
    g_autoptr(GByteArray) records = g_byte_array_new();
    pf_tally_start(tally, slice.first_run);
    for (uint32_t i = 0; i < slice.n_runs; i++)
        pf_tally_add_run(tally, &values[slice.first_run + i]);
    pf_tally_encode(tally, &values[slice.first_run], records);
    const ProtobufCBinaryData packed = pf_packer_pack(packer, records, false);
    PfSums sums;
    cr_assert(pf_packer_open(packer, total->layout, slice, packed, &sums));
    pf_tally_add_record(total, sums.records);
    packed.data[packed.len / 2] ^= 1;
    cr_assert_not(pf_packer_open(packer, total->layout, slice, packed, &sums));
    g_free(packed.data);
}

static void add_random_slices(PfTally *total, const double *values, PfRandom *random)
{
    const PfRuns runs = total->layout->runs;
    for (uint32_t start = 0, end; start < runs.max; start = end) {
        end = pf_round_end(runs, start);
        for (uint32_t run = start, size; run < end; run += size) {
            for (size = 1U << pf_random_below(random, 8); (run - start) % size != 0;)
                size /= 2;
            add_slice(total, values, (PfWork){0, 0, run, MIN(size, end - run)});
        }
    }
}

Test(tally, any_slicing_gives_the_same_bits)
{
    PfRandom random = pf_random_stream(1, 0, 0);
    for (int trial = 0; trial < 60; trial++) {
        double values[400];
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
            const double digits = pf_random_unit(&random) - 0.3;
            const double spread = ldexp(digits, (int)pf_random_below(&random, 80) - 30);
            const double tied = round(digits * 3);
            values[i] = i % (size_t)(11 + trial * 3) == 5 ? NAN : trial % 2 ? spread : tied;
        }
        PfRuns runs = {.min = 1 + pf_random_below(&random, 100)};
        runs.max = runs.min + pf_random_below(&random, 300);
        OneMeasure one;
        g_autoptr(PfLayout) layout = lay_out(&one, runs, 0, 0);
        g_autoptr(PfTally) whole = pf_tally_new(layout), sliced = pf_tally_new(layout);
        pf_tally_start(whole, 0);
        pf_tally_start(sliced, 0);
        pf_tally_expect(whole, runs.max);
        for (uint32_t run = 0; run < runs.max; run++)
            pf_tally_add_run(whole, &values[run]);
        add_random_slices(sliced, values, &random);
        cr_assert_arr_eq(pf_tally_moments(whole), pf_tally_moments(sliced), sizeof(PfMoment));
    }
}

Test(tally, a_small_spread_survives_a_large_mean)
{
    OneMeasure one;
    g_autoptr(PfLayout) layout = lay_out(&one, (PfRuns){4, 4}, 0, 0);
    g_autoptr(PfTally) tally = pf_tally_new(layout);
    pf_tally_start(tally, 0);
    const double offsets[] = {2, 6, 0, 6};
    for (size_t i = 0; i < 4; i++)
        pf_tally_add_run(tally, &(double){1e15 + offsets[i]});
    const PfMoment *moment = pf_tally_moments(tally);
    const PfSummary summary = pf_moment_summary(moment, NAN, NAN);
    cr_assert(summary.mean == 1e15 + 3.5 && summary.std == 3);
    cr_assert_float_eq(summary.ci95, sqrt(4 * 9 / 4.0 + 6 * 6), 1e-12);
    cr_assert(moment->min_run == 2 && moment->max_run == 1);
}

typedef enum { COIN, EXPONENTIAL, HEAVY_TAIL } Shape;

typedef struct {
    const char *name;
    Shape shape;
    double mean, range; /* A range of 0 is not declared. */
    PfRuns runs;
    double ci95;
} Situation;

static double draw(const Situation *situation, PfRandom *random)
{
    const double unit = pf_random_unit(random), wait = -log(1 - unit);
    if (situation->shape == COIN)
        return unit < situation->mean;
    return situation->shape == EXPONENTIAL ? wait : wait * wait / 2;
}

static double coverage(const Situation *situation)
{
    enum { TRIALS = 1500 };
    OneMeasure one;
    g_autoptr(PfLayout) layout = lay_out(&one, situation->runs, situation->range, situation->ci95);
    g_autoptr(PfTally) tally = pf_tally_new(layout);
    int covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        PfRandom random = pf_random_stream(2, pf_hash_text(situation->name), trial);
        pf_tally_start(tally, 0);
        do {
            for (const uint32_t end = tally->round_end; tally->n_runs < end;)
                pf_tally_add_run(tally, &(double){draw(situation, &random)});
        } while (!pf_tally_is_done(tally));
        const PfSummary summary =
            pf_tally_summary(tally, pf_tally_moments(tally), layout->fields, 0);
        covered += fabs(summary.mean - situation->mean) <= summary.ci95;
    }
    return (double)covered / TRIALS;
}

Test(tally, intervals_cover_rare_skewed_and_stopped_cases)
{
    const Situation situations[] = {
        {"rare", COIN, 0.01, 1, {64, 64}, 0},
        {"less rare", COIN, 0.07, 1, {64, 64}, 0},
        {"even", COIN, 0.5, 1, {256, 256}, 0},
        {"rare, stopped", COIN, 0.01, 1, {16, 4096}, 0.02},
        {"even, stopped", COIN, 0.4, 1, {8, 4096}, 0.1},
        {"exponential, stopped", EXPONENTIAL, 1, 8, {32, 4096}, 0.4},
        {"skewed", HEAVY_TAIL, 1, 0, {64, 64}, 0},
        {"skewed, stopped", HEAVY_TAIL, 1, 100, {32, 4096}, 0.4},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(situations); i++) {
        const double covered = coverage(&situations[i]);
        cr_expect_geq(covered, 0.93, "%s: %g", situations[i].name, covered);
    }
}

Test(tally, agreeing_runs_stop_early_only_within_a_declared_range)
{
    for (int range = 0; range <= 1; range++) {
        OneMeasure one;
        g_autoptr(PfLayout) layout = lay_out(&one, (PfRuns){64, 4096}, range, 0.1);
        g_autoptr(PfTally) tally = pf_tally_new(layout);
        pf_tally_start(tally, 0);
        while (tally->n_runs < 64)
            pf_tally_add_run(tally, &(double){0});
        cr_assert_eq(pf_tally_is_done(tally), range);
    }
}
