#include "web/report/parts.h"

#include "analysis/json.h"
#include "analysis/matrix/defaults.h"
#include "common/result/evidence.h"

#include <math.h>

enum { MAX_DESCRIBED_VALUES = 400000 };

static bool read_range(const char *text, size_t length, size_t *first, size_t *span)
{
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    guint64 low, high;
    if (g_strv_length(ends) != 2 ||
        !g_ascii_string_to_unsigned(ends[0], 10, 0, length - 1, &low, NULL) ||
        !g_ascii_string_to_unsigned(ends[1], 10, low, length - 1, &high, NULL))
        return false;
    *first = low;
    *span = high - low + 1;
    return true;
}

/** Thins the longest axis by a little at a time, so that short axes stay whole. */
static void thin(PfExcerpt *excerpt, size_t n_axes)
{
    for (;;) {
        size_t longest = 0;
        excerpt->n_cells = 1;
        for (size_t a = 0; a < n_axes; a++) {
            excerpt->n_cells *= excerpt->count[a];
            longest = excerpt->count[a] > excerpt->count[longest] ? a : longest;
        }
        if (excerpt->n_cells <= PF_EXCERPT_MAX_CELLS)
            return;
        excerpt->count[longest] -= 1 + excerpt->count[longest] / 100;
    }
}

bool pf_excerpt_choose(const PfResult *result, const char *window, PfExcerpt *excerpt,
                       GError **error)
{
    g_auto(GStrv) ranges = window != NULL ? g_strsplit(window, ",", -1) : NULL;
    if (ranges != NULL && g_strv_length(ranges) != result->n_axes)
        return pf_refuse(error, PF_NOWHERE, "the window needs a range for each axis");
    *excerpt = (PfExcerpt){0};
    for (size_t a = 0; a < result->n_axes; a++) {
        const size_t length = excerpt->span[a] = result->axes[a]->length;
        if (ranges != NULL && !read_range(ranges[a], length, &excerpt->first[a], &excerpt->span[a]))
            return pf_refuse(error, PF_NOWHERE, "choose a range within the %zu positions of %s",
                             length, result->axes[a]->name);
        excerpt->count[a] = excerpt->span[a];
    }
    thin(excerpt, result->n_axes);
    return true;
}

static size_t position_of(const PfExcerpt *excerpt, size_t axis, size_t index)
{
    return excerpt->first[axis] +
           index * (excerpt->span[axis] - 1) / MAX(excerpt->count[axis] - 1, 1);
}

PfCellWalk pf_excerpt_cell(const PfResult *result, const PfExcerpt *excerpt, size_t index)
{
    PfCellWalk walk = {.rank = result->n_axes};
    for (size_t a = result->n_axes, stride = 1; a-- > 0; stride *= result->axes[a]->length) {
        walk.indices[a] = position_of(excerpt, a, index % excerpt->count[a]);
        walk.cell += walk.indices[a] * stride;
        index /= excerpt->count[a];
    }
    return walk;
}

/** One dataset of the result, or of the one that it is compared with. */
typedef struct {
    const char *key, *name, *suffix;
    bool is_compared;
} Dataset;

/** Adds a dataset's values in the excerpt's cells, unless the result has no such dataset. */
static bool add_dataset(PfReportData *data, const PfReport *report, const PfExcerpt *excerpt,
                        Dataset dataset, GError **error)
{
    const PfResult *source = dataset.is_compared ? report->compared : report->result;
    const size_t width = pf_result_width(source, dataset.name, dataset.suffix);
    if (width == 0 || width * excerpt->n_cells > PF_EXCERPT_MAX_VALUES)
        return true;
    g_autoptr(PfCursor) cursor =
        pf_cursor_new(source, dataset.name, dataset.suffix,
                      dataset.is_compared ? PF_CURSOR_ANY_ORDER : PF_CURSOR_IN_ORDER);
    g_autofree double *values = g_new(double, width * excerpt->n_cells);
    for (size_t i = 0; i < excerpt->n_cells; i++) {
        const PfCellWalk walk = pf_excerpt_cell(report->result, excerpt, i);
        const size_t cell =
            dataset.is_compared ? pf_alignment_follow(report->alignment, &walk) : walk.cell;
        const double *stored = cell != PF_UNMATCHED ? pf_cursor_at(cursor, cell, error) : NULL;
        if (stored == NULL && cell != PF_UNMATCHED)
            return false;
        for (size_t v = 0; v < width; v++)
            values[i * width + v] = stored != NULL ? stored[v] : NAN;
    }
    pf_report_data_set(data, dataset.key,
                       pf_report_data_numbers(data, values, width * excerpt->n_cells));
    return true;
}

