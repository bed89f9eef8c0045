#include "analysis/findings/cell_values.h"

#include "analysis/matrix/block.h"

enum { CELLS_AT_ONCE = 65536 };

static float *read_all(const PfCellValues *values, const char *suffix)
{
    const size_t n_cells = values->context->result->n_cells;
    float *all = g_new(float, n_cells);
    g_autofree double *some = g_new(double, CELLS_AT_ONCE);
    for (size_t first = 0; first < n_cells; first += CELLS_AT_ONCE) {
        const size_t count = MIN(n_cells - first, CELLS_AT_ONCE);
        pf_findings_read(values->context, values->measure, suffix, first, count, some);
        for (size_t i = 0; i < count; i++)
            all[first + i] = (float)(some[i] / values->range);
    }
    return all;
}

PfCellValues *pf_cell_values_new(PfFindingsContext *context, const char *name)
{
    const PfResultMeasure *measure = pf_findings_measure(context, name);
    if (measure == NULL || measure->size != 1)
        return NULL;
    PfCellValues *values = g_new(PfCellValues, 1);
    *values = (PfCellValues){.context = context, .measure = name, .range = fmax(measure->high, 1)};
    values->means = read_all(values, "");
    values->intervals = read_all(values, "_ci95");
    return values;
}

void pf_cell_values_free(PfCellValues *values)
{
    if (values == NULL)
        return;
    g_free(values->means);
    g_free(values->intervals);
    g_free(values);
}

size_t pf_cell_values_lines(const PfCellValues *values, size_t axis)
{
    return values->context->result->n_cells / values->context->result->axes[axis]->length;
}

size_t pf_cell_values_cell(const PfCellValues *values, size_t axis, size_t line, size_t position)
{
    const PfResult *result = values->context->result;
    const size_t stride = pf_axis_stride(result, axis);
    return (line / stride * result->axes[axis]->length + position) * stride + line % stride;
}

static PfEstimate read_cell(const void *values, size_t cell)
{
    return pf_cell_values_at(values, cell);
}

PfEstimate pf_cell_values_mean(const PfCellValues *values, size_t axis, size_t line,
                               const size_t *positions, size_t count)
{
    const PfFindingsContext *context = values->context;
    size_t indices[PF_RESULT_MAX_RANK];
    PfCellBlock block = {0};
    if (line != PF_EVERY_LINE)
        pf_result_locate(context->result, pf_cell_values_cell(values, axis, line, 0), indices);
    for (size_t other = 0; line != PF_EVERY_LINE && other < context->result->n_axes; other++) {
        block.positions[other] = &indices[other];
        block.counts[other] = 1;
    }
    block.positions[axis] = positions;
    block.counts[axis] = count;
    const PfAverage average =
        pf_block_average(context->result, context->streams, &block, read_cell, values);
    return (PfEstimate){pf_average_mean(&average),
                        pf_average_ci95(&average, context->streams->stops_early)};
}

size_t pf_cell_values_widest_line(const PfCellValues *values, size_t axis, size_t position,
                                  size_t other)
{
    size_t widest = 0;
    float most = -INFINITY;
    for (size_t line = 0; line < pf_cell_values_lines(values, axis); line++) {
        const float gap = values->means[pf_cell_values_cell(values, axis, line, position)] -
                          values->means[pf_cell_values_cell(values, axis, line, other)];
        widest = gap > most ? line : widest;
        most = fmaxf(most, gap);
    }
    return widest;
}

void pf_cell_values_blame(const PfCellValues *values, PfFinding *finding, size_t cell,
                          size_t except)
{
    const PfResult *result = values->context->result;
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, cell, indices);
    for (size_t axis = 0; axis < result->n_axes; axis++)
        if (axis != except)
            pf_finding_affects(finding, pf_findings_position(values->context, axis, indices[axis]));
    if (finding->affected->len == 0)
        pf_finding_affects(finding, "every run");
    finding->cell = cell;
    finding->example = (PfExampleRun){values->measure, 0, values->means[cell] * values->range};
}

GPtrArray *pf_cell_values_columns(const PfCellValues *values, size_t axis, const char *pattern)
{
    const PfResult *result = values->context->result;
    GPtrArray *columns = g_ptr_array_new();
    for (guint i = 0; i < result->descriptors->len; i++) {
        PfResultColumn *column = result->descriptors->pdata[i];
        if (column->dimension == result->axes[axis] && !column->is_text &&
            g_pattern_match_simple(pattern, column->name) && values->context->error == NULL &&
            pf_result_load(result, column, &values->context->error))
            g_ptr_array_add(columns, column);
    }
    return columns;
}

const double *pf_cell_values_numbers(const PfCellValues *values, size_t axis, const char *pattern)
{
    g_autoptr(GPtrArray) columns = pf_cell_values_columns(values, axis, pattern);
    return columns->len > 0 ? ((const PfResultColumn *)columns->pdata[0])->numbers : NULL;
}
