#include "cli/commands.h"

#include "cli/job_options.h"
#include "cli/search_options.h"
#include "cli/worker_options.h"
#include "client/farm/link_options.h"
#include "search/sensitivity/sensitivity.h"

static PfSensitivityRequest request = {.percent = 10};
static char *step;

static const GOptionEntry options[] = {
    {"vary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.patterns,
     "The parameters to try, such as 'monsters.*.hp'", "PATTERN"},
    {"measure", 'm', 0, G_OPTION_ARG_FILENAME, &request.measure, "What they should move",
     "MEASURE"},
    {"by", 0, 0, G_OPTION_ARG_FILENAME, &step, "The size of a step (default: 10%)", "PERCENT"},
    {0},
};

static bool run(char **operands, GError **error)
{
    if (step != NULL && !pf_text_number(g_strstrip(g_strdelimit(step, "%", ' ')), "the step",
                                        pf_place("--by", 0), &request.percent, error))
        return false;
    g_auto(PfChosenSearch) chosen = {0};
    if (!pf_chosen_search_read(&chosen, operands[0], error) ||
        !pf_chosen_search_start(&chosen, operands[0], error))
        return false;
    g_autoptr(PfSensitivity) sensitivity = pf_sensitivity_measure(chosen.search, &request, error);
    if (sensitivity == NULL)
        return false;
    (pf_search_wants_json() ? pf_sensitivity_print_json : pf_sensitivity_print)(stdout,
                                                                                sensitivity);
    return pf_search_picture() == NULL ||
           pf_sensitivity_plot(sensitivity, pf_search_picture(), error);
}

const PfCommand pf_sensitivity_command = {
    .name = "sensitivity",
    .operands = "JOB",
    .summary = "Rank parameters by their effect on a measure.\n"
               "It works here or, with --connect, on a coordinator. --runs sets the precision.",
    .example = "playfarm sensitivity boss.yaml --vary 'monsters.*' --measure wipe -o effects.png",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_search_options, pf_job_options, pf_thread_options, pf_link_options,
                pf_simulator_options, pf_force_options},
    .run = run,
    .stops_in_order = true,
};
