#include "web/report/parts.h"

#include "web/page/page.h"
#include "web/report/notes.h"

static bool reply_with(PfWebCall *call, PfReportData *part)
{
    g_autoptr(PfReportData) data = part;
    return data != NULL &&
           pf_web_reply(call, "application/octet-stream", pf_report_data_pack(data));
}

static bool read_window(const PfReport *report, const PfWebCall *call, PfExcerpt *excerpt,
                        GError **error)
{
    return pf_excerpt_choose(report->result, pf_web_argument(call, "window"), excerpt, error);
}

static const PfResultMeasure *read_measure(const PfReport *report, const PfWebCall *call,
                                           GError **error)
{
    uint64_t index;
    return pf_web_index(call, "measure", report->result->n_measures, &index, error)
               ? &report->result->measures[index]
               : NULL;
}

static bool read_cell(const PfReport *report, const PfWebCall *call, uint64_t *cell, GError **error)
{
    return pf_web_index(call, "cell", report->result->n_cells, cell, error);
}

static bool answer_page(void *report, PfWebCall *call, G_GNUC_UNUSED GError **error)
{
    return pf_web_reply(call, PF_PAGE_TYPE, pf_report_page(report));
}

static bool answer_excerpt(void *report, PfWebCall *call, GError **error)
{
    PfExcerpt excerpt;
    return read_window(report, call, &excerpt, error) &&
           reply_with(call, pf_part_excerpt(report, &excerpt, error));
}

static bool answer_values(void *report, PfWebCall *call, GError **error)
{
    PfExcerpt excerpt;
    const PfResultMeasure *measure = read_measure(report, call, error);
    return measure != NULL && read_window(report, call, &excerpt, error) &&
           reply_with(call, pf_part_values(report, &excerpt, measure, error));
}

static bool answer_spread(void *report, PfWebCall *call, GError **error)
{
    PfExcerpt excerpt;
    const PfResultMeasure *measure = read_measure(report, call, error);
    return measure != NULL && read_window(report, call, &excerpt, error) &&
           reply_with(call, pf_part_spread(report, &excerpt, measure, error));
}

static bool answer_survey(void *report, PfWebCall *call, GError **error)
{
    uint64_t cell;
    return read_cell(report, call, &cell, error) &&
           reply_with(call, pf_part_survey(report, cell, error));
}

static bool answer_replay(void *report, PfWebCall *call, GError **error)
{
    uint64_t cell, run;
    return read_cell(report, call, &cell, error) &&
           pf_web_index(call, "run", PF_MAX_RUNS, &run, error) &&
           reply_with(call, pf_part_replay(report, cell, (uint32_t)run, error));
}

static bool answer_part(void *report, PfWebCall *call, GError **error)
{
    const PfReportPart *part = pf_report_part(report, pf_web_path(call));
    uint64_t cell = PF_ALL_CELLS;
    if (part == NULL)
        return pf_refuse(error, PF_NOWHERE, "the runs of this result cannot be replayed");
    const bool is_overall = part->has_overall && pf_web_argument(call, "cell") == NULL;
    return (is_overall || read_cell(report, call, &cell, error)) &&
           reply_with(call, part->make(report, cell, 1, error));
}

static const PfWebRoute ROUTES[] = {
    {"GET", "", .answer = answer_page},
    {"GET", "excerpt", .answer = answer_excerpt},
    {"GET", "values", .answer = answer_values},
    {"GET", "spread", .answer = answer_spread},
    {"GET", "survey", .answer = answer_survey},
    {"GET", "replay", .answer = answer_replay},
    {"GET", "notes", .answer = pf_notes_read},
    {"POST", "notes", .answer = pf_notes_write, .max_body = PF_NOTES_MAX_BODY},
};

bool pf_report_serve(PfReport *report, FILE *out, GError **error)
{
    g_autoptr(GArray) routes = g_array_new(TRUE, FALSE, sizeof(PfWebRoute));
    g_array_append_vals(routes, ROUTES, G_N_ELEMENTS(ROUTES));
    for (const PfReportPart *const *part = report->views->parts; part && *part != NULL; part++)
        g_array_append_vals(routes, &(PfWebRoute){"GET", (*part)->name, .answer = answer_part}, 1);
    g_autoptr(PfWebServer) server = pf_web_server_start(
        report->result->path, &g_array_index(routes, PfWebRoute, 0), report, error);
    if (server != NULL)
        pf_web_server_attend(server, out);
    return server != NULL;
}
