#include "cli/commands.h"

#include "cli/job_options.h"
#include "cli/search_options.h"
#include "cli/worker_options.h"
#include "client/farm/link_options.h"
#include "search/best/best.h"

static PfBestRequest request = {.top = 1, .tolerance = NAN};

static const GOptionEntry options[] = {
    {"maximize", 0, 0, G_OPTION_ARG_FILENAME, &request.maximize,
     "The measure that should be highest", "MEASURE"},
    {"minimize", 0, 0, G_OPTION_ARG_FILENAME, &request.minimize, "Or the one that should be lowest",
     "MEASURE"},
    {"top", 0, 0, G_OPTION_ARG_INT, &request.top, "How many to find (default: 1)", "K"},
    {"axis", 0, 0, G_OPTION_ARG_FILENAME, &request.axis,
     "Rank this axis's values, averaged over the others", "NAME"},
    {"tolerance", 0, 0, G_OPTION_ARG_DOUBLE, &request.tolerance,
     "A difference too small to matter (default: 1% of the runs' range)", "DELTA"},
    {0},
};

static bool run(char **operands, GError **error)
{
    g_auto(PfChosenSearch) chosen = {0};
    if (!pf_chosen_search_read(&chosen, operands[0], error) ||
        !pf_chosen_search_start(&chosen, operands[0], error))
        return false;
    g_autoptr(PfBest) best = pf_best_find(chosen.search, &request, error);
    if (best == NULL)
        return false;
    (pf_search_wants_json() ? pf_best_print_json : pf_best_print)(stdout, best);
    return pf_search_picture() == NULL || pf_best_plot(best, pf_search_picture(), error);
}

const PfCommand pf_best_command = {
    .name = "best",
    .operands = "JOB",
    .summary = "Find the best cells of a job, with few runs on clear losers.\n"
               "It works here or, with --connect, on a coordinator. --runs limits a cell's runs.",
    .example = "playfarm best builds.yaml --maximize win --axis party --top 3 -o best.png",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_search_options, pf_job_options, pf_thread_options, pf_link_options,
                pf_simulator_options, pf_force_options},
    .run = run,
    .stops_in_order = true,
};
