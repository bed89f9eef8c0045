#include "analysis/matrix/walk.h"

enum { WINDOW_VALUES = 4096 };

PfCellWalk pf_walk_start(const PfResult *result, const PfSelection *selection)
{
    return pf_walk_over(result->axes, result->n_axes, selection);
}

PfCellWalk pf_walk_over(const PfResultColumn *const *dimensions, size_t rank,
                        const PfSelection *selection)
{
    PfCellWalk walk = {.rank = rank};
    size_t stride = 1;
    for (size_t i = rank; i-- > 0;) {
        walk.indices[i] = pf_selection_next(selection, dimensions[i], 0);
        walk.dimensions[i].mask = pf_selection_mask(selection, dimensions[i]);
        walk.dimensions[i].first = walk.indices[i];
        walk.dimensions[i].length = dimensions[i]->length;
        walk.dimensions[i].stride = stride;
        walk.cell += walk.indices[i] * stride;
        walk.is_done = walk.is_done || walk.indices[i] == dimensions[i]->length;
        stride *= dimensions[i]->length;
    }
    return walk;
}

void pf_walk_next(PfCellWalk *walk)
{
    for (size_t i = walk->rank; i-- > 0;) {
        const bool *mask = walk->dimensions[i].mask;
        size_t next = walk->indices[i] + 1;
        while (mask != NULL && next < walk->dimensions[i].length && !mask[next])
            next++;
        const bool wraps = next == walk->dimensions[i].length;
        if (wraps)
            next = walk->dimensions[i].first;
        walk->cell += (next - walk->indices[i]) * walk->dimensions[i].stride;
        walk->indices[i] = next;
        if (!wraps)
            return;
    }
    walk->is_done = true;
}

typedef struct {
    size_t first, count;
    double *values;
} Window;

struct PfCursor {
    const PfResult *result;
    char *dataset;
    size_t width;
    size_t window_cells;
    const Window *latest;
    size_t n_windows;
    Window windows[];
};

PfCursor *pf_cursor_new(const PfResult *result, const char *name, const char *suffix,
                        size_t n_windows)
{
    const size_t width = pf_result_width(result, name, suffix);
    if (width == 0)
        return NULL;
    if (width > WINDOW_VALUES)
        n_windows = 1;
    PfCursor *cursor = g_malloc0(sizeof(PfCursor) + n_windows * sizeof(Window));
    cursor->result = result;
    cursor->dataset = g_strconcat(name, suffix, NULL);
    cursor->width = width;
    cursor->window_cells = MAX(WINDOW_VALUES / width, 1);
    cursor->latest = cursor->windows;
    cursor->n_windows = n_windows;
    return cursor;
}

static bool move_to(PfCursor *cursor, size_t cell, GError **error)
{
    const size_t number = cell / cursor->window_cells;
    Window *window = &cursor->windows[number % cursor->n_windows];
    cursor->latest = window;
    if (cell - window->first < window->count)
        return true;
    if (window->values == NULL)
        window->values = g_new(double, cursor->window_cells * cursor->width);
    window->first = number * cursor->window_cells;
    window->count = MIN(cursor->window_cells, cursor->result->n_cells - window->first);
    return pf_result_read(cursor->result, cursor->dataset, "", window->first, window->count,
                          window->values, error);
}

const double *pf_cursor_at(PfCursor *cursor, size_t cell, GError **error)
{
    if (cell - cursor->latest->first >= cursor->latest->count && !move_to(cursor, cell, error))
        return NULL;
    return cursor->latest->values + (cell - cursor->latest->first) * cursor->width;
}

void pf_cursor_free(PfCursor *cursor)
{
    if (cursor == NULL)
        return;
    for (size_t i = 0; i < cursor->n_windows; i++)
        g_free(cursor->windows[i].values);
    g_free(cursor->dataset);
    g_free(cursor);
}
