#include "tests/support/coverage.h"

#include "cli/simulations.h"
#include "client/compile/compile.h"
#include "common/sums/tally.h"
#include "worker/cell_runner.h"

#include <stdio.h>

typedef struct {
    const PfCompiled *compiled;
    uint32_t trials;
    PfSummary *summaries; /* By trial, then value. */
    PfMoment *totals;     /* By value, over all trials. */
} Trials;

static void play_trial(const Trials *trials, PfCellRunner *runner, PfTally *tally, uint32_t trial)
{
    const PfLayout *layout = trials->compiled->layout;
    g_autoptr(GError) error = NULL;
    pf_tally_start(tally, 0);
    do {
        for (const uint32_t end = tally->round_end; tally->n_runs < end;) {
            const uint32_t run = trial * layout->runs.max + tally->n_runs;
            const double *values = pf_cell_runner_run(runner, run, 0, NULL, &error);
            cr_assert_not_null(values, "%s", values == NULL ? error->message : "");
            pf_tally_add_run(tally, values);
        }
    } while (!pf_tally_is_done(tally));

    const PfMoment *moments = pf_tally_moments(tally);
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields; field++)
        for (size_t i = 0; !field->measure->grid && i < field->size; i++) {
            trials->summaries[trial * layout->n_values + field->slot + i] =
                pf_tally_summary(tally, moments, field, i);
            pf_moment_merge(&trials->totals[field->slot + i], &moments[field->slot + i]);
        }
}

/* A trial in which no run had the value claims nothing, and is not counted. */
static double coverage_of(const Trials *trials, uint64_t cell, const PfField *field, size_t index)
{
    const PfLayout *layout = trials->compiled->layout;
    const PfSummary truth = pf_moment_summary(&trials->totals[field->slot + index], NAN, NAN);
    double claims = 0, covered = 0, widths = 0;
    for (uint32_t trial = 0; trial < trials->trials; trial++) {
        const PfSummary one = trials->summaries[trial * layout->n_values + field->slot + index];
        claims += !isnan(one.mean);
        covered += fabs(one.mean - truth.mean) <= one.ci95;
        widths += isnan(one.ci95) ? 0 : one.ci95;
    }
    if (claims == 0)
        return 1;
    const double error = truth.std / sqrt(trials->totals[field->slot + index].count / claims);
    g_autofree char *name = pf_job_cell_name(trials->compiled->job, layout, cell);
    const char *line = text_of("%s[%zu] in %s: %.1f%% covered; %.4g +- %.3g, %.1f times 2 errors",
                               field->measure->name, index, name, 100 * covered / claims,
                               truth.mean, widths / claims, widths / claims / (2 * error));
    if (g_getenv("COVERAGE") != NULL)
        fprintf(stderr, "%s\n", line);
    cr_expect_geq(covered / claims, 0.93, "%s", line);
    return covered / claims;
}

static double lowest_coverage(const PfCompiled *compiled, PfCellRunner *runner, uint64_t cell,
                              uint32_t n_trials)
{
    const PfLayout *layout = compiled->layout;
    g_autofree PfSummary *summaries = g_new(PfSummary, (size_t)n_trials * layout->n_values + 1);
    g_autofree PfMoment *totals = g_new0(PfMoment, layout->n_values + 1);
    const Trials trials = {compiled, n_trials, summaries, totals};
    g_autoptr(PfTally) tally = pf_tally_new(layout);
    cr_assert(pf_cell_runner_seek_cell(runner, compiled->job, cell, NULL) &&
              pf_cell_runner_bounds(runner, tally->bounds, NULL));
    for (uint32_t trial = 0; trial < n_trials; trial++)
        play_trial(&trials, runner, tally, trial);

    double lowest = 1;
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields;
         field++) {
        if (field->measure->grid || field->ranking != NULL)
            continue;
        cr_expect(pf_measure_has_range(field->measure), "%s has no range", field->measure->name);
        for (size_t i = 0; i < field->size; i++)
            lowest = fmin(lowest, coverage_of(&trials, cell, field, i));
    }
    return lowest;
}

double expect_intervals_cover(const char *job, uint32_t trials)
{
    write_file("coverage.yaml", job);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfCompiled) compiled =
        pf_compile_file("coverage.yaml", &(PfOverrides){0}, pf_builtin_models, &error);
    cr_assert_not_null(compiled, "%s", compiled == NULL ? error->message : "");
    g_autoptr(PfLoadedJob) loaded = pf_loaded_job_of(compiled->model, compiled->job, NULL);
    g_autoptr(PfCellRunner) runner = pf_cell_runner_new(loaded);
    double lowest = 1;
    for (uint64_t cell = 0; cell < compiled->layout->n_cells; cell++)
        lowest = fmin(lowest, lowest_coverage(compiled, runner, cell, trials));
    return lowest;
}
