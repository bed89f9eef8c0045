#include "cli/job_options.h"

#include "cli/worker_options.h"
#include "client/compile/purpose.h"

static PfOverrides overrides;

const GOptionEntry pf_job_options[] = {
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &overrides.sets, "Set a parameter", "PATH=VALUE"},
    {"sweep", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &overrides.sweeps,
     "Add or replace an axis: A,B,C or FROM:TO:STEP", "PATH=VALUES"},
    {"runs", 0, 0, G_OPTION_ARG_FILENAME, &overrides.runs, "Runs in each cell", "N"},
    {"seed", 0, 0, G_OPTION_ARG_FILENAME, &overrides.seed, "The seed", "N"},
    {"over", 0, 0, G_OPTION_ARG_FILENAME, &overrides.overlay,
     "Lay this file's keys, parameters and axes over the job", "FILE"},
    {"max-failures", 0, 0, G_OPTION_ARG_FILENAME, &overrides.max_failures,
     "How many of a simulator's runs may fail (default: 0)", "N|N%"},
    {0},
};

const PfOverrides *pf_job_overrides(void)
{
    return &overrides;
}

PfCompiled *pf_compile_operand(const char *path, GError **error)
{
    const PfModel *const *models = pf_offered_models(error);
    g_autoptr(PfCompiled) compiled =
        models == NULL ? NULL : pf_compile_file(path, &overrides, models, error);
    return compiled != NULL && pf_check_purpose(compiled, path, error) ? g_steal_pointer(&compiled)
                                                                       : NULL;
}
