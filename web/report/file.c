/* Fills a page with parts, the most wanted first, and notes what had to stay out. */
#include "web/report/parts.h"

#include "analysis/json.h"
#include "analysis/phrase.h"
#include "common/base/atomic_file.h"
#include "common/base/process.h"

#include <math.h>

/* How full the page may be, in packed bytes, after each stage. Base 64 adds a third. */
enum { AFTER_SCALARS = 3800000, AFTER_MAPS = 5000000, AFTER_RUNS = 6000000, AFTER_ALL = 6600000 };

enum { MOST_FINDINGS = 20 };

/* A user's simulator may take seconds for a run. */
static const double SIMULATOR_SECONDS = 20;

typedef struct {
    const PfReport *report;
    PfExcerpt excerpt;
    GArray *played; /* The cells of the excerpt that have runs. */
    json_t *parts;
    size_t size, limit;
    const PfReportPart *part; /* The one that is being put. */
    double deadline;
    GError *error; /* The first; nothing is added after it. */
} Packer;

static void note_reduction(const Packer *packer, const char *format, ...) G_GNUC_PRINTF(2, 3);
static bool put(Packer *packer, PfReportData *part, const char *format, ...) G_GNUC_PRINTF(3, 4);

static void note_reduction(const Packer *packer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_array_append_new(json_object_get(packer->report->overview, "reductions"),
                          pf_json_text(sentence));
}

/** Takes over @part, and stores it under the address that a server gives it, if it fits. */
static bool put(Packer *packer, PfReportData *part, const char *format, ...)
{
    g_autoptr(PfReportData) data = part;
    if (data == NULL || json_object_size(data->root) == 0)
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *key = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (json_object_get(packer->parts, key) != NULL)
        return true;
    g_autoptr(GBytes) packed = pf_report_data_pack(data);
    const size_t size = g_bytes_get_size(packed);
    if (packer->size + size > packer->limit)
        return false;
    g_autofree char *text = g_base64_encode(g_bytes_get_data(packed, NULL), size);
    json_object_set_new(packer->parts, key, json_string(text));
    packer->size += size;
    return true;
}

static void put_excerpt(Packer *packer)
{
    const PfResult *result = packer->report->result;
    const PfExcerpt *excerpt = &packer->excerpt;
    put(packer, pf_part_excerpt(packer->report, excerpt, &packer->error), "excerpt");
    for (size_t a = 0; a < result->n_axes; a++)
        if (excerpt->count[a] < excerpt->span[a])
            note_reduction(packer, "Of the %s positions of %s it holds %s, evenly spread.",
                           pf_count_text(excerpt->span[a]).text, result->axes[a]->name,
                           pf_count_text(excerpt->count[a]).text);
}

/** Puts the values, or the spread, of every measure of one kind. */
static void put_measures(Packer *packer, const char *kind, bool is_spread)
{
    const PfReport *report = packer->report;
    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    for (size_t m = 0; m < report->result->n_measures && packer->error == NULL; m++) {
        const PfResultMeasure *measure = &report->result->measures[m];
        if (!g_str_equal(pf_report_kind_of(report, measure), kind))
            continue;
        PfReportData *part = (is_spread ? pf_part_spread : pf_part_values)(report, &packer->excerpt,
                                                                           measure, &packer->error);
        if (!put(packer, part, "%s?measure=%zu", is_spread ? "spread" : "values", m))
            g_ptr_array_add(left_out, measure->name);
    }
    g_autofree char *names = pf_phrase_list(left_out);
    if (left_out->len > 0)
        note_reduction(packer, "It has no room for %s of %s.",
                       is_spread ? "the extremes and histograms" : "the matrices", names);
}

static size_t number_at(const json_t *object, const char *key)
{
    return (size_t)json_integer_value(json_object_get(object, key));
}

static void add_cell(GArray *cells, GHashTable *taken, size_t cell)
{
    if (g_hash_table_add(taken, GSIZE_TO_POINTER(cell)))
        g_array_append_val(cells, cell);
}

static void add_listed(GArray *cells, GHashTable *taken, const json_t *list, size_t most)
{
    for (size_t i = 0; i < json_array_size(list) && cells->len < most; i++)
        add_cell(cells, taken, (size_t)json_integer_value(json_array_get(list, i)));
}

/** The findings' cells, then others in an order of which every beginning is evenly spread. */
static GArray *choose_cells(const Packer *packer, size_t most)
{
    const json_t *findings = json_object_get(packer->report->overview, "findings");
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    GArray *cells = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; i < MIN(json_array_size(findings), MOST_FINDINGS) && cells->len < most; i++)
        add_cell(cells, taken,
                 number_at(json_object_get(json_array_get(findings, i), "cell"), "index"));
    add_listed(cells, taken,
               json_object_get(json_object_get(packer->report->overview, "changes"), "mapped"),
               most);
    for (size_t i = 0; i < MIN(json_array_size(findings), MOST_FINDINGS); i++)
        add_listed(cells, taken, json_object_get(json_array_get(findings, i), "cells"), most);
    const size_t count = packer->played->len;
    const double golden = (sqrt(5) - 1) / 2;
    for (size_t i = 0; cells->len < MIN(most, count); i++) {
        const size_t index = (size_t)(fmod((double)i * golden, 1) * (double)count);
        add_cell(cells, taken, g_array_index(packer->played, size_t, index));
    }
    return cells;
}

