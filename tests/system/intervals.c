/* Ranges, from the model, the cell or the job, and what intervals say without one. */
#include "tests/support/coverage.h"
#include "tests/support/farm.h"

#include <math.h>

FarmSuite(intervals);

static Outcome run_toy(const char *job)
{
    write_file("job.yaml", text_of("model: toy\n%s\n", job));
    return shell("toyfarm run job.yaml -q -o r.h5");
}

Test(intervals, follow_the_bounds_of_each_cell)
{
    cr_assert_eq(run_toy("runs: 64\nparams: {bounded: true}\nsweep: {spread: [0, 1, 100]}").status,
                 0);
    const double *ci95 = dataset("r.h5", "value_ci95"), *std = dataset("r.h5", "value_std");
    const double spreads[] = {0, 1, 100};
    for (size_t i = 0; i < 3; i++)
        cr_expect_float_eq(ci95[i], hypot(2 * std[i] / 8, 4 * spreads[i] / 64), 1e-9);
}

Test(intervals, are_never_wider_than_the_range_allows)
{
    cr_assert_eq(run_toy("runs: 1\nparams: {mean: 10, bounded: true}").status, 0);
    cr_expect_eq(dataset("r.h5", "hit_ci95")[0], 1);
    cr_expect_float_eq(dataset("r.h5", "value_ci95")[0],
                       0.5 + fabs(dataset("r.h5", "value")[0] - 10), 1e-9);
}

Test(intervals, without_a_range_nothing_stops_early_or_claims_certainty)
{
    const char *runs = "runs: {min: 8, max: 512, ci95: {prize: 2}}";
    assert_contains(run_toy(runs).err, "'prize' has no range, so every cell plays all 512 runs");
    cr_expect_eq(dataset("r.h5", "runs")[0], 512);
    cr_expect(isnan(dataset("r.h5", "prize_ci95")[0]));

    cr_expect_str_empty(run_toy(text_of("%s\nranges: {prize: [0, 10]}", runs)).err);
    cr_expect_leq(dataset("r.h5", "runs")[0], 64);
    cr_expect_eq(dataset("r.h5", "prize_ci95")[0], 40 / dataset("r.h5", "prize_count")[0]);
}

Test(intervals, every_output_marks_approximate_ones)
{
    cr_assert_eq(run_toy("sweep: {mean: [0, 1]}\nmeasures: [value, hit]").status, 0);
    assert_contains(shell_ok("playfarm show r.h5"), "Intervals of value are approximate");
    assert_contains(shell_ok("playfarm diff r.h5 r.h5"), "Intervals of value are approximate");
    assert_contains(shell_ok("playfarm show r.h5 --json"), "\"approximate\": true");
    assert_contains(shell_ok("playfarm export r.h5"), "hit_max,value_ci95_approximate\n");
    assert_contains(shell_ok("playfarm export r.h5 --x mean"), "value_ci95_approximate\n");
    assert_contains(shell_ok("playfarm report r.h5 >/dev/null && cat r.html"),
                    "\"isApproximate\":true");

    cr_assert_eq(run_toy("measures: [value]\nranges: {value: [-0.5, 0.5]}").status, 0);
    cr_assert_null(strstr(shell_ok("playfarm show r.h5"), "approximate"));
    cr_assert_eq(run_toy("measures: [value]\nranges: {value: [0, 0.5]}").status, 0);
    assert_contains(shell_ok("playfarm show r.h5"), "approximate");
}

Test(intervals, a_bad_range_is_refused)
{
    assert_contains(run_toy("ranges: {prize: 10}").err,
                    "job.yaml:2: write the range of 'prize' as");
    assert_contains(run_toy("ranges: {prize: [3, 3]}").err, "must go from low to high");
    assert_contains(run_toy("ranges: {heat: [0, 1]}").err, "is a grid");
    assert_contains(run_toy("ranges: {price: [0, 1]}").err, "did you mean 'prize'");
}

Test(intervals, cover_a_chance_in_a_real_fight)
{
    expect_intervals_cover("model: combat\nmeasures: [wipe]\nsweep: {enemies.brute: [2, 4]}", 100);
}
