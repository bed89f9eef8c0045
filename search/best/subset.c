/*
 * Any set of cells is one axis of cases, which has the columns of all the axes side by side. Only a
 * scale cannot join it, and stays an axis of its own, with the factors that are still needed.
 */
#include "search/best/subset.h"

#include "common/base/message.h"

size_t pf_candidates_count(const PfCandidates *candidates)
{
    const PfRecipe *recipe = candidates->compiled->job->recipe;
    size_t count = 1;
    for (size_t a = 0; a < recipe->n_axes; a++)
        count *= candidates->axes[a] ? recipe->axes[a]->length : 1;
    return count;
}

size_t pf_candidate_position(const PfCandidates *candidates, size_t index, size_t axis)
{
    const PfRecipe *recipe = candidates->compiled->job->recipe;
    for (size_t a = axis + 1; a < recipe->n_axes; a++)
        index /= candidates->axes[a] ? recipe->axes[a]->length : 1;
    return index % recipe->axes[axis]->length;
}

/** Whether @axis becomes part of the one that takes the place of @first. */
static bool joins(const PfCandidates *candidates, size_t first, size_t axis)
{
    PfAxis *const *axes = candidates->compiled->job->recipe->axes;
    return axis == first || (candidates->axes[first] && candidates->axes[axis] &&
                             !axes[first]->scales && !axes[axis]->scales);
}

static PfAxis *joined_header(const PfCandidates *candidates, size_t first)
{
    const PfRecipe *whole = candidates->compiled->job->recipe;
    PfAxis *header = pf_message_new(&pf_axis__descriptor);
    header->name = g_strdup(whole->axes[first]->name);
    header->scales = whole->axes[first]->scales;
    header->paired = true;
    for (size_t a = first; a < whole->n_axes; a++)
        for (size_t c = 0; joins(candidates, first, a) && c < whole->axes[a]->n_columns; c++)
            PF_APPEND(header, columns, pf_message_copy(whole->axes[a]->columns[c]));
    return header;
}

static PfAxisTable *numbered_table(const char *name)
{
    PfSeries *numbers = pf_message_new(&pf_series__descriptor);
    numbers->name = g_strdup(name);
    numbers->source = PF_SERIES__SOURCE__POSITION;
    PfAxisTable *table = pf_message_new(&pf_axis_table__descriptor);
    PF_APPEND(table, series, numbers);
    return table;
}

static void add_joined_axis(PfSubset *subset, const PfCandidates *candidates, size_t first,
                            const size_t *chosen, size_t count)
{
    const PfJob *whole = candidates->compiled->job;
    PfJob *job = subset->compiled->job;
    PfAxis *header = joined_header(candidates, first);
    PfAxisTable *table = numbered_table(header->name);
    g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        size_t key = 0;
        for (size_t a = first; a < whole->n_tables; a++)
            if (joins(candidates, first, a))
                key = key * whole->recipe->axes[a]->length +
                      pf_candidate_position(candidates, chosen[i], a);
        const bool is_new = !g_hash_table_contains(rows, GSIZE_TO_POINTER(key));
        if (is_new)
            g_hash_table_insert(rows, GSIZE_TO_POINTER(key), GSIZE_TO_POINTER(header->length++));
        subset->positions[i * PF_MAX_AXES + job->n_tables] =
            GPOINTER_TO_SIZE(g_hash_table_lookup(rows, GSIZE_TO_POINTER(key)));
        for (size_t a = first; is_new && a < whole->n_tables; a++)
            for (size_t c = 0; joins(candidates, first, a) && c < whole->recipe->axes[a]->n_columns;
                 c++)
                PF_APPEND(table, rows,
                          pf_job_row(whole, a, pf_candidate_position(candidates, chosen[i], a))[c]);
    }
    subset->are_candidates[job->n_tables] = true;
    job->recipe->axes[job->recipe->n_axes++] = header;
    job->tables[job->n_tables++] = table;
}

static PfJob *without_axes(const PfJob *whole)
{
    PfJob *job = pf_message_copy(whole);
    for (size_t a = 0; a < job->n_tables; a++) {
        pf_message_free(job->tables[a]);
        pf_message_free(job->recipe->axes[a]);
    }
    job->n_tables = job->recipe->n_axes = 0;
    return job;
}

PfSubset *pf_subset_new(const PfCandidates *candidates, const size_t *chosen, size_t count)
{
    const PfJob *whole = candidates->compiled->job;
    PfSubset *subset = g_new(PfSubset, 1);
    *subset = (PfSubset){g_new0(PfCompiled, 1), .positions = g_new0(size_t, count * PF_MAX_AXES)};
    subset->compiled->model = candidates->compiled->model;
    PfJob *job = subset->compiled->job = without_axes(whole);
    for (size_t a = 0; a < whole->n_tables; a++) {
        size_t first = 0;
        while (!joins(candidates, first, a))
            first++;
        if (!candidates->axes[a]) {
            job->recipe->axes[job->recipe->n_axes++] = pf_message_copy(whole->recipe->axes[a]);
            job->tables[job->n_tables++] = pf_message_copy(whole->tables[a]);
        } else if (first == a) {
            add_joined_axis(subset, candidates, a, chosen, count);
        }
    }
    return subset;
}

void pf_subset_free(PfSubset *subset)
{
    pf_compiled_free(subset->compiled);
    g_free(subset->positions);
    g_free(subset);
}

PfCellBlock pf_subset_block(const PfSubset *subset, size_t index)
{
    PfCellBlock block = {0};
    for (size_t a = 0; a < subset->compiled->job->n_tables; a++) {
        block.positions[a] =
            subset->are_candidates[a] ? &subset->positions[index * PF_MAX_AXES + a] : NULL;
        block.counts[a] = 1;
    }
    return block;
}

size_t pf_subset_row(const PfSubset *subset, size_t index)
{
    const PfRecipe *recipe = subset->compiled->job->recipe;
    size_t row = 0;
    for (size_t a = 0; a < recipe->n_axes; a++)
        if (subset->are_candidates[a])
            row = row * recipe->axes[a]->length + subset->positions[index * PF_MAX_AXES + a];
    return row;
}
