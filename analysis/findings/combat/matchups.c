#include "analysis/findings/combat/matchups.h"

#include "analysis/matrix/average.h"

enum { CELLS_AT_ONCE = 65536 };

static float *read_all(const PfMatchups *fights, const char *suffix)
{
    const size_t n_cells = fights->inquiry->result->n_cells;
    float *all = g_new(float, n_cells);
    g_autofree double *some = g_new(double, CELLS_AT_ONCE);
    for (size_t first = 0; first < n_cells; first += CELLS_AT_ONCE) {
        const size_t count = MIN(n_cells - first, CELLS_AT_ONCE);
        pf_inquiry_read(fights->inquiry, fights->measure, suffix, first, count, some);
        for (size_t i = 0; i < count; i++)
            all[first + i] = (float)(some[i] / fights->range);
    }
    return all;
}

PfMatchups *pf_matchups_new(PfInquiry *inquiry, const char *name)
{
    const PfResultMeasure *measure = pf_inquiry_measure(inquiry, name);
    if (measure == NULL || measure->size != 1)
        return NULL;
    PfMatchups *fights = g_new(PfMatchups, 1);
    *fights = (PfMatchups){.inquiry = inquiry, .measure = name, .range = fmax(measure->high, 1)};
    fights->means = read_all(fights, "");
    fights->intervals = read_all(fights, "_ci95");
    return fights;
}

void pf_matchups_free(PfMatchups *fights)
{
    if (fights == NULL)
        return;
    g_free(fights->means);
    g_free(fights->intervals);
    g_free(fights);
}

size_t pf_matchups_lines(const PfMatchups *fights, size_t axis)
{
    return fights->inquiry->result->n_cells / fights->inquiry->result->axes[axis]->length;
}

size_t pf_matchups_cell(const PfMatchups *fights, size_t axis, size_t line, size_t position)
{
    const PfResult *result = fights->inquiry->result;
    const size_t stride = pf_axis_stride(result, axis);
    return (line / stride * result->axes[axis]->length + position) * stride + line % stride;
}

PfEstimate pf_matchups_mean(const PfMatchups *fights, size_t axis, size_t line,
                            const size_t *positions, size_t count)
{
    const PfInquiry *inquiry = fights->inquiry;
    const bool is_every = line == PF_EVERY_LINE;
    double sharing = inquiry->streams->is_paired[axis] ? (double)count : 1;
    for (size_t other = 0; is_every && other < inquiry->result->n_axes; other++)
        if (other != axis && inquiry->streams->is_paired[other])
            sharing *= (double)inquiry->result->axes[other]->length;
    PfAverage average = {0};
    const size_t end = is_every ? pf_matchups_lines(fights, axis) : line + 1;
    for (size_t at = is_every ? 0 : line; at < end; at++) {
        for (size_t i = 0; i < count; i++) {
            const PfEstimate one =
                pf_matchups_at(fights, pf_matchups_cell(fights, axis, at, positions[i]));
            if (!isnan(one.value))
                pf_average_add(&average, one.value, one.ci95, sharing);
        }
    }
    return (PfEstimate){pf_average_mean(&average),
                        pf_average_ci95(&average, inquiry->streams->stops_early)};
}

size_t pf_matchups_widest_line(const PfMatchups *fights, size_t axis, size_t position, size_t other)
{
    size_t widest = 0;
    float most = -INFINITY;
    for (size_t line = 0; line < pf_matchups_lines(fights, axis); line++) {
        const float gap = fights->means[pf_matchups_cell(fights, axis, line, position)] -
                          fights->means[pf_matchups_cell(fights, axis, line, other)];
        widest = gap > most ? line : widest;
        most = fmaxf(most, gap);
    }
    return widest;
}

void pf_matchups_blame(const PfMatchups *fights, PfFinding *finding, size_t cell, size_t except)
{
    const PfResult *result = fights->inquiry->result;
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, cell, indices);
    for (size_t axis = 0; axis < result->n_axes; axis++)
        if (axis != except)
            pf_finding_affects(finding, pf_inquiry_position(fights->inquiry, axis, indices[axis]));
    if (finding->affected->len == 0)
        pf_finding_affects(finding, "the party");
    finding->cell = cell;
    finding->witness = (PfWitness){fights->measure, 0, fights->means[cell] * fights->range};
}

GPtrArray *pf_matchups_columns(const PfMatchups *fights, size_t axis, const char *pattern)
{
    const PfResult *result = fights->inquiry->result;
    GPtrArray *columns = g_ptr_array_new();
    for (guint i = 0; i < result->descriptors->len; i++) {
        PfResultColumn *column = result->descriptors->pdata[i];
        if (column->dimension == result->axes[axis] && !column->is_text &&
            g_pattern_match_simple(pattern, column->name) && fights->inquiry->error == NULL &&
            pf_result_load(result, column, &fights->inquiry->error))
            g_ptr_array_add(columns, column);
    }
    return columns;
}

const double *pf_matchups_numbers(const PfMatchups *fights, size_t axis, const char *pattern)
{
    g_autoptr(GPtrArray) columns = pf_matchups_columns(fights, axis, pattern);
    return columns->len > 0 ? ((const PfResultColumn *)columns->pdata[0])->numbers : NULL;
}