/** The positions of an axis that the excerpt has. */
static bool *mask_of(const PfResult *result, const PfExcerpt *excerpt, size_t axis)
{
    bool *mask = g_new0(bool, result->axes[axis]->length);
    for (size_t i = 0; i < excerpt->count[axis]; i++)
        mask[position_of(excerpt, axis, i)] = true;
    return mask;
}

static json_t *groups_json(const PfResultColumn *column, const bool *mask, PfGroupLimits limits)
{
    PfGrouping grouping = pf_grouping_make(column, mask, limits);
    json_t *labels = json_array(), *groups = json_array();
    for (size_t i = 0; i < grouping.count; i++)
        json_array_append_new(labels, pf_json_text(grouping.labels[i]));
    for (size_t i = 0; i < column->length; i++)
        if (mask == NULL || mask[i])
            json_array_append_new(groups, json_integer((int32_t)grouping.group_of[i]));
    pf_grouping_clear(&grouping);
    return json_pack("{s:o,s:o}", "labels", labels, "groupOf", groups);
}

json_t *pf_report_column(const PfResultColumn *column, const bool *mask)
{
    json_t *values = json_array();
    for (size_t i = 0; i < column->length; i++)
        if (mask == NULL || mask[i])
            json_array_append_new(values, pf_json_entry(column, i));
    json_t *json = json_pack("{s:o,s:o}", "name", pf_json_text(column->name), "values", values);
    if (column->dimension == column && (column->is_text || column->lists_cases))
        return json;
    json_object_set_new(json, "groups", groups_json(column, mask, pf_usual_limits(column, 0)));
    const PfGroupLimits coarse = pf_usual_limits(column, json_array_size(values));
    if (!column->is_text && coarse.most_bins < PF_USUAL_BINS &&
        pf_count_distinct(column, mask, coarse.most_numbers) > coarse.most_numbers)
        json_object_set_new(json, "coarseGroups", groups_json(column, mask, coarse));
    return json;
}

/** For each position, the first one that draws on the same random streams; NULL if none share. */
static json_t *streams_json(const PfStreams *streams, const PfExcerpt *excerpt, size_t axis)
{
    const uint64_t *keys = streams->case_keys[axis];
    if (keys == NULL && !streams->is_paired[axis])
        return NULL;
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_int64_hash, g_int64_equal);
    json_t *list = json_array();
    for (size_t i = 0; i < excerpt->count[axis]; i++) {
        void *first = NULL;
        const uint64_t *key = keys != NULL ? &keys[position_of(excerpt, axis, i)] : NULL;
        if (key != NULL && !g_hash_table_lookup_extended(firsts, key, NULL, &first))
            g_hash_table_insert(firsts, (void *)key, first = GSIZE_TO_POINTER(i));
        json_array_append_new(list, pf_json_count(GPOINTER_TO_SIZE(first)));
    }
    return list;
}

/** The model's own descriptors come first, as there may not be room for all that describes. */
static bool add_descriptors(json_t *columns, const PfResult *result, const PfExcerpt *excerpt,
                            size_t axis, const bool *mask, GError **error)
{
    for (int is_rest = 0; is_rest < 2; is_rest++) {
        for (guint i = 0; i < result->descriptors->len; i++) {
            const PfResultColumn *column = result->descriptors->pdata[i];
            if (column->dimension != result->axes[axis] ||
                (column->role != PF_COLUMN_DESCRIPTOR) != is_rest ||
                json_array_size(columns) * excerpt->count[axis] > MAX_DESCRIBED_VALUES)
                continue;
            if (!pf_result_load(result, column, error))
                return false;
            json_array_append_new(columns, pf_report_column(column, mask));
            pf_result_unload(column);
        }
    }
    return true;
}

