#include "cli/commands.h"

#include "analysis/replay.h"
#include "cli/job_options.h"
#include "cli/tools.h"
#include "cli/worker_options.h"

static PfReplayOptions chosen;
static char *log_path;
static int log_count = 1;

static const GOptionEntry options[] = {
    {"cell", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &chosen.cell,
     "Which cell: a label, a number or #INDEX, for each axis", "AXIS=VALUE"},
    {"run", 0, 0, G_OPTION_ARG_INT, &chosen.run, "Which of its runs, from 0 (the default)", "N"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &chosen.json, "Print the events as JSON", NULL},
    {"kept", 0, 0, G_OPTION_ARG_NONE, &chosen.shows_kept,
     "Show what was kept of your game's run, instead of playing it", NULL},
    {"files", 0, 0, G_OPTION_ARG_FILENAME, &chosen.files,
     "Write the files that were kept into this new folder", "FOLDER"},
    {"log", 0, 0, G_OPTION_ARG_FILENAME, &log_path,
     "Write a run of explore as a PathOS v2 log instead", "FILE|FOLDER"},
    {"count", 0, 0, G_OPTION_ARG_INT, &log_count, "With --log: this many runs, into a folder", "N"},
    {0},
};

static PfResult *open_operand(const char *path, GError **error)
{
    if (!g_regex_match_simple("\\.ya?ml$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        g_autofree char *changes = pf_overrides_text(pf_job_overrides());
        if (changes[0] == '\0')
            return pf_result_open(path, error);
        pf_refuse(error, PF_NOWHERE, "a result is replayed as it was run; drop%s", changes);
        return NULL;
    }
    g_autoptr(PfCompiled) compiled = pf_compile_operand(path, error);
    return compiled == NULL ? NULL : pf_result_of_job(compiled, path, error);
}

static bool write_logs(const PfResult *result, GError **error)
{
    const PfLogRequest request = {chosen.cell, chosen.run, log_count, log_path};
    const PfModel *model = pf_tools_of(pf_model_tools, result->model)->model;
    for (const PfModelTools *const *tools = pf_model_tools; *tools != NULL; tools++)
        if ((*tools)->write_logs != NULL)
            return (*tools)->write_logs(model, result, &request, error);
    return pf_refuse(error, pf_place("--log", 0), "this program writes no logs");
}

static bool run(char **operands, GError **error)
{
    g_autoptr(PfResult) result = open_operand(operands[0], error);
    if (result != NULL && log_path != NULL)
        return write_logs(result, error);
    if (result != NULL && log_count != 1)
        return pf_refuse(error, PF_NOWHERE, "--count goes with --log");
    const PfModel *const *models = result == NULL ? NULL : pf_offered_models(error);
    return models != NULL && pf_replay_print(stdout, result, models, &chosen, error);
}

const PfCommand pf_replay_command = {
    .name = "replay",
    .operands = "RESULT|JOB",
    .summary = "Play one run again, and tell what happened in it.",
    .example = "playfarm replay result.h5 --cell party=#0 --cell 'enemies=2 brute' --run 3",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_job_options, pf_simulator_options, pf_force_options},
    .run = run,
};
