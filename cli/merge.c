#include "cli/commands.h"

#include "analysis/merge/merge.h"
#include "cli/worker_options.h"
#include "common/base/number.h"

#include <stdio.h>

static char *output;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The joined result", "OUT.h5"},
    {0},
};

static bool run(char **operands, GError **error)
{
    if (output == NULL)
        return pf_refuse(error, PF_NOWHERE, "name the joined result with -o OUT.h5");
    PfMergeCount count;
    const PfModel *const *models = pf_offered_models(error);
    if (models == NULL || !pf_merge(operands, models, output, &count, error))
        return false;
    fprintf(stderr, "Wrote %s: %s cells\n", output, pf_count_text(count.n_cells).text);
    if (count.n_unfinished > 0)
        fprintf(stderr, "No part finished %s of them, so the result is marked as partial.\n",
                pf_count_text(count.n_unfinished).text);
    return true;
}

const PfCommand pf_merge_command = {
    .name = "merge",
    .operands = "RESULT RESULT...",
    .summary = "Join results of one job that was run over different cells.",
    .example = "playfarm merge weak.h5 strong.h5 -o all.h5",
    .min_operands = 2,
    .max_operands = G_MAXUINT,
    .options = {options, pf_simulator_options, pf_force_options},
    .run = run,
};
