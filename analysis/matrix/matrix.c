#include "analysis/matrix/matrix.h"

#include "common/result/evidence.h"

#include <math.h>

/* A value's entry is the sum of the offsets that its position gives along each dimension. */
typedef struct PfPlacement {
    int32_t *offsets[PF_RESULT_MAX_RANK]; /* By axis; NULL for all 0, and -1 to leave out. */
    float *sharing[PF_RESULT_MAX_RANK];   /* By axis; NULL for all 1. */
    size_t width;
    int32_t *own_offsets; /* For each value of a cell. */
    double own_sharing;   /* Values of one cell that meet in an entry come from the same runs. */
} Placement;

static int32_t *offsets_along(const PfMatrix *matrix, const PfResultColumn *dimension)
{
    const PfResultView *view = matrix->view;
    const bool *mask = pf_selection_mask(view->selection, dimension);
    if (mask == NULL && !pf_view_shows(view, dimension))
        return NULL;
    const size_t strides[PF_SIDES] = {1, matrix->n_columns, matrix->n_columns * matrix->n_rows};
    int32_t *offsets = g_new(int32_t, dimension->length);
    for (size_t i = 0; i < dimension->length; i++) {
        offsets[i] = mask == NULL || mask[i] ? 0 : -1;
        for (size_t side = 0; side < PF_SIDES && offsets[i] >= 0; side++) {
            const PfGrouping *grouping = &view->sides[side];
            if (grouping->column == NULL || grouping->column->dimension != dimension)
                continue;
            const uint32_t group = grouping->group_of[i];
            offsets[i] = group != PF_NO_GROUP ? offsets[i] + (int32_t)(group * strides[side]) : -1;
        }
    }
    return offsets;
}

static int32_t sum_offsets(int32_t *const *offsets, const PfCellWalk *walk)
{
    int32_t sum = 0;
    for (size_t i = 0; i < walk->rank; i++) {
        const int32_t offset = offsets[i] != NULL ? offsets[i][walk->indices[i]] : 0;
        if (offset < 0)
            return -1;
        sum += offset;
    }
    return sum;
}

static void place_own_values(const PfMatrix *matrix, Placement *placement)
{
    const PfQuantity *quantity = &matrix->view->quantity;
    int32_t *offsets[PF_RESULT_MAX_RANK] = {0};
    placement->width = 1;
    for (size_t i = 0; i < quantity->n_dimensions; i++) {
        offsets[i] = offsets_along(matrix, quantity->dimensions[i]);
        placement->width *= quantity->dimensions[i]->length;
    }
    placement->own_offsets = g_new(int32_t, placement->width);
    for (size_t i = 0; i < placement->width; i++)
        placement->own_offsets[i] = -1;

    g_autofree uint32_t *meeting = g_new0(uint32_t, matrix->n_entries);
    for (PfCellWalk walk =
             pf_walk_over(quantity->dimensions, quantity->n_dimensions, matrix->view->selection);
         !walk.is_done; pf_walk_next(&walk)) {
        const int32_t offset = placement->own_offsets[walk.cell] = sum_offsets(offsets, &walk);
        if (offset >= 0)
            placement->own_sharing = fmax(placement->own_sharing, ++meeting[offset]);
    }
    for (size_t i = 0; i < quantity->n_dimensions; i++)
        g_free(offsets[i]);
}

PfMatrix *pf_matrix_new(const PfResultView *view, bool has_intervals)
{
    PfMatrix *matrix = g_new0(PfMatrix, 1);
    matrix->view = view;
    matrix->has_intervals = has_intervals;
    matrix->n_columns = view->sides[PF_SIDE_X].count;
    matrix->n_rows = view->sides[PF_SIDE_Y].count;
    matrix->n_panels = view->sides[PF_SIDE_PANELS].count;
    matrix->n_entries = matrix->n_columns * matrix->n_rows * matrix->n_panels;
    matrix->averages = g_new0(PfAverage, matrix->n_entries);

    Placement *placement = matrix->placement = g_new0(Placement, 1);
    for (size_t i = 0; i < view->result->n_axes; i++) {
        const PfResultColumn *axis = view->result->axes[i];
        placement->offsets[i] = offsets_along(matrix, axis);
        if (has_intervals)
            placement->sharing[i] =
                pf_streams_sharing(view->streams, i, NULL, axis->length, placement->offsets[i]);
    }
    place_own_values(matrix, placement);
    return matrix;
}

