#include "cli/commands.h"

#include "analysis/export/export.h"
#include "cli/view_options.h"
#include "common/base/suggest.h"

static char *output;
static char *format;
static gboolean as_json;
static char **measures;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write here, not to standard output",
     "FILE"},
    {"format", 0, 0, G_OPTION_ARG_FILENAME, &format,
     "csv, json or xlsx (default: as FILE ends, or else csv)", "FORMAT"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "The same as --format json", NULL},
    {"measure", 'm', 0, G_OPTION_ARG_FILENAME_ARRAY, &measures,
     "Measures, NAME_hist or NAME_runs (default: every scalar)", "A,B"},
    {0},
};

static bool choose_target(PfExportTarget *target, GError **error)
{
    static const char *const formats[] = {
        [PF_ROWS_CSV] = "csv", [PF_ROWS_JSON] = "json", [PF_ROWS_XLSX] = "xlsx", NULL};
    target->path = g_strcmp0(output, "-") != 0 ? output : NULL;
    const char *name = as_json ? "json" : format;
    const char *dot = target->path != NULL ? strrchr(target->path, '.') : NULL;
    if (name == NULL)
        name = dot != NULL && strchr(dot, '/') == NULL ? dot + 1 : "csv";
    const int index = pf_name_index(name, formats);
    if (index < 0)
        return pf_refuse(error, PF_NOWHERE, "cannot export as '%s'; use --format csv, json or xlsx",
                         name);
    target->format = (PfRowsFormat)index;
    return true;
}

static bool run(char **operands, GError **error)
{
    PfExportTarget target = {.out = stdout};
    g_autoptr(PfResult) result = pf_result_open(operands[0], error);
    if (result == NULL || !choose_target(&target, error))
        return false;
    if (target.format != PF_ROWS_XLSX)
        return pf_export_table(result, &pf_view_request, measures, target, error);
    if (target.path == NULL)
        return pf_refuse(error, PF_NOWHERE, "a workbook needs a file, as in -o result.xlsx");
    return pf_export_workbook(result, &pf_view_request, measures, target.path, error);
}

const PfCommand pf_export_command = {
    .name = "export",
    .operands = "RESULT",
    .summary = "Write a result as a tidy table, in CSV, JSON or a workbook.\n"
               "Each row is a cell; with --x or --y, an entry of the averaged matrix.",
    .example = "playfarm export matrix.h5 --measure difficulty,wipe -o matrix.csv",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_view_options, pf_force_options},
    .run = run,
};