static bool put_part(Packer *packer, size_t cell, size_t n_chosen)
{
    const PfReportPart *part = packer->part;
    return put(packer, part->make(packer->report, cell, n_chosen, &packer->error), "%s?cell=%zu",
               part->name, cell);
}

static bool put_replay(Packer *packer, size_t cell, size_t run)
{
    return packer->error == NULL &&
           put(packer, pf_part_replay(packer->report, cell, (uint32_t)run, &packer->error),
               "replay?cell=%zu&run=%zu", cell, run);
}

static bool put_survey(Packer *packer, size_t cell, G_GNUC_UNUSED size_t n_chosen)
{
    g_autoptr(PfReportData) survey = pf_part_survey(packer->report, cell, &packer->error);
    const json_t *telling = survey != NULL ? json_object_get(survey->root, "telling") : NULL;
    for (size_t i = 0; packer->report->playback != NULL && i < json_array_size(telling); i++)
        if (!put_replay(packer, cell, number_at(json_array_get(telling, i), "run")))
            return false;
    return put(packer, g_steal_pointer(&survey), "survey?cell=%zu", cell);
}

static void put_cells(Packer *packer, bool (*put_one)(Packer *, size_t cell, size_t n_chosen),
                      size_t most, const char *what)
{
    g_autoptr(GArray) cells = choose_cells(packer, most);
    size_t done = 0;
    while (done < cells->len && packer->error == NULL && pf_now() < packer->deadline &&
           put_one(packer, g_array_index(cells, size_t, done), cells->len))
        done++;
    const size_t n_cells = packer->report->result->n_cells;
    if (done < n_cells && what != NULL)
        note_reduction(packer, "It holds %s for %zu of the %s cells.", what, done,
                       pf_count_text(n_cells).text);
}

static void put_runs(Packer *packer)
{
    const json_t *findings = json_object_get(packer->report->overview, "findings");
    for (size_t i = 0; i < MIN(json_array_size(findings), MOST_FINDINGS); i++) {
        const json_t *finding = json_array_get(findings, i);
        if (json_is_integer(json_object_get(finding, "run")))
            put_replay(packer, number_at(json_object_get(finding, "cell"), "index"),
                       number_at(finding, "run"));
    }
    put_cells(packer, put_survey, packer->report->views->surveyed_cells,
              packer->report->playback != NULL ? "replays" : NULL);
}

static void put_model_parts(Packer *packer)
{
    const PfReport *report = packer->report;
    for (const PfReportPart *const *each = report->views->parts; each && *each != NULL; each++) {
        const PfReportPart *part = packer->part = pf_report_part(report, (*each)->name);
        if (part == NULL || packer->error != NULL)
            continue;
        if (part->has_overall)
            put(packer, part->make(report, PF_ALL_CELLS, 1, &packer->error), "%s", part->name);
        put_cells(packer, put_part, part->most_cells, part->noun);
    }
}

static void put_all(Packer *packer)
{
    const PfReport *report = packer->report;
    packer->limit = SIZE_MAX;
    put_excerpt(packer);
    packer->limit = MAX(AFTER_SCALARS, packer->size + AFTER_SCALARS / 2);
    put_measures(packer, "scalar", false);
    packer->limit = AFTER_MAPS;
    put_model_parts(packer);
    packer->limit = AFTER_RUNS;
    if (report->views->module == NULL)
        packer->deadline = pf_now() + SIMULATOR_SECONDS;
    put_runs(packer);
    packer->limit = AFTER_ALL;
    put_measures(packer, "vector", false);
    put_measures(packer, "scalar", true);
}

static GArray *played_cells(const PfResult *result, const PfExcerpt *excerpt, GError **error)
{
    g_autoptr(PfCursor) cursor = pf_cursor_new(result, "runs", "", PF_CURSOR_IN_ORDER);
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; i < excerpt->n_cells; i++) {
        const size_t cell = pf_excerpt_cell(result, excerpt, i).cell;
        const double *runs = pf_cursor_at(cursor, cell, error);
        if (runs == NULL)
            return NULL;
        if (*runs > 0)
            g_array_append_val(cells, cell);
    }
    return g_steal_pointer(&cells);
}

bool pf_report_write(PfReport *report, const char *path, GError **error)
{
    static const PfOutputKind kind = {
        "a report",
        .signature =
            "<!doctype html>.{0,500}form-action 'none'\">\n<link rel=\"icon\" href=\"data:,\">"};
    g_autoptr(PfAtomicFile) file = pf_atomic_file_new(path, &kind, error);
    Packer packer = {.report = report, .deadline = INFINITY};
    if (file == NULL || !pf_excerpt_choose(report->result, NULL, &packer.excerpt, error))
        return false;
    g_autoptr(GArray) played = packer.played = played_cells(report->result, &packer.excerpt, error);
    if (played == NULL)
        return false;
    packer.parts = json_object();
    json_object_set_new(report->overview, "parts", packer.parts);
    put_all(&packer);
    if (packer.error != NULL) {
        g_propagate_error(error, packer.error);
        return false;
    }
    g_autoptr(GBytes) page = pf_report_page(report);
    return pf_atomic_file_finish(file, g_bytes_get_data(page, NULL), g_bytes_get_size(page), error);
}
