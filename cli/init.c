#include "cli/commands.h"

#include "cli/simulations.h"
#include "cli/tools.h"
#include "client/compile/compile.h"
#include "client/starter.h"

#include <stdio.h>

static char *level, *project;
static gboolean as_rules;
static char **settings;

static const GOptionEntry options[] = {
    {"level", 0, 0, G_OPTION_ARG_FILENAME, &level,
     "For explore or arena: write the job for this map", "FILE"},
    {"from", 0, 0, G_OPTION_ARG_FILENAME, &project,
     "For combat: write the job for this RPG Maker project", "FOLDER"},
    {"as-rules", 0, 0, G_OPTION_ARG_NONE, &as_rules,
     "With --from: also write its rules out as YAML", NULL},
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings,
     "With --level: a setting, as for `playfarm level`; with --from, a parameter", "NAME=VALUE"},
    {0},
};

static bool start_from_source(const PfModel *model, const char *folder, GError **error)
{
    const PfModelTools *tools = pf_tools_of(pf_model_tools, model->name);
    if (project != NULL ? tools->start_project == NULL || level != NULL
                        : level == NULL || tools->start_job == NULL || as_rules)
        return pf_refuse(error, PF_NOWHERE,
                         "--level and --set are for `init explore --level FILE`, or arena; --from, "
                         "--as-rules and --set for `init combat --from PROJECT`");
    g_autofree char *job = project != NULL
                               ? tools->start_project(project, settings, as_rules, folder, error)
                               : tools->start_job(level, settings, folder, error);
    if (job == NULL)
        return false;
    puts(job);
    fflush(stdout);
    fprintf(stderr, "Next: playfarm run %s\n", job);
    return true;
}

static bool run(char **operands, GError **error)
{
    const char *folder = operands[1] != NULL ? operands[1] : ".";
    const PfModel *model = pf_model_find(pf_builtin_models, operands[0], PF_NOWHERE, error);
    if (model != NULL && (level != NULL || project != NULL || settings != NULL || as_rules))
        return start_from_source(model, folder, error);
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
    .options = {options},
    .run = run,
};
