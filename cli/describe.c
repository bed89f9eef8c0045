#include "cli/commands.h"

#include "analysis/describe.h"
#include "cli/job_options.h"
#include "cli/worker_options.h"
#include "client/introspect.h"

static gboolean json;

static const GOptionEntry options[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON", NULL},
    {0},
};

static bool run(char **operands, GError **error)
{
    const PfModel *const *models = pf_offered_models(error);
    if (models == NULL)
        return false;
    if (operands[0] == NULL) {
        pf_describe_models(stdout, models, json);
        return true;
    }
    const PfThreadState *state;
    g_autoptr(PfCellRunner) runner =
        pf_introspect(operands[0], pf_job_overrides(), models, &state, error);
    if (runner != NULL)
        pf_describe_scenario(stdout, state->cached->scenario, json);
    return runner != NULL;
}

const PfCommand pf_describe_command = {
    .name = "describe",
    .operands = "[MODEL|JOB]",
    .summary = "List the models, or one model's parameters and measures.\n"
               "Given a job, it lists those that the job's own rules or level bring.",
    .example = "playfarm describe combat --set rules=thesis-quest-final",
    .max_operands = 1,
    .options = {options, pf_job_options, pf_simulator_options},
    .run = run,
};
