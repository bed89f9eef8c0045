#include "analysis/findings/axis_steps.h"

static bool varies(const double *numbers, size_t length)
{
    for (size_t i = 1; i < length; i++)
        if (fabs(numbers[i] - numbers[0]) > 0)
            return true;
    return false;
}

static int by_key(const void *first, const void *second, void *data)
{
    const double *keys = data;
    const double a = keys[*(const size_t *)first], b = keys[*(const size_t *)second];
    return (a > b) - (a < b);
}

PfAxisSteps *pf_axis_steps_new(const PfCellValues *values, size_t axis, const char *const *names)
{
    const PfResultColumn *column = values->context->result->axes[axis];
    g_autoptr(GPtrArray) described = pf_cell_values_columns(values, axis, "*");
    const char *name = column->name;
    const double *keys = column->is_text || described->len > 0 ? NULL : column->numbers;
    for (; keys == NULL || !varies(keys, column->length); names++) {
        if (*names == NULL)
            return NULL;
        name = *names;
        keys = pf_cell_values_numbers(values, axis, name);
    }
    GArray *positions = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < column->length; i++)
        if (!isnan(keys[i]))
            g_array_append_val(positions, i);
    g_array_sort_with_data(positions, by_key, (void *)keys);
    const size_t *sorted = (const size_t *)positions->data;
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i <= positions->len; i++)
        if (i == 0 || i == positions->len || keys[sorted[i]] != keys[sorted[i - 1]])
            g_array_append_val(starts, i);
    const PfAxisSteps steps = {values, axis, name, keys, positions, starts, starts->len - 1};
    return g_memdup2(&steps, sizeof steps);
}

void pf_axis_steps_free(PfAxisSteps *steps)
{
    if (steps == NULL)
        return;
    g_array_unref(steps->positions);
    g_array_unref(steps->starts);
    g_free(steps);
}

PfEstimate pf_axis_steps_mean(const PfAxisSteps *steps, size_t line, size_t step)
{
    const size_t *start = &g_array_index(steps->starts, size_t, step);
    return pf_cell_values_mean(steps->values, steps->axis, line,
                               &g_array_index(steps->positions, size_t, start[0]),
                               start[1] - start[0]);
}

size_t pf_axis_steps_typical_cell(const PfAxisSteps *steps, size_t line, size_t step)
{
    const size_t *start = &g_array_index(steps->starts, size_t, step);
    const double mean = pf_axis_steps_mean(steps, line, step).value;
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = start[0]; i < start[1]; i++) {
        const size_t cell = pf_cell_values_cell(steps->values, steps->axis, line,
                                                g_array_index(steps->positions, size_t, i));
        const double miss = fabs(steps->values->means[cell] - mean);
        best = miss < least ? cell : best;
        least = fmin(least, miss);
    }
    return best;
}
