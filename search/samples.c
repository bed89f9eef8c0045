#include "search/samples.h"

#include "analysis/matrix/walk.h"

/* A run that lacks the value stands at the cell's mean, and the others weigh more for it. */
static bool add_cell(double *row, const double *runs, size_t n_runs)
{
    double sum = 0, count = 0;
    for (size_t i = 0; i < n_runs; i++) {
        sum += isnan(runs[i]) ? 0 : runs[i];
        count += !isnan(runs[i]);
    }
    const double mean = sum / count, weight = (double)n_runs / count;
    for (size_t i = 0; count > 0 && i < n_runs; i++)
        row[i] += weight == 1 ? runs[i] : isnan(runs[i]) ? mean : mean + (runs[i] - mean) * weight;
    return count > 0;
}

double *pf_samples_read(const PfResult *result, const char *measure, const bool *are_candidates,
                        GError **error)
{
    const size_t n_runs = pf_result_width(result, measure, "_runs");
    size_t n_rows = 1;
    for (size_t a = 0; a < result->n_axes; a++)
        n_rows *= are_candidates[a] ? result->axes[a]->length : 1;
    g_autofree double *rows = g_new0(double, n_rows *n_runs + 1);
    g_autofree size_t *n_cells = g_new0(size_t, n_rows);
    g_autoptr(PfCursor) cursor = pf_cursor_new(result, measure, "_runs", PF_CURSOR_IN_ORDER);
    for (size_t cell = 0; cell < result->n_cells; cell++) {
        const double *runs = pf_cursor_at(cursor, cell, error);
        if (runs == NULL)
            return NULL;
        size_t indices[PF_RESULT_MAX_RANK], row = 0;
        pf_result_locate(result, cell, indices);
        for (size_t a = 0; a < result->n_axes; a++)
            row = are_candidates[a] ? row * result->axes[a]->length + indices[a] : row;
        n_cells[row] += add_cell(rows + row * n_runs, runs, n_runs);
    }
    for (size_t row = 0; row < n_rows; row++)
        for (double *sample = rows + row * n_runs; sample < rows + (row + 1) * n_runs; sample++)
            *sample = n_cells[row] > 0 ? *sample / (double)n_cells[row] : NAN;
    return g_steal_pointer(&rows);
}

PfSampleMean pf_samples_mean(const double *const *rows, const double *weights, size_t n_rows,
                             size_t count)
{
    double origin = 0, sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        double value = 0;
        for (size_t row = 0; row < n_rows; row++)
            value += weights[row] * rows[row][i];
        origin = i == 0 ? value : origin;
        sum += value - origin;
        squares += (value - origin) * (value - origin);
    }
    const double n = (double)count, variance = fabs(squares - sum * sum / n) / (n - 1);
    return (PfSampleMean){origin + sum / n, sqrt(variance / n) * (1 + 1.3 / (n - 1))};
}

struct PfRoundMeans {
    const PfResult *result;
    PfStreams *streams;
    size_t width;
    double *means;
    double *noises,
        *allowances; /* The parts of each interval: for the spread, and for the unseen. */
};

static double *read_all(const PfResult *result, const char *name, const char *suffix,
                        GError **error)
{
    g_autofree double *all = g_new(double, pf_result_width(result, name, suffix) * result->n_cells);
    return pf_result_read(result, name, suffix, 0, result->n_cells, all, error)
               ? g_steal_pointer(&all)
               : NULL;
}

static bool split_intervals(PfRoundMeans *all, const char *measure, GError **error)
{
    const PfResult *result = all->result;
    const bool counts_each = pf_result_width(result, measure, "_count") == all->width;
    g_autofree double *runs = counts_each ? read_all(result, measure, "_count", error)
                                          : read_all(result, "runs", "", error);
    if (runs == NULL || !(all->noises = read_all(result, measure, "_std", error)) ||
        !(all->allowances = read_all(result, measure, "_ci95", error)))
        return false;
    for (size_t i = 0; i < all->width * result->n_cells; i++) {
        const double ci95 = all->allowances[i],
                     noise = 2 * all->noises[i] / sqrt(runs[counts_each ? i : i / all->width]);
        all->noises[i] = noise < ci95 ? noise : ci95;
        all->allowances[i] = sqrt(ci95 * ci95 - all->noises[i] * all->noises[i]);
    }
    return true;
}

PfRoundMeans *pf_round_means_read(const PfResult *result, const char *measure, GError **error)
{
    g_autoptr(PfRoundMeans) all = g_new(PfRoundMeans, 1);
    *all = (PfRoundMeans){result, pf_streams_new(result, error),
                          .width = pf_result_width(result, measure, "")};
    return all->streams != NULL && (all->means = read_all(result, measure, "", error)) &&
                   split_intervals(all, measure, error)
               ? g_steal_pointer(&all)
               : NULL;
}

void pf_round_means_free(PfRoundMeans *means)
{
    if (means == NULL)
        return;
    pf_streams_free(means->streams);
    g_free(means->means);
    g_free(means->noises);
    g_free(means->allowances);
    g_free(means);
}

typedef struct {
    const PfRoundMeans *all;
    const double *widths;
    size_t element;
} Part;

static PfEstimate part_at(const void *data, size_t cell)
{
    const Part *part = data;
    const size_t at = cell * part->all->width + part->element;
    return (PfEstimate){part->all->means[at], part->widths[at]};
}

/* A round has few runs in each cell. One unseen run among all the block's is allowance enough. */
PfBlockMean pf_round_means_average(const PfRoundMeans *means, const PfCellBlock *block,
                                   size_t element)
{
    const PfAverage noise = pf_block_average(means->result, means->streams, block, part_at,
                                             &(Part){means, means->noises, element});
    const PfAverage unseen = pf_block_average(means->result, means->streams, block, part_at,
                                              &(Part){means, means->allowances, element});
    const double independent = (double)noise.count * (double)noise.count / noise.sharing_sum;
    const double allowance =
        unseen.lacks_intervals ? 0 : pf_average_ci95(&unseen, false) / sqrt(independent);
    return (PfBlockMean){
        {pf_average_mean(&noise), hypot(pf_average_ci95(&noise, false), allowance)},
        noise.count > 1 ? noise.low : NAN,
        noise.count > 1 ? noise.high : NAN};
}
