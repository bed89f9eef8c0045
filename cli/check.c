#include "cli/commands.h"

#include "analysis/outlook.h"
#include "cli/job_options.h"
#include "cli/worker_options.h"
#include "client/compile/probe.h"

static gboolean json;

static const GOptionEntry options[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON", NULL},
    {0},
};

static bool run(char **operands, GError **error)
{
    unsigned threads;
    if (!pf_chosen_threads(1, &threads, error))
        return false;
    g_autoptr(PfCompiled) compiled = pf_compile_operand(operands[0], error);
    PfForecast forecast;
    if (compiled == NULL)
        return false;
    if (!pf_probe_simulator(compiled, error) || !pf_forecast(compiled, &forecast, error)) {
        pf_error_locate(error, pf_place(operands[0], 0));
        return false;
    }
    (json ? pf_outlook_print_json : pf_outlook_print)(compiled, &forecast, threads);
    return true;
}

const PfCommand pf_check_command = {
    .name = "check",
    .operands = "JOB",
    .summary = "Check a job, and say how much time and disk it will take.",
    .example = "playfarm check job.yaml --runs 1000",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_thread_options, pf_job_options, pf_simulator_options},
    .run = run,
};
