#include "web/report/parts.h"

#include "analysis/findings/findings.h"
#include "analysis/json.h"
#include "analysis/phrase.h"
#include "web/page/page.h"

/* For a user's simulator, whose runs may be slow. */
static const PfReportViews PLAIN_VIEWS = {.surveyed_runs = 8, .surveyed_cells = 40};

const char *pf_report_kind_of(const PfReport *report, const PfResultMeasure *measure)
{
    const char *own = report->views->kind_of != NULL ? report->views->kind_of(measure) : NULL;
    return own != NULL ? own : measure->kind == PF_RESULT_SCALAR ? "scalar" : "vector";
}

const PfReportPart *pf_report_part(const PfReport *report, const char *name)
{
    for (const PfReportPart *const *part = report->views->parts; part && *part != NULL; part++)
        if (g_str_equal((*part)->name, name) && (report->playback != NULL || !(*part)->needs_runs))
            return *part;
    return NULL;
}

static json_t *kinds_json(const PfReport *report)
{
    json_t *kinds = json_pack("[ssss]", "excerpt", "values", "spread", "survey");
    if (report->playback != NULL)
        json_array_append_new(kinds, json_string("replay"));
    for (const PfReportPart *const *part = report->views->parts; part && *part != NULL; part++)
        if (pf_report_part(report, (*part)->name) != NULL)
            json_array_append_new(kinds, json_string((*part)->name));
    return kinds;
}

static json_t *measure_json(const PfReport *report, const PfResultMeasure *measure)
{
    json_t *dimensions = json_array();
    for (size_t i = 0; i < measure->n_dimensions; i++)
        json_array_append_new(dimensions, pf_report_column(measure->dimensions[i], NULL));
    return json_pack("{s:[oo],s:o,s:b,s:o,s:o,s:s,s:o,s:o?}", "range", pf_json_number(measure->low),
                     pf_json_number(measure->high), "name", pf_json_text(measure->name),
                     "isApproximate", measure->is_approximate, "meaning",
                     pf_json_text(measure->long_name), "units", pf_json_text(measure->units),
                     "kind", pf_report_kind_of(report, measure), "dimensions", dimensions, "bins",
                     measure->bins != NULL ? pf_report_column(measure->bins, NULL) : NULL);
}

char *pf_report_beside(const char *result, const char *ending)
{
    const size_t stem = strlen(result) - (g_str_has_suffix(result, ".h5") ? strlen(".h5") : 0);
    return g_strdup_printf("%.*s%s", (int)stem, result, ending);
}

/** Takes over @text. */
static void set_text(json_t *object, const char *key, char *text)
{
    json_object_set_new(object, key, pf_json_text(text));
    g_free(text);
}

/** A page is passed on, so it names files without their folders. */
static void add_names(json_t *overview, const PfResult *result, const PfResult *compared)
{
    g_autofree char *name = g_path_get_basename(result->path);
    set_text(overview, "id", g_compute_checksum_for_string(G_CHECKSUM_SHA256, result->job, -1));
    set_text(overview, "name", g_strdup(name));
    set_text(overview, "stem", pf_report_beside(name, ""));
    set_text(overview, "argument", pf_phrase_word(name));
    set_text(overview, "compared", compared != NULL ? g_path_get_basename(compared->path) : NULL);
}

static json_t *describe(const PfReport *report)
{
    const PfResult *result = report->result;
    json_t *measures = json_array();
    for (size_t i = 0; i < result->n_measures; i++)
        json_array_append_new(measures, measure_json(report, &result->measures[i]));
    json_t *overview = json_pack("{s:o,s:[]}", "measures", measures, "reductions");
    add_names(overview, result, report->compared);
    json_object_set_new(overview, "model", pf_json_text(result->model));
    json_object_set_new(overview, "job", pf_json_text(result->job));
    json_object_set_new(overview, "version", json_string(PF_VERSION));
    json_object_set_new(overview, "nCells", pf_json_count(result->n_cells));
    json_object_set_new(overview, "isComplete", json_boolean(result->complete));
    json_object_set_new(overview, "stopsEarly", json_boolean(report->streams->stops_early));
    return overview;
}

