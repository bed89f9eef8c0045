#include "cli/commands.h"

#include "cli/job_options.h"
#include "cli/search_options.h"
#include "cli/worker_options.h"
#include "client/farm/link_options.h"
#include "search/tune/print.h"

static PfTuneRequest request;
static char *values_file;

static const GOptionEntry options[] = {
    {"vary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.vary,
     "Parameters to find, and their range (default: 50%:200%)", "PATTERN=LOW:HIGH"},
    {"target", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.targets,
     "What a measure should average over the job's cells; with --along, a curve A:B:C",
     "MEASURE=VALUE"},
    {"along", 0, 0, G_OPTION_ARG_FILENAME, &request.along,
     "Give each value of this axis or descriptor its own target", "NAME"},
    {"targets", 0, 0, G_OPTION_ARG_FILENAME, &request.table, "A table of cells and their targets",
     "TABLE"},
    {"match", 0, 0, G_OPTION_ARG_FILENAME, &request.match, "Fit to imported logs of real play",
     "LOGS.h5"},
    {"write", 0, 0, G_OPTION_ARG_FILENAME, &values_file, "Save the values, for a job to include",
     "FILE"},
    {0},
};

static bool run(char **operands, GError **error)
{
    g_auto(PfChosenSearch) chosen = {0};
    if ((values_file != NULL && !pf_overwrite_check(values_file, &pf_tuned_values_kind, error)) ||
        !pf_chosen_search_read(&chosen, operands[0], error))
        return false;
    pf_tune_drop_axes(chosen.document, &request);
    if (!pf_chosen_search_start(&chosen, operands[0], error))
        return false;
    g_autoptr(PfTuneProblem) problem = pf_tune_problem_new(chosen.search, &request, error);
    g_autoptr(PfTuning) tuning = problem != NULL ? pf_tune(problem, error) : NULL;
    if (tuning == NULL)
        return false;
    (pf_search_wants_json() ? pf_tuning_print_json : pf_tuning_print)(stdout, tuning);
    return (pf_search_picture() == NULL || pf_tuning_plot(tuning, pf_search_picture(), error)) &&
           pf_tuning_succeeded(tuning, error) &&
           (values_file == NULL || pf_tuning_write(tuning, values_file, error));
}

const PfCommand pf_tune_command = {
    .name = "tune",
    .operands = "JOB",
    .summary = "Find the values of parameters at which measures meet their targets.\n"
               "It works here or, with --connect, on a coordinator. --runs sets the precision.",
    .example =
        "playfarm tune ladder.yaml --vary 'monsters.*.hp' --target wipe=0.1:0.5 --along enemies",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_search_options, pf_job_options, pf_thread_options, pf_link_options,
                pf_simulator_options, pf_force_options},
    .run = run,
    .stops_in_order = true,
};
