/* Whole jobs on several threads, for ThreadSanitizer to watch. */
#include "cli/simulations.h"
#include "client/farm/local.h"
#include "client/starter.h"

#include <stdio.h>
#include <unistd.h>

static bool run_starter(PfLocalFarm *farm, const PfModel *model, const char *output, GError **error)
{
    g_autoptr(PfInputs) inputs = pf_starter_inputs(model);
    GBytes *text = pf_inputs_find(inputs, PF_NOWHERE, "job.yaml")->bytes;
    g_autoptr(PfNode) document = pf_job_file_parse(text, "job", &(PfOverrides){.runs = "3"}, error);
    g_autoptr(PfCompiled) compiled = pf_compile(document, inputs, pf_builtin_models, error);
    return compiled != NULL &&
           pf_local_farm_run(farm, &(PfLocalJob){compiled, model->name, "", output}, NULL, error);
}

int main(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("playfarm-threads-XXXXXX", NULL);
    g_autofree char *output = g_build_filename(folder, "result.h5", NULL);
    const PfLocalOptions options = {.models = pf_builtin_models, .threads = 4, .quiet = true};
    g_autoptr(PfLocalFarm) farm = pf_local_farm_new(&options, &error);
    for (const PfModel *const *model = pf_builtin_models; *model != NULL && error == NULL; model++)
        if ((*model)->starter != NULL)
            run_starter(farm, *model, output, &error);
    unlink(output);
    rmdir(folder);
    puts(error == NULL ? "threads: no race in any model's starter job" : error->message);
    return error != NULL;
}