void pf_matrix_add(PfMatrix *matrix, const PfCellWalk *walk, const double *means,
                   const double *ci95s)
{
    const Placement *placement = matrix->placement;
    const int32_t offset = sum_offsets(placement->offsets, walk);
    if (offset < 0)
        return;
    double sharing = placement->own_sharing;
    for (size_t i = 0; i < walk->rank; i++) {
        if (placement->sharing[i] != NULL)
            sharing *= placement->sharing[i][walk->indices[i]];
    }
    for (size_t i = 0; i < placement->width; i++) {
        if (placement->own_offsets[i] >= 0)
            pf_average_add(&matrix->averages[offset + placement->own_offsets[i]], means[i],
                           ci95s != NULL ? ci95s[i] : NAN, sharing);
    }
}

void pf_matrix_finish(PfMatrix *matrix)
{
    matrix->means = g_new(double, matrix->n_entries);
    matrix->ci95s = g_new(double, matrix->n_entries);
    for (size_t i = 0; i < matrix->n_entries; i++) {
        const PfAverage *average = &matrix->averages[i];
        matrix->means[i] = pf_average_mean(average);
        matrix->ci95s[i] = matrix->has_intervals
                               ? pf_average_ci95(average, matrix->view->streams->stops_early)
                               : NAN;
    }
}

static const double *as_shares(const double *counts, size_t width, double *shares)
{
    double total = 0;
    for (size_t i = 0; i < width; i++)
        total += counts[i];
    for (size_t i = 0; i < width; i++)
        shares[i] = total > 0 ? counts[i] / total : NAN;
    return shares;
}

enum { SHARE, LOW, HIGH, N_FAILURE_FIGURES };

static bool count_failures(PfMatrix *matrix, PfCursor *failed, GError **error)
{
    for (PfCellWalk walk = pf_walk_start(matrix->view->result, matrix->view->selection);
         failed != NULL && !walk.is_done; pf_walk_next(&walk)) {
        const double *count = pf_cursor_at(failed, walk.cell, error);
        if (count == NULL)
            return false;
        if (*count > 0 && sum_offsets(matrix->placement->offsets, &walk) >= 0) {
            matrix->failures.n_runs += (uint64_t)fmin(*count, UINT32_MAX);
            matrix->failures.n_cells++;
        }
    }
    return true;
}

/* @counts, which may be NULL, are the runs that gave each value. */
static void weigh_cell(PfMatrix *const *figures, const PfCellWalk *walk, const double *means,
                       const double *counts, double runs, double failed)
{
    const PfQuantity *quantity = &figures[0]->view->quantity;
    const bool is_mean = quantity->kind == PF_QUANTITY_MEAN && !pf_quantity_is_grid(quantity);
    const size_t width = figures[0]->placement->width;
    g_autofree double *values = g_new0(double, width);
    for (size_t figure = 0; figure < N_FAILURE_FIGURES; figure++) {
        const double end = !is_mean        ? NAN
                           : figure == LOW ? quantity->measure->low
                                           : quantity->measure->high;
        for (size_t i = 0; i < width; i++) {
            const double count = isnan(means[i]) ? 0 : counts != NULL ? counts[i] : runs - failed;
            const double sum = (count > 0 ? count * means[i] : 0) + failed * end;
            values[i] = figure == SHARE ? failed / runs : sum / (count + failed);
        }
        pf_matrix_add(figures[figure], walk, values, NULL);
    }
}

static bool weigh_cells(PfMatrix *const *figures, PfCursor *values, PfCursor *failed,
                        GError **error)
{
    const PfResultView *view = figures[0]->view;
    const PfQuantity *quantity = &view->quantity;
    g_autoptr(PfCursor) runs = pf_cursor_new(view->result, "runs", "", PF_CURSOR_IN_ORDER);
    g_autoptr(PfCursor) counts =
        pf_result_width(view->result, quantity->name, "_count") == figures[0]->placement->width
            ? pf_cursor_new(view->result, quantity->name, "_count", PF_CURSOR_IN_ORDER)
            : NULL;
    PfCursor *const cursors[] = {values, runs, failed, counts};
    for (PfCellWalk walk = pf_walk_start(view->result, view->selection); !walk.is_done;
         pf_walk_next(&walk)) {
        const double *read[G_N_ELEMENTS(cursors)] = {0};
        for (size_t i = 0; i < 3 || (i == 3 && counts != NULL); i++)
            if ((read[i] = pf_cursor_at(cursors[i], walk.cell, error)) == NULL)
                return false;
        weigh_cell(figures, &walk, read[0], read[3], *read[1], *read[2]);
    }
    return true;
}

