#include "analysis/merge/merge.h"

#include "analysis/matrix/quantity.h"
#include "analysis/merge/parts.h"
#include "analysis/phrase.h"
#include "common/base/message.h"
#include "common/result/evidence.h"
#include "common/result/replica.h"
#include "common/result/write/plan.h"

#include <math.h>

enum { NOBODY = UINT16_MAX, MAX_CELLS = 200000000, WINDOWS = 4 };

typedef struct {
    const PfParts *parts;
    const PfJoint *const *axes;
    size_t n_axes, n_cells;
    uint16_t *owners; /* For each joined cell, the part that it is taken from. */
    PfReplica *replica;
} Merger;

static void merger_clear(Merger *merger)
{
    g_free(merger->owners);
    g_clear_pointer(&merger->replica, pf_replica_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merger, merger_clear)

/** Turns an index over the joints into one over the dimensions of @part, or PF_UNMATCHED. */
static size_t source_of(const PfJoint *const *joints, size_t rank, size_t part, size_t index)
{
    size_t source = 0;
    size_t stride = 1;
    for (size_t i = rank; i-- > 0;) {
        const size_t position = joints[i]->sources[part][index % joints[i]->column.length];
        if (position == PF_UNMATCHED)
            return PF_UNMATCHED;
        index /= joints[i]->column.length;
        source += position * stride;
        stride *= joints[i]->parts[part]->length;
    }
    return source;
}

static void cursor_free(void *cursor)
{
    pf_cursor_free(cursor);
}

/** A cursor for each part; NULL for one that lacks the dataset. */
static GPtrArray *open_cursors(const PfParts *parts, const char *name)
{
    GPtrArray *cursors = g_ptr_array_new_with_free_func(cursor_free);
    for (size_t part = 0; part < parts->count; part++)
        g_ptr_array_add(cursors, pf_cursor_new(parts->results[part], name, "", WINDOWS));
    return cursors;
}

/** Reads the first value that @part has for the joined @cell. */
static bool peek(const Merger *merger, const GPtrArray *cursors, size_t part, size_t cell,
                 double *value, GError **error)
{
    const size_t source = source_of(merger->axes, merger->n_axes, part, cell);
    const double *values = pf_cursor_at(cursors->pdata[part], source, error);
    *value = values != NULL ? *values : NAN;
    return values != NULL;
}

/** Of two parts that ran a cell, the one with more runs wins. With as many, they must agree. */
static bool claim(Merger *merger, const GPtrArray *runs, const GPtrArray *means, size_t part,
                  size_t cell, GError **error)
{
    const size_t owner = merger->owners[cell];
    double counts[2] = {0};
    if (!peek(merger, runs, part, cell, &counts[0], error) ||
        (owner != NOBODY && !peek(merger, runs, owner, cell, &counts[1], error)))
        return false;
    if (counts[0] > counts[1])
        merger->owners[cell] = (uint16_t)part;
    PfResult *const *results = merger->parts->results;
    if (owner == NOBODY || counts[0] != counts[1] || means == NULL || !results[part]->complete ||
        !results[owner]->complete)
        return true;
    double values[2] = {0};
    if (!peek(merger, means, part, cell, &values[0], error) ||
        !peek(merger, means, owner, cell, &values[1], error))
        return false;
    return !islessgreater(values[0], values[1]) ||
           pf_refuse(error, pf_place(results[part]->path, 0),
                     "does not belong with %s: they disagree on a cell that both have",
                     results[owner]->path);
}

static size_t joined_cell(const Merger *merger, size_t part, size_t source)
{
    size_t indices[PF_RESULT_MAX_RANK], cell = 0;
    pf_result_locate(merger->parts->results[part], source, indices);
    for (size_t i = 0; i < merger->n_axes; i++)
        cell = cell * merger->axes[i]->column.length + merger->axes[i]->places[part][indices[i]];
    return cell;
}

static bool find_owners(Merger *merger, GError **error)
{
    const PfParts *parts = merger->parts;
    const PfResultMeasure *compared = pf_quantity_default(parts->results[0]).measure;
    g_autoptr(GPtrArray) runs = open_cursors(parts, "runs");
    g_autoptr(GPtrArray) means = parts->results[0]->repeatable && compared->kind == PF_RESULT_SCALAR
                                     ? open_cursors(parts, compared->name)
                                     : NULL;
    merger->owners =
        memset(g_new(uint16_t, merger->n_cells), 0xff, merger->n_cells * sizeof(uint16_t));
    for (size_t part = 0; part < parts->count; part++) {
        for (size_t source = 0; source < parts->results[part]->n_cells; source++) {
            if (!claim(merger, runs, means, part, joined_cell(merger, part, source), error))
                return false;
        }
    }
    return true;
}

/** One dataset on its way from the parts to the replica. */
typedef struct {
    const PfJoint *own[PF_RESULT_MAX_RANK];
    size_t n_own, width;
    bool is_shared; /* The parts' cells have the joined shape already. */
    double fill;
    const GPtrArray *cursors;
} Transfer;

static bool copy_cell(const Merger *merger, const Transfer *transfer, size_t cell, GError **error)
{
    const size_t part = merger->owners[cell];
    const double *values = NULL;
    if (part != NOBODY && transfer->cursors->pdata[part] != NULL) {
        values = pf_cursor_at(transfer->cursors->pdata[part],
                              source_of(merger->axes, merger->n_axes, part, cell), error);
        if (values == NULL)
            return false;
    }
    for (size_t i = 0; i < transfer->width; i++) {
        const size_t source = values == NULL ? PF_UNMATCHED
                              : transfer->is_shared
                                  ? i
                                  : source_of(transfer->own, transfer->n_own, part, i);
        pf_replica_put(merger->replica, source != PF_UNMATCHED ? values[source] : transfer->fill);
    }
    return true;
}

static bool copy_dataset(const Merger *merger, const char *name, const PfResultColumn *const *own,
                         size_t n_own, GError **error)
{
    g_autoptr(GPtrArray) cursors = open_cursors(merger->parts, name);
    Transfer transfer = {.n_own = n_own, .width = 1, .is_shared = true, .cursors = cursors};
    const PfResultColumn *dimensions[PF_RESULT_MAX_RANK];
    for (size_t i = 0; i < merger->n_axes; i++)
        dimensions[i] = &merger->axes[i]->column;
    for (size_t i = 0; i < n_own; i++) {
        const PfJoint *joint = transfer.own[i] = pf_parts_joint(merger->parts, own[i]);
        dimensions[merger->n_axes + i] = &joint->column;
        transfer.width *= joint->column.length;
        for (size_t part = 0; part < joint->n_parts; part++)
            transfer.is_shared &= pf_joint_equals_part(joint, part);
    }
    transfer.fill =
        pf_replica_start_dataset(merger->replica, name, dimensions, merger->n_axes + n_own);
    for (size_t cell = 0; cell < merger->n_cells; cell++) {
        if (!copy_cell(merger, &transfer, cell, error))
            return false;
    }
    return true;
}

static bool is_approximate(const PfParts *parts, const PfResultMeasure *measure)
{
    const ptrdiff_t index = measure - parts->results[0]->measures;
    for (size_t part = 0; part < parts->count; part++)
        if (parts->results[part]->measures[index].is_approximate)
            return true;
    return false;
}

static bool copy_measure(const Merger *merger, const PfResultMeasure *measure, GError **error)
{
    const PfResult *first = merger->parts->results[0];
    for (PfPart part = 0; part < PF_N_PARTS; part++) {
        g_autofree char *name = g_strconcat(measure->name, pf_part_suffix(part), NULL);
        const bool is_series = part == PF_PART_HIST || part == PF_PART_RUNS;
        const PfResultColumn *const *series =
            part == PF_PART_HIST ? &measure->bins : &measure->kept_runs;
        const bool is_stored =
            is_series ? *series != NULL
                      : measure->size > 0 && pf_result_width(first, name, "") == measure->size;
        const bool is_another_measure =
            part != PF_PART_MEAN && pf_result_measure(first, name, PF_NOWHERE, NULL) != NULL;
        if (!is_stored || is_another_measure)
            continue;
        if (!copy_dataset(merger, name, is_series ? series : measure->dimensions,
                          is_series ? 1 : measure->n_dimensions, error))
            return false;
        if (part == PF_PART_CI95)
            pf_replica_mark_intervals(merger->replica, is_approximate(merger->parts, measure));
    }
    return true;
}

static int compare_kept(const void *a, const void *b)
{
    return pf_kept_run_compare(*(void *const *)a, *(void *const *)b, NULL);
}

static bool copy_failures(const Merger *merger, GError **error)
{
    if (pf_result_width(merger->parts->results[0], PF_FAILED_RUNS, "") == 0)
        return true;
    g_autoptr(GPtrArray) joined = g_ptr_array_new_with_free_func(pf_message_free);
    for (size_t part = 0; part < merger->parts->count; part++) {
        g_autoptr(GPtrArray) runs = pf_result_kept_runs(merger->parts->results[part], error);
        if (runs == NULL)
            return false;
        for (size_t i = 0; i < runs->len; i++) {
            PfKeptRun *run = runs->pdata[i];
            run->cell = joined_cell(merger, part, run->cell);
            if (merger->owners[run->cell] == part)
                g_ptr_array_add(joined, g_steal_pointer(&runs->pdata[i]));
        }
    }
    g_ptr_array_sort(joined, compare_kept);
    pf_replica_keep_runs(merger->replica, joined, merger->n_cells);
    return copy_dataset(merger, PF_FAILED_RUNS, NULL, 0, error);
}

static bool copy_columns(const Merger *merger, GError **error)
{
    const PfParts *parts = merger->parts;
    for (guint i = 0; i < parts->joints->len; i++) {
        const PfJoint *joint = parts->joints->pdata[i];
        pf_replica_add_column(merger->replica, &joint->column);
    }
    g_autoptr(GPtrArray) descriptors = pf_parts_descriptors(parts, error);
    for (guint i = 0; descriptors != NULL && i < descriptors->len; i++)
        pf_replica_add_column(merger->replica, descriptors->pdata[i]);
    return descriptors != NULL;
}

static bool count_cells(Merger *merger, GError **error)
{
    double cells = 1;
    for (size_t i = 0; i < merger->n_axes; i++)
        cells *= (double)merger->axes[i]->column.length;
    if (cells > MAX_CELLS)
        return pf_refuse(error, PF_NOWHERE, "the joined axes would have %s cells; the limit is %s",
                         pf_phrase_number(cells).text, pf_count_text(MAX_CELLS).text);
    merger->n_cells = (size_t)cells;
    return true;
}

static bool count_unfinished(const Merger *merger, PfMergeCount *count, GError **error)
{
    *count = (PfMergeCount){.n_cells = merger->n_cells};
    g_autoptr(GPtrArray) runs = open_cursors(merger->parts, "runs");
    for (size_t cell = 0; cell < merger->n_cells; cell++) {
        const size_t part = merger->owners[cell];
        if (part != NOBODY && merger->parts->results[part]->complete)
            continue;
        double done = 0;
        if (part != NOBODY && !peek(merger, runs, part, cell, &done, error))
            return false;
        count->n_unfinished += part == NOBODY || done < pf_parts_most_runs(merger->parts, part);
    }
    return true;
}

bool pf_merge(char *const *paths, const PfModel *const *models, const char *output,
              PfMergeCount *count, GError **error)
{
    g_autoptr(PfParts) parts = pf_parts_open(paths, models, error);
    g_autofree char *job = parts != NULL ? pf_parts_job(parts, error) : NULL;
    if (job == NULL)
        return false;
    const PfResult *first = parts->results[0];
    g_auto(Merger)
        merger = {parts, (const PfJoint *const *)parts->joints->pdata, .n_axes = first->n_axes};
    if (!count_cells(&merger, error) || !find_owners(&merger, error) ||
        !count_unfinished(&merger, count, error))
        return false;
    merger.replica = pf_replica_new(output, first, error);
    if (merger.replica == NULL || !copy_columns(&merger, error) ||
        !copy_dataset(&merger, "runs", NULL, 0, error) || !copy_failures(&merger, error))
        return false;
    for (size_t i = 0; i < first->n_measures; i++) {
        if (!copy_measure(&merger, &first->measures[i], error))
            return false;
    }
    return pf_replica_finish(merger.replica, job, count->n_unfinished == 0, parts->inputs, error);
}
