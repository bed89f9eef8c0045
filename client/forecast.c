#include "client/forecast.h"

#include "common/base/process.h"
#include "common/result/write/plan.h"
#include "worker/cell_runner.h"
#include "worker/run_control.h"

#define TRIAL_SECONDS 0.25
enum { MOST_TRIAL_CELLS = 2000, RUNS_PER_TRIAL_CELL = 64 };

typedef struct {
    double seconds, end;
    uint64_t runs;
} Trial;

static bool try_cell(PfCellRunner *runner, const PfCompiled *compiled, uint64_t cell, Trial *trial,
                     GError **error)
{
    PfThreadState *state = pf_cell_runner_seek_cell(runner, compiled->job, cell, error);
    if (state == NULL || !pf_thread_state_prepare(state, error))
        return false;
    /* Starts small, since a simulator that works in batches plays all that it is promised. */
    const uint32_t most = MIN(compiled->layout->runs.min, RUNS_PER_TRIAL_CELL);
    const uint32_t count = (uint32_t)MIN(most, trial->runs / 4 + 1);
    const double start = pf_now();
    for (uint32_t run = 0; run < count; run++) {
        if (pf_cell_runner_run(runner, run, count - run - 1, NULL, error) == NULL &&
            !pf_forgive_run(compiled->job, error))
            return false;
        trial->runs++;
    }
    trial->seconds += pf_now() - start;
    return true;
}

bool pf_forecast(const PfCompiled *compiled, const PfRunStore *store, PfForecast *forecast,
                 GError **error)
{
    const PfLayout *layout = compiled->layout;
    g_autoptr(PfLoadedJob) loaded = pf_loaded_job_of(compiled->model, compiled->job, error);
    if (loaded == NULL)
        return false;
    g_autoptr(PfCellRunner) runner = pf_cell_runner_new(loaded);
    PfRandom random = pf_random_stream(0, 0, 0);
    Trial trial = {.end = pf_now() + TRIAL_SECONDS};
    for (size_t i = 0; i < MOST_TRIAL_CELLS && (trial.runs == 0 || pf_now() < trial.end); i++) {
        const uint64_t cell = pf_random_bits(&random) % layout->n_cells;
        if (!try_cell(runner, compiled, cell, &trial, error)) {
            g_autofree char *name = pf_job_cell_name(compiled->job, layout, cell);
            g_prefix_error(error, "a run of %s failed: ", name);
            return false;
        }
    }
    PfReuse reuse;
    pf_run_store_reuse(store, compiled->job, NULL, &reuse, NULL);
    const double cells_left = (double)(layout->n_cells - reuse.whole_cells);
    const double begun = (double)(reuse.runs - reuse.runs_in_whole_cells);
    *forecast = (PfForecast){.seconds_per_run = trial.seconds / (double)trial.runs,
                             .least_runs = MAX(cells_left * layout->runs.min - begun, 0),
                             .most_runs = cells_left * layout->runs.max - begun,
                             .reused_runs = reuse.runs,
                             .bytes = pf_plan_bytes(layout, layout->runs.min)};
    return true;
}
