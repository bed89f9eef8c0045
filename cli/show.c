#include "cli/commands.h"

#include "analysis/show/show.h"
#include "cli/view_options.h"

static gboolean as_json;

static const GOptionEntry options[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON, for scripts", NULL},
    {0},
};

static bool run(char **operands, GError **error)
{
    g_autoptr(PfResult) result = pf_result_open(operands[0], error);
    return result != NULL && pf_show(stdout, result, &pf_view_request, as_json, error);
}

const PfCommand pf_show_command = {
    .name = "show",
    .operands = "RESULT",
    .summary = "Summarise a result, and print a matrix of one measure.",
    .example = "playfarm show matrix.h5 --x enemy_rating --y party_strength",
    .min_operands = 1,
    .max_operands = 1,
    .options = {pf_measure_options, pf_view_options, options},
    .run = run,
};
