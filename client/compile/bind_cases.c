#include "client/compile/job_builder.h"

#include "client/compile/series.h"
#include "common/job/job.h"
#include "worker/cell_runner.h"

#include <math.h>

typedef struct {
    PfJobBuilder *builder;
    PfCellRunner *runner;
    const double *rows[PF_MAX_AXES];
    double *blank; /* A row that sets nothing, as wide as any. */
} Binder;

static void go_to_first_cell(Binder *binder)
{
    for (size_t a = 0; a < binder->builder->n_axes; a++)
        binder->rows[a] = pf_job_row(binder->builder->job, a, 0);
}

/* Finds what the model refuses in one case before any run, while its line is still known. */
static bool bind_each_row(Binder *binder, size_t a, GError **error)
{
    const PfJobBuilder *builder = binder->builder;
    const PfCases *cases = builder->axes[a].cases;
    go_to_first_cell(binder);
    for (size_t row = 0; row < cases->length; row++) {
        binder->rows[a] = pf_job_row(builder->job, a, row);
        if (pf_cell_runner_seek(binder->runner, binder->rows, error) != NULL)
            continue;
        const PfSeries *coordinate = builder->job->tables[a]->series[0];
        g_prefix_error(error, "with %s = %s: ", coordinate->name,
                       pf_series_text(builder->job, a, coordinate, row, &(PfNumberText){{0}}));
        pf_error_locate(error, pf_cases_place(cases, row));
        return false;
    }
    return true;
}

static bool touches(const PfAxis *axis, const PfDescriptor *descriptor)
{
    for (size_t c = 0; !axis->scales && c < axis->n_columns; c++)
        if (g_pattern_match_simple(descriptor->depends_on, axis->columns[c]->path))
            return true;
    return false;
}

static double descriptor_at(Binder *binder, const char *name)
{
    const PfThreadState *state = pf_cell_runner_seek(binder->runner, binder->rows, NULL);
    const PfScenario *scenario = state == NULL ? NULL : state->cached->scenario;
    for (uint32_t i = 0; scenario != NULL && i < scenario->description->n_descriptors; i++)
        if (g_str_equal(scenario->description->descriptors[i]->name, name))
            return scenario->model->descriptor(state->scratch, i);
    return NAN;
}

/* It describes the first axis of cases that bears on it, with no other axis changing it. */
static void add_descriptor(Binder *binder, const PfDescriptor *descriptor)
{
    const PfJob *job = binder->builder->job;
    size_t home = SIZE_MAX;
    go_to_first_cell(binder);
    for (size_t a = job->n_tables; a-- > 0;) {
        const PfAxis *axis = job->recipe->axes[a];
        if (axis->scales || touches(axis, descriptor))
            binder->rows[a] = binder->blank;
        if (binder->builder->axes[a].form == PF_FORM_CASES && touches(axis, descriptor))
            home = a;
    }
    if (home == SIZE_MAX)
        return;
    PfSeries *series = pf_series_add_numbers(job->tables[home], descriptor->name, descriptor->help,
                                             job->recipe->axes[home]->length);
    for (size_t row = 0; row < series->n_numbers; row++) {
        binder->rows[home] = pf_job_row(job, home, row);
        series->numbers[row] = descriptor_at(binder, descriptor->name);
    }
}

static double *new_blank_row(const PfRecipe *recipe)
{
    size_t width = 1;
    for (size_t a = 0; a < recipe->n_axes; a++)
        width = MAX(width, recipe->axes[a]->n_columns);
    double *row = g_new(double, width);
    for (size_t c = 0; c < width; c++)
        row[c] = NAN;
    return row;
}

bool pf_builder_bind_cases(PfJobBuilder *builder, GError **error)
{
    g_autoptr(PfLoadedJob) loaded = pf_loaded_job_of(builder->model, builder->job, error);
    if (loaded == NULL) {
        pf_error_locate(error, pf_node_get(builder->document, "sweep")->place);
        return false;
    }
    PfCellRunner *runner = builder->runner = pf_cell_runner_new(loaded);
    g_autofree double *blank = new_blank_row(builder->job->recipe);
    Binder binder = {.builder = builder, .runner = runner, .blank = blank};
    if (builder->n_axes == 0 && pf_cell_runner_seek(runner, binder.rows, error) == NULL) {
        pf_error_locate(error, pf_node_get(builder->document, "params")->place);
        return false;
    }
    for (size_t a = 0; a < builder->n_axes; a++)
        if (!bind_each_row(&binder, a, error))
            return false;
    for (size_t i = 0; i < builder->description->n_descriptors; i++)
        add_descriptor(&binder, builder->description->descriptors[i]);
    return true;
}
