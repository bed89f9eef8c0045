#include "cli/commands.h"

#include "cli/job_options.h"
#include "cli/terminal.h"
#include "cli/worker_options.h"
#include "client/farm/link_options.h"
#include "common/base/process.h"
#include "search/tune/print.h"

static PfTuneRequest request;
static gboolean json, quiet;

static const GOptionEntry options[] = {
    {"vary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.vary, "A parameter to find, and its range",
     "PATH=LOW:HIGH"},
    {"target", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.targets,
     "What a measure should average over the job's cells", "MEASURE=VALUE"},
    {"match", 0, 0, G_OPTION_ARG_FILENAME, &request.match, "Fit to imported logs of real play",
     "LOGS.h5"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON", NULL},
    {"quiet", 'q', 0, G_OPTION_ARG_NONE, &quiet, "Show no progress", NULL},
    {0},
};

static bool run(char **operands, GError **error)
{
    PfLocalOptions local = {.quiet = quiet};
    if (!pf_chosen_threads(1, &local.threads, error) || !(local.models = pf_offered_models(error)))
        return false;
    g_autofree char *path = g_strconcat(
        strpbrk(operands[0], "./") || g_str_equal(operands[0], "-") ? "" : "./", operands[0], NULL);
    request.job = path;
    request.overrides = pf_job_overrides();
    request.models = local.models;
    g_autoptr(PfTuneProblem) problem = pf_tune_problem_new(&request, error);
    pf_catch_stop_signals();
    pf_catch_run_crashes();
    g_autoptr(PfRunner) runner = problem ? pf_runner_new(&local, pf_chosen_link(), error) : NULL;
    g_autoptr(PfTuning) tuning = runner == NULL ? NULL : pf_tune(problem, runner, quiet, error);
    if (tuning == NULL)
        return false;
    (json ? pf_tuning_print_json : pf_tuning_print)(stdout, problem, tuning);
    return pf_tuning_succeeded(tuning, error);
}

const PfCommand pf_tune_command = {
    .name = "tune",
    .operands = "JOB",
    .summary = "Find the values of parameters at which measures meet their targets.\n"
               "It works here or, with --connect, on a coordinator. --runs sets the precision.",
    .example = "playfarm tune boss.yaml --vary heroes.knight.hp=100:600 --target wipe=0.3",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_job_options, pf_thread_options, pf_link_options, pf_simulator_options},
    .run = run,
};
