#include "cli/commands.h"

#include "client/compile/compile.h"
#include "client/starter.h"
#include "models/models.h"

#include <stdio.h>

static bool run(char **operands, GError **error)
{
    const char *folder = operands[1] != NULL ? operands[1] : ".";
    const PfModel *model = pf_model_find(pf_builtin_models, operands[0], PF_NOWHERE, error);
    g_autoptr(GPtrArray) paths = model == NULL ? NULL : pf_starter_write(model, folder, error);
    if (paths == NULL)
        return false;
    for (size_t i = 0; i < paths->len; i++)
        puts(paths->pdata[i]);
    fflush(stdout);
    g_autofree char *job = g_build_filename(operands[1] != NULL ? folder : "", "job.yaml", NULL);
    fprintf(stderr, "Next: playfarm run %s\n", job);
    return true;
}

const PfCommand pf_init_command = {
    .name = "init",
    .operands = "MODEL [DIR]",
    .summary = "Write a commented starter job, with its files.",
    .example = "playfarm init combat my-game",
    .min_operands = 1,
    .max_operands = 2,
    .run = run,
};
