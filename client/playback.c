#include "client/playback.h"

#include "common/base/process.h"
#include "common/result/evidence.h"
#include "worker/cell_runner.h"
#include "worker/external/simulator.h"
#include "worker/run_control.h"

#include <math.h>

struct PfPlayback {
    PfCompiled *compiled;
    PfCellRunner *runner;
    PfThreadState *state;
    const double *values; /* Of the latest run, whose grids are still in the state; or NULL. */
    double *absent;       /* Those of a run that failed. */
    GError *failure;
};

static PfCompiled *recompile(const PfResult *result, const PfModel *const *models, GError **error)
{
    g_autoptr(GBytes) text = g_bytes_new(result->job, strlen(result->job));
    g_autoptr(PfNode) document = pf_job_file_parse(text, "its job", NULL, error);
    g_autoptr(PfInputs) inputs = document == NULL ? NULL : pf_result_inputs(result, error);
    PfCompiled *compiled = inputs == NULL ? NULL : pf_compile(document, inputs, models, error);
    if (compiled == NULL)
        pf_error_locate(error, pf_place(result->path, 0));
    return compiled;
}

static bool check_match(const PfResult *result, const PfCompiled *compiled, GError **error)
{
    const PfPlace place = pf_place(result->path, 0);
    const PfRecipe *recipe = compiled->job->recipe;
    bool same = recipe->n_axes == result->n_axes;
    for (size_t a = 0; same && a < recipe->n_axes; a++)
        same = recipe->axes[a]->length == result->axes[a]->length;
    return same || pf_refuse(error, place,
                             "its cells are not those of its job; use one of the results that it "
                             "was merged from");
}

PfPlayback *pf_playback_open_cells(const PfResult *result, const PfModel *const *models,
                                   GError **error)
{
    g_autoptr(PfPlayback) playback = g_new0(PfPlayback, 1);
    playback->compiled = recompile(result, models, error);
    if (playback->compiled == NULL || !check_match(result, playback->compiled, error))
        return NULL;
    g_autoptr(PfLoadedJob) loaded =
        pf_loaded_job_of(playback->compiled->model, playback->compiled->job, error);
    if (loaded == NULL)
        return NULL;
    playback->runner = pf_cell_runner_new(loaded);
    return g_steal_pointer(&playback);
}

PfPlayback *pf_playback_open(const PfResult *result, const PfModel *const *models, GError **error)
{
    const PfModel *model = pf_model_find(models, result->model, PF_NOWHERE, NULL);
    if (model == NULL || g_str_equal(model->version, result->model_version)) {
        g_autofree char *program = model != NULL ? pf_result_program(result) : NULL;
        if (program != NULL && !pf_model_has_version(model, program))
            pf_caution("the simulator '%s' has changed since %s was made, so its runs may differ.",
                       model->name, result->path);
        return pf_playback_open_cells(result, models, error);
    }
    pf_refuse(error, pf_place(result->path, 0),
              "this was made by version %s of '%s', and version %s would play other runs; run the "
              "job again",
              result->model_version, result->model, model->version);
    return NULL;
}

void pf_playback_free(PfPlayback *playback)
{
    if (playback == NULL)
        return;
    pf_cell_runner_free(playback->runner);
    pf_compiled_free(playback->compiled);
    g_clear_error(&playback->failure);
    g_free(playback->absent);
    g_free(playback);
}

const PfCompiled *pf_playback_job(const PfPlayback *playback)
{
    return playback->compiled;
}

static void forget_run(PfPlayback *playback)
{
    if (playback->state != NULL)
        pf_thread_state_flush_grids(playback->state, NULL);
    playback->values = NULL;
    g_clear_error(&playback->failure);
}

const PfScenario *pf_playback_seek(PfPlayback *playback, uint64_t cell, const double **values,
                                   GError **error)
{
    forget_run(playback);
    playback->state =
        pf_cell_runner_seek_cell(playback->runner, playback->compiled->job, cell, error);
    if (playback->state == NULL)
        return NULL;
    if (values != NULL)
        *values = playback->state->values;
    return playback->state->cached->scenario;
}

const double *pf_playback_run(PfPlayback *playback, uint32_t run, PfTrace *trace, GError **error)
{
    forget_run(playback);
    playback->values = pf_cell_runner_run(playback->runner, run, 0, trace, &playback->failure);
    if (playback->values != NULL)
        return playback->values;
    GError *trouble = g_error_copy(playback->failure);
    if (!pf_forgive_run(playback->compiled->job, &trouble)) {
        g_propagate_error(error, trouble);
        return NULL;
    }
    const size_t count = playback->compiled->layout->n_values;
    playback->absent = g_renew(double, playback->absent, count + 1);
    for (size_t i = 0; i < count; i++)
        playback->absent[i] = NAN;
    return playback->values = playback->absent;
}

const GError *pf_playback_failure(const PfPlayback *playback)
{
    return playback->failure;
}

void pf_playback_values(const PfPlayback *playback, const PfField *field, double *values)
{
    if (!field->measure->grid) {
        memcpy(values, playback->values + field->slot, field->size * sizeof *values);
        return;
    }
    const PfScenarioGrid *grid = &playback->state->cached->grids[field->slot];
    for (size_t i = 0; i < field->size; i++)
        values[i] = NAN;
    for (size_t i = 0; playback->failure == NULL && i < grid->size; i++)
        values[grid->positions[i]] =
            (double)playback->state->grids[grid->place][i] / (double)PF_GRID_UNIT;
}