static bool weigh_failures(PfMatrix *matrix, PfCursor *values, GError **error)
{
    g_autoptr(PfCursor) failed =
        pf_cursor_new(matrix->view->result, PF_FAILED_RUNS, "", PF_CURSOR_IN_ORDER);
    if (!count_failures(matrix, failed, error))
        return false;
    if (matrix->failures.n_runs == 0)
        return true;
    PfMatrix *figures[N_FAILURE_FIGURES];
    for (size_t i = 0; i < N_FAILURE_FIGURES; i++)
        figures[i] = pf_matrix_new(matrix->view, false);
    const bool is_read = weigh_cells(figures, values, failed, error);
    double **const places[] = {&matrix->failures.shares, &matrix->failures.lows,
                               &matrix->failures.highs};
    for (size_t i = 0; i < N_FAILURE_FIGURES; i++) {
        pf_matrix_finish(figures[i]);
        *places[i] = g_steal_pointer(&figures[i]->means);
        pf_matrix_free(figures[i]);
    }
    return is_read;
}

PfMatrix *pf_matrix_compute(const PfResultView *view, GError **error)
{
    const PfQuantity *quantity = &view->quantity;
    g_autoptr(PfCursor) values =
        pf_cursor_new(view->result, quantity->name, quantity->suffix, PF_CURSOR_IN_ORDER);
    g_autoptr(PfCursor) intervals = NULL;
    if (quantity->kind == PF_QUANTITY_MEAN && !pf_quantity_is_grid(quantity))
        intervals = pf_cursor_new(view->result, quantity->name, "_ci95", PF_CURSOR_IN_ORDER);

    g_autoptr(PfMatrix) matrix = pf_matrix_new(view, intervals != NULL);
    const size_t width = matrix->placement->width;
    g_autofree double *shares = g_new0(double, quantity->kind == PF_QUANTITY_HISTOGRAM ? width : 0);
    for (PfCellWalk walk = pf_walk_start(view->result, view->selection); values && !walk.is_done;
         pf_walk_next(&walk)) {
        const double *means = pf_cursor_at(values, walk.cell, error);
        const double *ci95s = means && intervals ? pf_cursor_at(intervals, walk.cell, error) : NULL;
        if (means == NULL || (intervals != NULL && ci95s == NULL))
            return NULL;
        pf_matrix_add(matrix, &walk, shares ? as_shares(means, width, shares) : means, ci95s);
    }
    pf_matrix_finish(matrix);
    return values == NULL || weigh_failures(matrix, values, error) ? g_steal_pointer(&matrix)
                                                                   : NULL;
}

void pf_matrix_free(PfMatrix *matrix)
{
    for (size_t i = 0; i < PF_RESULT_MAX_RANK; i++) {
        g_free(matrix->placement->offsets[i]);
        g_free(matrix->placement->sharing[i]);
    }
    g_free(matrix->placement->own_offsets);
    g_free(matrix->placement);
    g_free(matrix->averages);
    g_free(matrix->means);
    g_free(matrix->ci95s);
    g_free(matrix->failures.shares);
    g_free(matrix->failures.lows);
    g_free(matrix->failures.highs);
    g_free(matrix);
}

bool pf_overall_compute(const PfResultView *view, PfQuantity quantity, PfOverall *overall,
                        GError **error)
{
    const PfResultView whole = pf_view_overall(view, quantity);
    g_autoptr(PfMatrix) matrix = pf_matrix_compute(&whole, error);
    if (matrix == NULL)
        return false;
    const PfAverage *average = matrix->averages;
    const PfFailures *failures = &matrix->failures;
    *overall = (PfOverall){.mean = matrix->means[0],
                           .ci95 = matrix->ci95s[0],
                           .low = average->count > 0 ? average->low : NAN,
                           .high = average->count > 0 ? average->high : NAN,
                           .count = average->count,
                           .n_failed_runs = failures->n_runs,
                           .could_be = {failures->n_runs > 0 ? failures->lows[0] : NAN,
                                        failures->n_runs > 0 ? failures->highs[0] : NAN}};
    return true;
}

uint64_t pf_total_runs(const PfOverall *runs)
{
    return runs->mean > 0 ? (uint64_t)llround(runs->mean * (double)runs->count) : 0;
}
