#include "common/job/layout.h"

#include "common/base/number.h"
#include "common/model/cases.h"
#include "common/model/description.h"
#include "common/model/setup.h"

#include <math.h>

enum { BYTES_PER_VALUE = 48, BYTES_PER_GRID_ENTRY = 12 };

static bool refuse_malformed(GError **error)
{
    return pf_refuse(error, PF_NOWHERE, "the job is malformed");
}

static bool lay_out_axes(PfLayout *layout, GError **error)
{
    const PfRecipe *recipe = layout->recipe;
    if (recipe->n_axes > PF_MAX_AXES)
        return pf_refuse(error, PF_NOWHERE, "more than %d axes; join some in a table or a sample",
                         PF_MAX_AXES);
    layout->n_cells = 1;
    for (size_t i = recipe->n_axes; i-- > 0;) {
        const PfAxis *axis = recipe->axes[i];
        if (axis->length == 0 || axis->length > PF_AXIS_MAX_LENGTH ||
            (axis->scales && (axis->n_columns != 1 || axis->columns[0]->structural)))
            return refuse_malformed(error);
        layout->strides[i] = layout->n_cells;
        layout->n_cells *= axis->length;
        if (layout->n_cells > PF_MAX_CELLS)
            return pf_refuse(error, PF_NOWHERE, "more than %s cells; shorten an axis, or sample",
                             pf_count_text(PF_MAX_CELLS).text);
    }
    return true;
}

/* Returns the number of values, or 0 if @measure is malformed. */
static double size_of(const PfDescription *outputs, const PfMeasure *measure, uint32_t *mask_size)
{
    const PfHistogram *histogram = measure->histogram;
    if (measure->n_dimensions > PF_MEASURE_MAX_DIMENSIONS ||
        (measure->grid && (measure->n_dimensions == 0 || measure->bounded_by_cell)))
        return 0;
    if (histogram != NULL &&
        (measure->n_dimensions > 0 || histogram->bins == 0 || histogram->bins > PF_MAX_BINS ||
         !(histogram->from < histogram->to) || !isfinite(histogram->to - histogram->from)))
        return 0;

    double size = 1;
    for (size_t i = 0; i < measure->n_dimensions; i++) {
        if (measure->dimensions[i] >= outputs->n_dimensions)
            return 0;
        const PfDimension *dimension = outputs->dimensions[measure->dimensions[i]];
        if (dimension->n_labels != 0 && dimension->n_labels != dimension->length)
            return 0;
        size *= dimension->length;
        *mask_size += dimension->length;
    }
    return size;
}

static bool lay_out_measures(PfLayout *layout, GError **error)
{
    const PfDescription *outputs = layout->recipe->outputs;
    layout->n_fields = outputs->n_measures;
    layout->fields = g_new0(PfField, layout->n_fields);
    double bytes = 0;
    for (size_t i = 0; i < layout->n_fields; i++) {
        PfField *field = &layout->fields[i];
        const PfMeasure *measure = field->measure = outputs->measures[i];
        const double size = size_of(outputs, measure, &field->mask_size);
        if (size == 0)
            return refuse_malformed(error);
        const uint32_t n_bins = measure->histogram != NULL ? measure->histogram->bins + 2 : 0;
        bytes += size * (measure->grid ? BYTES_PER_GRID_ENTRY : BYTES_PER_VALUE) + 4.0 * n_bins;
        if (bytes > PF_MAX_CELL_BYTES)
            return pf_refuse(error, PF_NOWHERE,
                             "with '%s', one cell's measures pass 64 MiB; list fewer under "
                             "'measures', or make grids coarser",
                             measure->name);
        field->size = (uint32_t)size;
        field->slot = measure->grid ? layout->n_grids++ : layout->n_values;
        field->first_bin = layout->n_bins;
        layout->n_values += measure->grid ? 0 : field->size;
        layout->n_bins += n_bins;
        field->first_bounds = layout->n_bounds;
        layout->n_bounds += measure->bounded_by_cell ? field->size : 0;
        layout->n_kept += layout->recipe->keep_runs && measure->n_dimensions == 0;
    }
    return true;
}

static bool find_rankings(PfLayout *layout, GError **error)
{
    for (size_t i = 0; i < layout->n_fields; i++) {
        PfField *field = &layout->fields[i];
        const PfMeasure *measure = layout->recipe->outputs->measures[i];
        if (!pf_measure_keeps_best(measure))
            continue;
        const int index = pf_description_find_measure(layout->recipe->outputs, measure->best_by);
        if (index < 0 || measure->grid || measure->n_dimensions == 0)
            return refuse_malformed(error);
        field->ranking = &layout->fields[index];
        if (layout->recipe->outputs->measures[index]->grid ||
            field->size % MAX(field->ranking->size, 1) != 0)
            return refuse_malformed(error);
        layout->keeps_best = true;
    }
    return true;
}

PfLayout *pf_layout_new(const PfRecipe *recipe, GError **error)
{
    if (recipe == NULL || recipe->outputs == NULL || recipe->outputs->n_measures == 0 ||
        recipe->min_runs == 0 || recipe->min_runs > recipe->max_runs ||
        recipe->max_runs > PF_MAX_RUNS) {
        refuse_malformed(error);
        return NULL;
    }
    g_autoptr(PfLayout) layout = g_new0(PfLayout, 1);
    layout->recipe = recipe;
    layout->runs = (PfRuns){recipe->min_runs, recipe->max_runs};
    if (!lay_out_axes(layout, error) || !lay_out_measures(layout, error) ||
        !find_rankings(layout, error))
        return NULL;
    return g_steal_pointer(&layout);
}

void pf_layout_free(PfLayout *layout)
{
    if (layout != NULL)
        g_free(layout->fields);
    g_free(layout);
}

bool pf_layout_holds(const PfLayout *layout, PfWork work)
{
    if (work.cell >= layout->n_cells || pf_work_is_empty(work))
        return false;
    if (!pf_work_is_slice(work))
        return work.n_cells <= layout->n_cells - work.cell && work.first_run == 0 &&
               work.n_runs == 0;
    if (work.first_run == 0 && pf_round_end(layout->runs, work.n_runs - 1) == work.n_runs)
        return true;
    return work.first_run < layout->runs.max &&
           work.n_runs <= pf_round_end(layout->runs, work.first_run) - work.first_run;
}

uint32_t pf_layout_rows_touched(const PfLayout *layout, PfWork work, size_t axis)
{
    const uint64_t stride = layout->strides[axis], last = work.cell + pf_work_cells(work) - 1;
    const uint64_t steps = last / stride - work.cell / stride + 1;
    return (uint32_t)MIN(steps, layout->recipe->axes[axis]->length);
}
