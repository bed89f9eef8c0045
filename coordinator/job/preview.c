#include "coordinator/job/preview.h"

#include "common/base/random.h"

#include <math.h>

enum { MOST_CELLS = 1024, MOST_VALUES = 1 << 18 };

/* What a picture most likely puts along the axis: its descriptor, such as a party's strength. */
static double place_of(const PfAxisTable *table, uint32_t row)
{
    for (size_t i = table->n_series; i-- > 0;)
        if (table->series[i]->source == PF_SERIES__SOURCE__NUMBERS)
            return table->series[i]->numbers[row];
    return row;
}

/* One row from each of up to @count equal stretches of the axis. */
static GArray *choose_rows(const PfAxisTable *table, uint32_t length, uint32_t count)
{
    double least = INFINITY, most = -INFINITY;
    for (uint32_t row = 0; row < length; row++) {
        least = fmin(least, place_of(table, row));
        most = fmax(most, place_of(table, row));
    }
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree bool *is_taken = g_new0(bool, count + 1);
    for (uint32_t row = 0; row < length; row++) {
        const double share = (place_of(table, row) - least) / (most - least);
        const size_t stretch = count == length || !(share >= 0 && share <= 1)
                                   ? (size_t)row * count / length
                                   : (size_t)fmin(share * count, count - 1);
        if (!is_taken[stretch])
            g_array_append_val(rows, row);
        is_taken[stretch] = true;
    }
    return rows;
}

/* Gives the axes more rows in turn, while the grid has at most @budget cells. */
static void share_out(const PfRecipe *recipe, size_t budget, uint32_t *counts)
{
    size_t n_cells = 1;
    for (size_t a = 0; a < recipe->n_axes; a++)
        counts[a] = 1;
    for (size_t before = 0; before < n_cells;) {
        before = n_cells;
        for (size_t a = 0; a < recipe->n_axes; a++) {
            const size_t more = n_cells + n_cells / counts[a];
            if (counts[a] < recipe->axes[a]->length && more <= budget) {
                counts[a]++;
                n_cells = more;
            }
        }
    }
}

static int compare_scattered(const void *a, const void *b)
{
    const uint64_t first = pf_hash_pair(*(const uint64_t *)a, 0);
    const uint64_t second = pf_hash_pair(*(const uint64_t *)b, 0);
    return (first > second) - (first < second);
}

GArray *pf_preview_cells(const PfJob *job, const PfLayout *layout)
{
    uint32_t counts[PF_MAX_AXES] = {0};
    share_out(job->recipe, MIN(MOST_CELLS, MOST_VALUES / (layout->n_values + 1)), counts);
    GArray *cells = g_array_new(FALSE, TRUE, sizeof(uint64_t));
    g_array_set_size(cells, 1);
    for (size_t a = 0; a < job->n_tables; a++) {
        g_autoptr(GArray) rows =
            choose_rows(job->tables[a], job->recipe->axes[a]->length, counts[a]);
        g_autoptr(GArray) outer = cells;
        cells = g_array_new(FALSE, FALSE, sizeof(uint64_t));
        for (size_t i = 0; i < (size_t)outer->len * rows->len; i++) {
            const uint64_t cell = g_array_index(outer, uint64_t, i / rows->len) +
                                  g_array_index(rows, uint32_t, i % rows->len) * layout->strides[a];
            g_array_append_val(cells, cell);
        }
    }
    g_array_sort(cells, compare_scattered);
    return cells;
}
