/* What each key of a job file does to the result. */
#include "tests/support/farm.h"

#include <math.h>

FarmSuite(jobs);

static void run_toy(const char *output, const char *job)
{
    write_file("job.yaml", text_of("model: toy\n%s", job));
    shell_ok("toyfarm run job.yaml -o %s", output);
}

static void assert_values(const char *name, const double *expected, size_t count)
{
    const double *values = dataset("r.h5", name);
    for (size_t i = 0; i < count; i++)
        cr_assert(isnan(expected[i]) ? isnan(values[i]) : fabs(values[i] - expected[i]) < 1e-12,
                  "%s[%zu] is %g, not %g", name, i, values[i], expected[i]);
}
#define ASSERT_VALUES(name, ...) \
    assert_values(name, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static const char *dumped(const char *name)
{
    return shell_ok("h5dump -y -A 0 -d '%s' r.h5 | tr -d ' \\n'", name);
}

Test(jobs, axes_win_over_params_and_scales_come_last)
{
    run_toy("r.h5", "runs: 2\nparams: {spread: 0, mean: 7}\nsweep:\n"
                    "  boost: {scale: 'ME*', by: [1, 10]}\n"
                    "  first: {cases: {low: {mean: 1}, plain: {}}}\n"
                    "  second: {cases: {plain: , same: {mean: 1}}}\n");
    ASSERT_VALUES("value", 1, 1, 7, 1, 10, 10, 70, 10);
    assert_contains(dumped("mean"), "{1,7}");
    assert_contains(dumped("second.mean"), "{7,1}");
}

Test(jobs, a_table_keeps_its_order_notes_and_observations)
{
    write_file("data/t.csv", "Name;MEAN;observed.Value;note.who said;note.code\n"
                             "b;2,5;2,4;Ann;007\na;;;=1+1;8\n");
    run_toy("r.h5", "params: {spread: 0, mean: 7}\nsweep: {batch: {table: data/t.csv}}\n");
    ASSERT_VALUES("value", 2.5, 7);
    assert_contains(dumped("batch"), "{\"b\",\"a\"}");
    assert_contains(dumped("observed_value"), "{2.4,nan}");
    assert_contains(dumped("note_who_said"), "{\"Ann\",\"=1+1\"}");
    assert_contains(dumped("note_code"), "{\"007\",\"8\"}");
}

Test(jobs, options_change_the_job_as_the_file_would)
{
    run_toy("file.h5", "seed: 4\nruns: 9\nparams: {chance: 0.2}\n"
                       "sweep: {mean: {from: 0, to: 0.3, step: 0.1}, fault: [none]}\n");
    write_file("bare.yaml", "model: toy\nparams: {chance: 0.9}\nsweep: {mean: [5]}\n");
    shell_ok("toyfarm run bare.yaml --seed 4 --runs 9 --set chance=0.2 --sweep mean=0:0.3:0.1 "
             "--sweep fault=none -o options.h5");
    cr_assert(same_bytes("file.h5", "options.h5"));
}

Test(jobs, a_set_that_may_not_do_what_was_meant_is_refused_or_warned_of)
{
    write_file("job.yaml", "model: toy\nparams: {mean: 1}\nsweep:\n  mean: [2, 3]\n"
                           "  some: {cases: {a: {chance: 1}, b: {}}}\n");
    cr_assert_str_empty(shell("toyfarm check job.yaml --set chance=0").err);
    assert_refused("toyfarm check job.yaml --set Mean=4",
                   "the axis 'mean' sets Mean in every cell");
    assert_contains(shell("toyfarm check job.yaml --set spread=10,20").err, "the one number 10.2;");
}

Test(jobs, widening_or_reordering_leaves_old_cells_alone)
{
    run_toy("small.h5", "sweep: {mean: [1, 2], chance: [0.3]}\n");
    run_toy("wide.h5", "sweep: {chance: [0.1, 0.30], mean: [2, 5, 1.0]}\n");
    const double *small = dataset("small.h5", "value"), *wide = dataset("wide.h5", "value");
    cr_assert(small[0] == wide[5] && small[1] == wide[3]);
    cr_assert_neq(wide[0], wide[3]);
}

Test(jobs, paired_cells_share_their_streams)
{
    run_toy("r.h5", "sweep: {chance: [0.2, 0.8]}\npaired: [chance]\n");
    cr_assert_eq(dataset("r.h5", "value")[0], dataset("r.h5", "value")[1]);
}

Test(jobs, a_sample_is_even_and_starts_any_larger_one)
{
    const char *job = "runs: 1\nparams: {spread: 0}\n"
                      "sweep: {box: {sample: %d, ranges: {mean: [10, 20], faulty_run: [0, 3]}}}\n";
    run_toy("small.h5", text_of(job, 50));
    run_toy("r.h5", text_of(job, 100));
    const double *values = dataset("r.h5", "value");
    cr_assert_arr_eq(dataset("small.h5", "value"), values, 50 * sizeof(double));
    int tenths[10] = {0};
    for (size_t i = 0; i < 100; i++)
        tenths[(int)(values[i] - 10)]++;
    for (size_t i = 0; i < 10; i++)
        cr_assert(tenths[i] >= 8 && tenths[i] <= 12);
}

Test(jobs, shapes_that_differ_are_united_and_padded)
{
    run_toy("r.h5", "runs: 3\nsweep: {size: [1, 2]}\n");
    assert_contains(dumped("part"), "{\"a\",\"b\"}");
    ASSERT_VALUES("parts", 1, NAN, 1, 2);
    ASSERT_VALUES("heat", 1, NAN, NAN, NAN);
    const double *heat = dataset("r.h5", "heat") + 4;
    cr_assert_float_eq(heat[0] + heat[1] + heat[2] + heat[3], 1, 1e-12);
}

Test(jobs, statistics_agree_with_the_kept_runs)
{
    enum { RUNS = 1000 };
    run_toy("r.h5", "runs: 1000\nkeep_runs: true\nparams: {chance: 0.25}\n"
                    "histograms: {value: {from: -0.25, to: 0.25, bins: 2}}\n");
    const double *runs = dataset("r.h5", "value_runs");
    double sum = 0, squares = 0, bins[4] = {0};
    size_t least = 0;
    for (size_t i = 0; i < RUNS; i++) {
        sum += runs[i];
        squares += runs[i] * runs[i];
        bins[(int)((runs[i] + 0.5) * 4)]++;
        least = runs[i] < runs[least] ? i : least;
    }
    ASSERT_VALUES("value", sum / RUNS);
    ASSERT_VALUES("value_std", sqrt((squares - sum * sum / RUNS) / (RUNS - 1)));
    ASSERT_VALUES("value_min", runs[least]);
    ASSERT_VALUES("value_min_run", least);
    assert_values("value_hist", bins, 4);
    cr_assert_float_eq(*dataset("r.h5", "value_p90"), 0.4, 0.03);
    ASSERT_VALUES("prize", 10);
    ASSERT_VALUES("prize_count", *dataset("r.h5", "hit") * RUNS);
    assert_contains(shell_ok("toyfarm replay r.h5 --run %zu", least),
                    text_of("value = %.6g\n", runs[least]));
}

Test(jobs, cells_stop_at_the_first_doubling_that_is_enough)
{
    run_toy("r.h5", "runs: {min: 10, max: 500, ci95: {hit: 0.06}}\nsweep: {chance: [0, 0.1, 0.5]}");
    ASSERT_VALUES("runs", 80, 160, 320);
    run_toy("r.h5", "runs: {min: 10, max: 500, ci95: {hit: 0.001}}\n");
    ASSERT_VALUES("runs", 500);
}

Test(jobs, large_results_have_every_cell_in_its_place)
{
    run_toy("r.h5", "runs: 1\nparams: {spread: 0}\nmeasures: [value]\nsweep:\n"
                    "  sign: {scale: mean, by: [1, -1]}\n  mean: {from: 1, to: 70001}\n");
    const double *values = dataset("r.h5", "value_max");
    for (int i = 0; i < 70001; i++)
        if (values[i] != i + 1 || values[70001 + i] != -i - 1)
            cr_assert_fail("cell %d", i);
}

Test(jobs, a_result_holds_its_files_but_not_their_place)
{
    write_file("one/data.txt", "12345");
    write_file("other/data.txt", "12345");
    write_file("one/job.yaml", "model: toy\nparams: {spread: 0, file: data.txt}\n");
    write_file("absolute.yaml", "model: toy\nparams: {spread: 0}\n");
    shell_ok("toyfarm run one/job.yaml -o r.h5 && "
             "toyfarm run absolute.yaml --set file=$PWD/other/data.txt -o a.h5 && rm -r one other");
    cr_assert(same_bytes("r.h5", "a.h5"));
    assert_contains(shell_ok("toyfarm replay r.h5"), "value = 5\n");
}

Test(jobs, check_counts_cells_and_runs)
{
    write_file("job.yaml",
               "model: toy\nruns: 1000\nsweep: {mean: {from: 1, to: 30}, size: [1, 2]}");
    assert_contains(shell_ok("toyfarm check job.yaml"), "cells     60\nruns      60,000\n");
    assert_contains(shell_ok("toyfarm check job.yaml --json"), "\"runs\": 60000");
}

Test(jobs, check_says_when_a_job_is_beyond_the_machine)
{
    write_file("job.yaml", "model: toy\nruns: 1e9\n"
                           "sweep: {mean: {from: 1, to: 1e6}, spread: {from: 1, to: 1e6}}");
    const Outcome outcome = shell("toyfarm check job.yaml");
    assert_contains(outcome.out, " years on ");
    assert_contains(outcome.err, "warning: job.h5: the result would take about");
}

Test(jobs, every_simulation_has_a_starter_that_runs_and_a_description)
{
    shell_ok("for model in $(playfarm describe | cut -d' ' -f1 | grep -vx logs); do playfarm init "
             "$model $model && "
             "playfarm check $model/job.yaml && playfarm describe $model | grep Measures: && "
             "playfarm describe $model/job.yaml --json || exit 1; done");
    assert_refused("playfarm init combat combat", "this file exists");
}

Test(jobs, every_help_ends_with_an_example)
{
    shell_ok(
        "for command in $(playfarm --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\).*/\\1/p')"
        "; do playfarm $command --help | sed -n '/^Example/,$p' | grep -q playfarm || exit 1; "
        "done; test -n \"$command\"");
}