static bool count_runs(const PfReport *report, GError **error)
{
    g_autoptr(PfCursor) cursor = pf_cursor_new(report->result, "runs", "", PF_CURSOR_IN_ORDER);
    double total = 0;
    for (size_t cell = 0; cell < report->result->n_cells; cell++) {
        const double *runs = pf_cursor_at(cursor, cell, error);
        if (runs == NULL)
            return false;
        total += *runs;
    }
    json_object_set_new(report->overview, "nRuns", pf_json_number(total));
    return true;
}

bool pf_report_add_findings(json_t *object, const PfResult *result,
                            const PfFindingsRequest *request, GError **error)
{
    PfResult named = *result;
    g_autofree char *name = g_path_get_basename(named.path);
    g_autoptr(PfFindings) findings = pf_findings_of(result, request, error);
    if (findings == NULL)
        return false;
    named.path = name;
    json_t *remarks = json_array();
    for (guint i = 0; i < findings->remarks->len; i++)
        json_array_append_new(remarks, pf_json_text(findings->remarks->pdata[i]));
    json_object_set_new(object, "findings", pf_findings_json(findings, &named));
    json_object_set_new(object, "isChecked", json_boolean(findings->is_checked));
    json_object_set_new(object, "remarks", remarks);
    return true;
}

static void open_playback(PfReport *report)
{
    g_autoptr(GError) obstacle = NULL;
    if (report->views->surveyed_cells == 0)
        return;
    if (!report->result->repeatable)
        pf_fail(&obstacle, "the model does not repeat");
    else if (report->model == NULL)
        pf_fail(&obstacle, "offer its simulator with --simulator");
    else
        report->playback = pf_playback_open(
            report->result, (const PfModel *const[]){report->model, NULL}, &obstacle);
    if (obstacle == NULL)
        return;
    g_autofree char *name = g_path_get_basename(report->result->path);
    g_autoptr(GString) remark = g_string_new(obstacle->message);
    g_string_replace(remark, report->result->path, name, 0);
    g_string_prepend(remark, "No run can be replayed: ");
    json_array_append_new(json_object_get(report->overview, "reductions"),
                          pf_json_text(remark->str));
}

PfReport *pf_report_new(const PfReportRequest *request, GError **error)
{
    g_autoptr(PfReport) report = g_new(PfReport, 1);
    *report = (PfReport){.result = request->result,
                         .compared = request->compared,
                         .model = request->findings.model,
                         .views = request->views ?: &PLAIN_VIEWS,
                         .streams = pf_streams_new(request->result, error)};
    if (report->streams == NULL)
        return NULL;
    report->overview = describe(report);
    open_playback(report);
    json_object_set_new(report->overview, "kinds", kinds_json(report));
    if (!count_runs(report, error) ||
        !pf_report_add_findings(report->overview, report->result, &request->findings, error) ||
        (report->compared != NULL && !pf_report_compare(report, request, error)))
        return NULL;
    return g_steal_pointer(&report);
}

void pf_report_free(PfReport *report)
{
    g_clear_pointer(&report->diff, pf_diff_free);
    g_clear_pointer(&report->alignment, pf_alignment_free);
    g_clear_pointer(&report->streams, pf_streams_free);
    g_clear_pointer(&report->playback, pf_playback_free);
    json_decref(report->overview);
    g_free(report);
}

GBytes *pf_report_page(const PfReport *report)
{
    g_autofree char *title = g_strconcat(
        json_string_value(json_object_get(report->overview, "name")), " - playfarm report", NULL);
    const char *const modules[] = {report->views->module, "report/main.js", NULL};
    return pf_page_new(modules + (modules[0] == NULL), title, report->overview);
}
