#include "cli/commands.h"

#include "cli/findings_request.h"
#include "cli/terminal.h"
#include "cli/tools.h"
#include "cli/worker_options.h"
#include "common/base/process.h"
#include "web/report/report.h"

#include <stdio.h>

static char *output;
static char *compared_path;
static char **thresholds;
static gboolean serves;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
     "The page to write (default: the result's name with .html)", "FILE"},
    {"compare", 0, 0, G_OPTION_ARG_FILENAME, &compared_path,
     "An earlier result: open on what changed since", "RESULT"},
    {"threshold", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &thresholds,
     "Change a threshold of the findings", "NAME=VALUE"},
    {"serve", 0, 0, G_OPTION_ARG_NONE, &serves,
     "Serve the page to this machine instead, with every cell and run", NULL},
    {0},
};

static bool write_page(PfReport *report, const char *result, GError **error)
{
    g_autofree char *beside = pf_report_beside(result, ".html");
    const char *path = output != NULL ? output : beside;
    if (!pf_report_write(report, path, error))
        return false;
    fprintf(stderr, "Wrote %s\n", path);
    return true;
}

static bool run(char **operands, GError **error)
{
    if (serves && output != NULL)
        return pf_refuse(error, PF_NOWHERE, "--serve writes no file; drop it or --output");
    g_autoptr(PfResult) result = pf_result_open(operands[0], error);
    if (result == NULL)
        return false;
    g_autoptr(PfResult) compared = compared_path ? pf_result_open(compared_path, error) : NULL;
    if (compared == NULL && compared_path != NULL)
        return false;
    PfReportRequest request = {result, compared,
                               .views = pf_tools_of(pf_model_tools, result->model)->report};
    if (!pf_findings_request(result, thresholds, &request.findings, error))
        return false;
    g_autoptr(PfReport) report = pf_report_new(&request, error);
    if (report == NULL)
        return false;
    if (!serves)
        return write_page(report, operands[0], error);
    pf_catch_stop_signals();
    return pf_report_serve(report, stdout, error);
}

const PfCommand pf_report_command = {
    .name = "report",
    .operands = "RESULT",
    .summary = "Write a result as one web page: findings, matrices, maps, replays and notes",
    .example = "playfarm report result.h5 -o report.html",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_simulator_options, pf_force_options},
    .run = run,
};
