/* With --compare: which cells belong together, and what changed between them. */
#include "web/report/parts.h"

#include "analysis/json.h"

#include <math.h>

enum { MOST_LISTED = 12 };

static bool align(PfReport *report, GError **error)
{
    const PfResult *ours = report->result, *theirs = report->compared;
    g_autoptr(PfSelection) all_ours = pf_selection_parse(ours, NULL, "", error);
    g_autoptr(PfSelection) all_theirs = pf_selection_parse(theirs, NULL, "", error);
    report->alignment =
        pf_alignment_new((PfSpace){ours, all_ours, ours->axes, ours->n_axes},
                         (PfSpace){theirs, all_theirs, theirs->axes, theirs->n_axes}, NULL);
    return (report->alignment != NULL && report->alignment->n_shared > 0) ||
           pf_refuse(error, pf_place(theirs->path, 0),
                     "has no cell in common with %s; they need the same axes, and some of the "
                     "same values on each",
                     ours->path);
}

static size_t follow(const PfAlignment *alignment, const PfResult *from, size_t cell)
{
    PfCellWalk walk = {.rank = from->n_axes, .cell = cell};
    pf_result_locate(from, cell, walk.indices);
    return pf_alignment_follow(alignment, &walk);
}

size_t pf_report_partner(const PfReport *report, size_t cell)
{
    return report->compared != NULL ? follow(report->alignment, report->result, cell)
                                    : PF_UNMATCHED;
}

/** Says where each change lies in this result, and returns the cell of the first, or any shared. */
static size_t locate_changes(const PfReport *report, const PfDiff *diff, json_t *changes)
{
    size_t first = PF_UNMATCHED, listed = 0;
    for (guint m = 0; m < diff->measures->len; m++) {
        const PfMeasureDiff *measure = &g_array_index(diff->measures, PfMeasureDiff, m);
        const bool is_alike = pf_report_can_compare(report, measure->after);
        for (guint i = 0; i < measure->largest->len; i++) {
            const PfCellChange *change = &g_array_index(measure->largest, PfCellChange, i);
            const size_t cell = follow(diff->alignment, report->compared, change->cell);
            json_t *json = json_array_get(changes, listed++);
            json_object_set_new(json, "index", pf_json_count(cell));
            json_object_set_new(json, "value", pf_json_count(is_alike ? change->value : 0));
            first = first == PF_UNMATCHED ? cell : first;
        }
    }
    for (size_t cell = 0; first == PF_UNMATCHED; cell++)
        first = pf_report_partner(report, cell) != PF_UNMATCHED ? cell : first;
    return first;
}

bool pf_report_compare(PfReport *report, const PfReportRequest *request, GError **error)
{
    const PfDiffRequest settings = {.most_listed = MOST_LISTED,
                                    .models = (const PfModel *const[]){report->model, NULL},
                                    .most_replay_seconds = PF_DIFF_REPLAY_SECONDS};
    if (!align(report, error))
        return false;
    PfDiff *diff = report->diff =
        pf_diff_compute(report->compared, report->result, &settings, error);
    if (diff == NULL)
        return false;
    json_t *changes = pf_diff_json(diff);
    diff->request = NULL;
    json_object_set_new(report->overview, "changes", changes);
    /* A page is passed on, so it holds no paths. */
    for (const char *const *key = (const char *[]){"before", "after", "unpaired", NULL}; *key;
         key++)
        json_object_del(changes, *key);
    const size_t mapped = locate_changes(report, diff, json_object_get(changes, "changes"));
    json_object_set_new(changes, "mapped", json_pack("[o]", pf_json_count(mapped)));
    if (!g_str_equal(report->compared->model, report->result->model))
        return true;
    json_auto_t *earlier = json_object();
    if (!pf_report_add_findings(earlier, report->compared, &request->findings, error))
        return false;
    if (json_is_true(json_object_get(earlier, "isChecked")))
        json_object_set(changes, "findings", json_object_get(earlier, "findings"));
    return true;
}

typedef struct {
    GHashTable *indices; /* For a cell of the compared result, one more than its partner's index. */
    double *ci95s;
} Intervals;

static void copy_intervals(const PfPair *pair, void *data)
{
    const Intervals *intervals = data;
    const size_t index = GPOINTER_TO_SIZE(
        g_hash_table_lookup(intervals->indices, GSIZE_TO_POINTER(pair->walk->cell)));
    if (index > 0)
        memcpy(intervals->ci95s + (index - 1) * pair->width, pair->ci95,
               pair->width * sizeof *pair->ci95);
}

bool pf_report_add_paired_intervals(PfReportData *data, const PfReport *report,
                                    const PfExcerpt *excerpt, const PfResultMeasure *measure,
                                    GError **error)
{
    const size_t count = excerpt->n_cells * measure->size;
    if (!pf_report_can_compare(report, measure) || measure->kind == PF_RESULT_GRID ||
        count > PF_EXCERPT_MAX_VALUES)
        return true;
    const PfPairing *pairing = &report->diff->pairing;
    const PfResultMeasure *before =
        pf_result_measure(report->compared, measure->name, PF_NOWHERE, NULL);
    if (pairing->replayed == NULL && !pf_has_kept_pairs(pairing, before, measure))
        return true;
    g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < excerpt->n_cells; i++) {
        const size_t cell = pf_excerpt_cell(report->result, excerpt, i).cell;
        g_hash_table_insert(indices, GSIZE_TO_POINTER(pf_report_partner(report, cell)),
                            GSIZE_TO_POINTER(i + 1));
    }
    g_autofree double *ci95s = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        ci95s[i] = NAN;
    if (!pf_visit_pairs(pairing, before, measure, copy_intervals, &(Intervals){indices, ci95s},
                        error))
        return false;
    pf_report_data_set(data, "changeCi95", pf_report_data_numbers(data, ci95s, count));
    return true;
}