PfReportData *pf_part_excerpt(const PfReport *report, const PfExcerpt *excerpt, GError **error)
{
    const PfResult *result = report->result;
    g_autoptr(PfReportData) data = pf_report_data_new();
    json_t *axes = json_array();
    pf_report_data_set(data, "axes", axes);
    for (size_t a = 0; a < result->n_axes; a++) {
        g_autofree bool *mask = mask_of(result, excerpt, a);
        const PfResultColumn *best = NULL;
        if (!pf_view_best_descriptor(&(PfResultView){.result = result}, result->axes[a], mask,
                                     &best, error))
            return NULL;
        json_t *columns = json_pack("[o]", pf_report_column(result->axes[a], mask));
        json_array_append_new(
            axes,
            json_pack("{s:s?,s:o,s:o,s:o,s:o,s:o?}", "best", best != NULL ? best->name : NULL,
                      "length", pf_json_count(result->axes[a]->length), "first",
                      pf_json_count(excerpt->first[a]), "span", pf_json_count(excerpt->span[a]),
                      "columns", columns, "streams", streams_json(report->streams, excerpt, a)));
        if (!add_descriptors(columns, result, excerpt, a, mask, error))
            return NULL;
    }
    if (!add_dataset(data, report, excerpt, (Dataset){"runs", "runs", "", false}, error) ||
        !add_dataset(data, report, excerpt, (Dataset){"failed", PF_FAILED_RUNS, "", false}, error))
        return NULL;
    return g_steal_pointer(&data);
}

static bool is_same_dimension(const PfResultColumn *ours, const PfResultColumn *theirs)
{
    g_autofree size_t *matches = pf_match_labels(ours, theirs);
    for (size_t i = 0; i < ours->length; i++)
        if (matches[i] != i)
            return false;
    return ours->length == theirs->length;
}

bool pf_report_can_compare(const PfReport *report, const PfResultMeasure *ours)
{
    const PfResultMeasure *theirs =
        report->compared ? pf_result_measure(report->compared, ours->name, PF_NOWHERE, NULL) : NULL;
    bool is_alike = theirs != NULL && theirs->n_dimensions == ours->n_dimensions;
    for (size_t i = 0; is_alike && i < ours->n_dimensions; i++)
        is_alike = is_same_dimension(ours->dimensions[i], theirs->dimensions[i]);
    return is_alike;
}

static PfReportData *gather(const PfReport *report, const PfExcerpt *excerpt,
                            const Dataset *datasets, size_t count, GError **error)
{
    g_autoptr(PfReportData) data = pf_report_data_new();
    for (size_t i = 0; i < count; i++)
        if (!add_dataset(data, report, excerpt, datasets[i], error))
            return NULL;
    return g_steal_pointer(&data);
}

PfReportData *pf_part_values(const PfReport *report, const PfExcerpt *excerpt,
                             const PfResultMeasure *measure, GError **error)
{
    const char *name = measure->name;
    const Dataset datasets[] = {{"mean", name, "", false},
                                {"ci95", name, "_ci95", false},
                                {"count", name, "_count", false},
                                {"otherMean", name, "", true},
                                {"otherCi95", name, "_ci95", true}};
    g_autoptr(PfReportData) data =
        gather(report, excerpt, datasets, pf_report_can_compare(report, measure) ? 5 : 3, error);
    return data != NULL && pf_report_add_paired_intervals(data, report, excerpt, measure, error)
               ? g_steal_pointer(&data)
               : NULL;
}

PfReportData *pf_part_spread(const PfReport *report, const PfExcerpt *excerpt,
                             const PfResultMeasure *measure, GError **error)
{
    const char *name = measure->name;
    const Dataset datasets[] = {{"std", name, "_std", false},
                                {"min", name, "_min", false},
                                {"max", name, "_max", false},
                                {"histogram", name, "_hist", false},
                                {"kept", name, "_runs", false}};
    return gather(report, excerpt, datasets, G_N_ELEMENTS(datasets), error);
}
