#include "cli/commands.h"

#include "analysis/check_summary.h"
#include "cli/job_options.h"
#include "cli/reuse_options.h"
#include "cli/tools.h"
#include "cli/worker_options.h"
#include "client/compile/probe.h"
#include "client/farm/output.h"
#include "common/base/process.h"
#include "worker/cell_runner.h"

static gboolean json;

static const GOptionEntry options[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON", NULL},
    {0},
};

/* Only a warning, since the job may be meant for another disk. */
static void warn_of_output(const char *job_path, const PfLayout *layout)
{
    g_autofree char *output = pf_output_default(job_path);
    g_autoptr(GError) trouble = NULL;
    if (!pf_output_check(output, layout, &trouble))
        pf_caution("%s", trouble->message);
}

/** Those of the job's first cell. */
static void print_notes(const PfCompiled *compiled)
{
    const PfModelTools *tools = pf_tools_of(pf_model_tools, compiled->model->name);
    if (tools->notes == NULL)
        return;
    g_autoptr(PfLoadedJob) loaded = pf_loaded_job_of(compiled->model, compiled->job, NULL);
    g_autoptr(PfCellRunner) runner = loaded != NULL ? pf_cell_runner_new(loaded) : NULL;
    const PfThreadState *state =
        runner != NULL ? pf_cell_runner_seek_cell(runner, compiled->job, 0, NULL) : NULL;
    const GPtrArray *notes = state != NULL ? tools->notes(state->cached->scenario->data) : NULL;
    for (guint i = 0; notes != NULL && i < notes->len; i++)
        pf_caution("%s", (const char *)notes->pdata[i]);
}

static bool run(char **operands, GError **error)
{
    unsigned threads;
    if (!pf_chosen_threads(1, &threads, error))
        return false;
    g_autoptr(PfCompiled) compiled = pf_compile_operand(operands[0], error);
    PfForecast forecast;
    PfRunStore store;
    if (compiled == NULL || !pf_chosen_reuse(compiled, &store, error))
        return false;
    if (!pf_probe_simulator(compiled, error) || !pf_forecast(compiled, &store, &forecast, error)) {
        pf_error_locate(error, pf_place(operands[0], 0));
        return false;
    }
    (json ? pf_check_summary_print_json : pf_check_summary_print)(stdout, compiled, &forecast,
                                                                  threads);
    print_notes(compiled);
    warn_of_output(operands[0], compiled->layout);
    return true;
}

const PfCommand pf_check_command = {
    .name = "check",
    .operands = "JOB",
    .summary = "Check a job, and say how much time and disk it will take.",
    .example = "playfarm check job.yaml --runs 1000",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_thread_options, pf_job_options, pf_reuse_options, pf_simulator_options},
    .run = run,
};
