#include "analysis/findings/cell_values.h"

#include "analysis/matrix/average.h"

enum { CELLS_AT_ONCE = 65536 };

static float *read_all(const PfCellValues *fights, const char *suffix)
{
    const size_t n_cells = fights->context->result->n_cells;
    float *all = g_new(float, n_cells);
    g_autofree double *some = g_new(double, CELLS_AT_ONCE);
    for (size_t first = 0; first < n_cells; first += CELLS_AT_ONCE) {
        const size_t count = MIN(n_cells - first, CELLS_AT_ONCE);
        pf_findings_read(fights->context, fights->measure, suffix, first, count, some);
        for (size_t i = 0; i < count; i++)
            all[first + i] = (float)(some[i] / fights->range);
    }
    return all;
}

PfCellValues *pf_cell_values_new(PfFindingsContext *context, const char *name)
{
    const PfResultMeasure *measure = pf_findings_measure(context, name);
    if (measure == NULL || measure->size != 1)
        return NULL;
    PfCellValues *fights = g_new(PfCellValues, 1);
    *fights = (PfCellValues){.context = context, .measure = name, .range = fmax(measure->high, 1)};
    fights->means = read_all(fights, "");
    fights->intervals = read_all(fights, "_ci95");
    return fights;
}

void pf_cell_values_free(PfCellValues *fights)
{
    if (fights == NULL)
        return;
    g_free(fights->means);
    g_free(fights->intervals);
    g_free(fights);
}

size_t pf_cell_values_lines(const PfCellValues *fights, size_t axis)
{
    return fights->context->result->n_cells / fights->context->result->axes[axis]->length;
}

size_t pf_cell_values_cell(const PfCellValues *fights, size_t axis, size_t line, size_t position)
{
    const PfResult *result = fights->context->result;
    const size_t stride = pf_axis_stride(result, axis);
    return (line / stride * result->axes[axis]->length + position) * stride + line % stride;
}

PfEstimate pf_cell_values_mean(const PfCellValues *fights, size_t axis, size_t line,
                               const size_t *positions, size_t count)
{
    const PfFindingsContext *context = fights->context;
    const bool is_every = line == PF_EVERY_LINE;
    double sharing = context->streams->is_paired[axis] ? (double)count : 1;
    for (size_t other = 0; is_every && other < context->result->n_axes; other++)
        if (other != axis && context->streams->is_paired[other])
            sharing *= (double)context->result->axes[other]->length;
    PfAverage average = {0};
    const size_t end = is_every ? pf_cell_values_lines(fights, axis) : line + 1;
    for (size_t at = is_every ? 0 : line; at < end; at++) {
        for (size_t i = 0; i < count; i++) {
            const PfEstimate one =
                pf_cell_values_at(fights, pf_cell_values_cell(fights, axis, at, positions[i]));
            if (!isnan(one.value))
                pf_average_add(&average, one.value, one.ci95, sharing);
        }
    }
    return (PfEstimate){pf_average_mean(&average),
                        pf_average_ci95(&average, context->streams->stops_early)};
}

size_t pf_cell_values_widest_line(const PfCellValues *fights, size_t axis, size_t position,
                                  size_t other)
{
    size_t widest = 0;
    float most = -INFINITY;
    for (size_t line = 0; line < pf_cell_values_lines(fights, axis); line++) {
        const float gap = fights->means[pf_cell_values_cell(fights, axis, line, position)] -
                          fights->means[pf_cell_values_cell(fights, axis, line, other)];
        widest = gap > most ? line : widest;
        most = fmaxf(most, gap);
    }
    return widest;
}

void pf_cell_values_blame(const PfCellValues *fights, PfFinding *finding, size_t cell,
                          size_t except)
{
    const PfResult *result = fights->context->result;
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, cell, indices);
    for (size_t axis = 0; axis < result->n_axes; axis++)
        if (axis != except)
            pf_finding_affects(finding, pf_findings_position(fights->context, axis, indices[axis]));
    if (finding->affected->len == 0)
        pf_finding_affects(finding, "the party");
    finding->cell = cell;
    finding->example = (PfExampleRun){fights->measure, 0, fights->means[cell] * fights->range};
}

GPtrArray *pf_cell_values_columns(const PfCellValues *fights, size_t axis, const char *pattern)
{
    const PfResult *result = fights->context->result;
    GPtrArray *columns = g_ptr_array_new();
    for (guint i = 0; i < result->descriptors->len; i++) {
        PfResultColumn *column = result->descriptors->pdata[i];
        if (column->dimension == result->axes[axis] && !column->is_text &&
            g_pattern_match_simple(pattern, column->name) && fights->context->error == NULL &&
            pf_result_load(result, column, &fights->context->error))
            g_ptr_array_add(columns, column);
    }
    return columns;
}

const double *pf_cell_values_numbers(const PfCellValues *fights, size_t axis, const char *pattern)
{
    g_autoptr(GPtrArray) columns = pf_cell_values_columns(fights, axis, pattern);
    return columns->len > 0 ? ((const PfResultColumn *)columns->pdata[0])->numbers : NULL;
}
