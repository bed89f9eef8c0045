#include "analysis/findings/findings.h"

#include "analysis/findings/cliff.h"
#include "analysis/findings/example_run.h"
#include "analysis/findings/failed_runs.h"
#include "analysis/phrase.h"
#include "common/base/suggest.h"

#include <string.h>

const char *const pf_severity_names[PF_N_SEVERITIES] = {"low", "medium", "high"};

static int worst_first(const void *first, const void *second)
{
    const PfFinding *a = *(PfFinding *const *)first, *b = *(PfFinding *const *)second;
    return pf_finding_is_worse(b, a) - pf_finding_is_worse(a, b);
}

static bool has_runs(PfFindingsContext *context)
{
    double runs = 0;
    for (size_t cell = 0; cell < context->result->n_cells && runs == 0; cell++)
        pf_findings_read(context, "runs", "", cell, 1, &runs);
    return runs > 0;
}

static void examine(PfFindingsContext *context, void (*find)(PfFindingsContext *))
{
    context->streams = pf_streams_new(context->result, &context->error);
    if (!has_runs(context))
        return;
    if (context->model != NULL && context->result->repeatable)
        context->playback =
            pf_playback_open(context->result, (const PfModel *const[]){context->model, NULL}, NULL);
    if (context->playback == NULL)
        pf_findings_remark(context, "No runs are offered, as this result cannot be replayed; "
                                    "`playfarm replay` says why.");
    find(context);
    GPtrArray *list = context->findings->list;
    for (guint i = 0; i < list->len; i++)
        pf_finding_choose_run(context, list->pdata[i], context->roles->measures[PF_MEASURE_TIME]);
}

PfFindings *pf_findings_of(const PfResult *result, const PfFindingsRequest *request, GError **error)
{
    g_autoptr(PfFindings) findings = g_new(PfFindings, 1);
    *findings = (PfFindings){.list = g_ptr_array_new_with_free_func(pf_finding_free),
                             .remarks = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    PfFindingsContext context = {.result = result,
                                 .model = request->model,
                                 .roles = pf_roles_of(result, request->model),
                                 .findings = findings,
                                 .texts = texts};
    const PfExaminer *examiner = request->examiner;
    if (!pf_thresholds_parse(examiner != NULL ? examiner->thresholds : NULL,
                             request->known_thresholds, request->thresholds, context.thresholds,
                             error))
        return NULL;

    if (examiner != NULL)
        examine(&context, examiner->examine);
    else if (pf_can_find_cliffs(&context))
        examine(&context, pf_find_cliffs);
    pf_find_failed_runs(&context);
    if (context.streams == NULL && !findings->is_checked)
        pf_findings_remark(&context, "There are no findings for the %s model.", result->model);
    else if (!result->complete)
        pf_findings_skip(&context, PF_SEVERITY_HIGH,
                         "The result is partial: cells without runs were not checked.");
    g_ptr_array_sort(findings->list, worst_first);
    pf_playback_free(context.playback);
    pf_streams_free(context.streams);
    if (context.error == NULL)
        return g_steal_pointer(&findings);
    g_propagate_error(error, context.error);
    return NULL;
}

void pf_findings_free(PfFindings *findings)
{
    if (findings == NULL)
        return;
    g_ptr_array_unref(findings->list);
    g_ptr_array_unref(findings->remarks);
    g_free(findings);
}

bool pf_severity_parse(const char *text, PfPlace place, PfSeverity *severity, GError **error)
{
    const char *names[PF_N_SEVERITIES + 1] = {0};
    memcpy(names, pf_severity_names, sizeof pf_severity_names);
    const int index = pf_name_index(text, names);
    if (index < 0)
        return pf_refuse_unknown(error, place, "severity", text, names);
    *severity = (PfSeverity)index;
    return true;
}

bool pf_findings_check(const PfFindings *findings, PfSeverity least, bool allows_partial,
                       GError **error)
{
    if (!findings->is_checked)
        return pf_refuse(error, pf_place("--fail-on", 0), "nothing in this result was checked");
    size_t count = 0;
    for (guint i = 0; i < findings->list->len; i++)
        count += ((const PfFinding *)findings->list->pdata[i])->severity >= least;
    if (count == 0 && findings->is_missing[least] && !allows_partial)
        return pf_refuse(error, pf_place("--fail-on", 0),
                         "not everything was checked, so the result may hide such a finding; "
                         "--allow-partial accepts that");
    g_autofree char *text = pf_phrase_count(count, "finding");
    return count == 0 ||
           pf_fail(error, "--fail-on: %s of severity %s%s", text, pf_severity_names[least],
                   least == PF_SEVERITY_HIGH ? "" : " or worse");
}
