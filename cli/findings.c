#include "cli/commands.h"

#include "analysis/findings/findings.h"
#include "analysis/json.h"
#include "cli/findings_request.h"
#include "cli/worker_options.h"

#include <math.h>
#include <stdio.h>

static char *fail_on;
static char **thresholds;
static gboolean allows_partial, as_json, lists_thresholds;

static const GOptionEntry options[] = {
    {"fail-on", 0, 0, G_OPTION_ARG_FILENAME, &fail_on,
     "Exit with 1 if a finding is this severe or worse", "low|medium|high"},
    {"allow-partial", 0, 0, G_OPTION_ARG_NONE, &allows_partial,
     "Let --fail-on pass although some of the result could not be checked", NULL},
    {"threshold", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &thresholds, "Change what counts as a problem",
     "NAME=VALUE"},
    {"list-thresholds", 0, 0, G_OPTION_ARG_NONE, &lists_thresholds,
     "Print the thresholds with their defaults, and stop", NULL},
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print a JSON list, for scripts", NULL},
    {0},
};

static void print_thresholds(void)
{
    const GPtrArray *known = pf_known_thresholds();
    for (guint i = 0; i < known->len; i++) {
        const PfThreshold *each = known->pdata[i];
        printf("%-16s %5s  %s\n", each->name,
               isnan(each->fallback) ? "-" : pf_number_text(each->fallback).text, each->help);
    }
}

static bool run(char **operands, GError **error)
{
    if (lists_thresholds) {
        print_thresholds();
        return true;
    }
    if (operands[0] == NULL)
        return pf_refuse(error, PF_NOWHERE, "name a result, as in `playfarm findings result.h5`");
    PfSeverity least = PF_SEVERITY_HIGH;
    if (fail_on != NULL && !pf_severity_parse(fail_on, pf_place("--fail-on", 0), &least, error))
        return false;
    g_autoptr(PfResult) result = pf_result_open(operands[0], error);
    PfFindingsRequest request;
    if (result == NULL || !pf_findings_request(result, thresholds, &request, error))
        return false;
    g_autoptr(PfFindings) findings = pf_findings_of(result, &request, error);
    if (findings == NULL)
        return false;
    if (as_json)
        pf_json_print(stdout, pf_findings_json(findings, result));
    else
        pf_findings_print(stdout, findings, result);
    fflush(stdout);
    for (guint i = 0; i < findings->remarks->len; i++)
        fprintf(stderr, "%s\n", (const char *)findings->remarks->pdata[i]);
    return fail_on == NULL || pf_findings_check(findings, least, allows_partial, error);
}

const PfCommand pf_findings_command = {
    .name = "findings",
    .operands = "RESULT",
    .summary = "List what is wrong with a level or a game, worst first.",
    .example = "playfarm findings level.h5 --threshold intended-length=120 --fail-on high",
    .min_operands = 0,
    .max_operands = 1,
    .options = {options, pf_simulator_options},
    .run = run,
};
