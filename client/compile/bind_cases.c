#include "client/compile/job_builder.h"

#include "client/compile/series.h"
#include "common/job/job.h"
#include "worker/cell_runner.h"

#include <math.h>

typedef struct {
    PfJobBuilder *builder;
    PfCellRunner *runner;
    const double *rows[PF_MAX_AXES];
    double *blank;              /* A row that sets nothing, as wide as any. */
    bool is_sound[PF_MAX_AXES]; /* Each row of the axis has been bound in the first cell. */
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

static double descriptor_of(const PfThreadState *state, const char *name)
{
    const PfScenario *scenario = state == NULL ? NULL : state->cached->scenario;
    for (uint32_t i = 0; scenario != NULL && i < scenario->description->n_descriptors; i++)
        if (g_str_equal(scenario->description->descriptors[i]->name, name))
            return scenario->model->descriptor(state->scratch, i);
    return NAN;
}

/** Where a descriptor's values go, and which axes are left out of the cells that give them. */
typedef struct {
    const char *name;
    size_t home;
    uint32_t blank_axes; /* A bit for each. */
    PfSeries *series;    /* NULL if no axis bears on it, and once it is filled. */
} Placement;

/* It describes the first axis of cases that bears on it, with no other axis changing it. */
static Placement place(const PfJobBuilder *builder, const PfDescriptor *descriptor)
{
    const PfJob *job = builder->job;
    Placement placed = {descriptor->name, .home = SIZE_MAX};
    for (size_t a = job->n_tables; a-- > 0;) {
        const PfAxis *axis = job->recipe->axes[a];
        if (axis->scales || touches(axis, descriptor))
            placed.blank_axes |= 1U << a;
        if (builder->axes[a].form == PF_FORM_CASES && touches(axis, descriptor))
            placed.home = a;
    }
    if (placed.home == SIZE_MAX)
        return placed;
    placed.blank_axes &= ~(1U << placed.home);
    placed.series = pf_series_add_numbers(job->tables[placed.home], descriptor->name,
                                          descriptor->help, job->recipe->axes[placed.home]->length);
    return placed;
}

static bool share_cells(const Placement *a, const Placement *b)
{
    return a->home == b->home && a->blank_axes == b->blank_axes;
}

/* Fills the series of @first, and of those before @end that come from the same cells. */
static void fill(Binder *binder, Placement *first, Placement *end)
{
    const PfJob *job = binder->builder->job;
    for (size_t a = 0; a < job->n_tables; a++)
        binder->rows[a] = first->blank_axes >> a & 1 ? binder->blank : pf_job_row(job, a, 0);
    bool is_sound = first->blank_axes == 0;
    for (size_t row = 0; row < first->series->n_numbers; row++) {
        binder->rows[first->home] = pf_job_row(job, first->home, row);
        const PfThreadState *state = pf_cell_runner_seek(binder->runner, binder->rows, NULL);
        is_sound &= state != NULL;
        for (Placement *placed = first; placed < end; placed++)
            if (placed->series != NULL && share_cells(placed, first))
                placed->series->numbers[row] = descriptor_of(state, placed->name);
    }
    binder->is_sound[first->home] |= is_sound;
    for (Placement *placed = first; placed < end; placed++)
        placed->series = share_cells(placed, first) ? NULL : placed->series;
}

static void add_descriptors(Binder *binder)
{
    const PfDescription *description = binder->builder->description;
    const size_t count = description->n_descriptors;
    g_autofree Placement *placed = g_new0(Placement, count + 1);
    for (size_t i = 0; i < count; i++)
        placed[i] = place(binder->builder, description->descriptors[i]);
    for (size_t i = 0; i < count; i++)
        if (placed[i].series != NULL)
            fill(binder, &placed[i], placed + count);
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
    add_descriptors(&binder);
    for (size_t a = 0; a < builder->n_axes; a++)
        if (!binder.is_sound[a] && !bind_each_row(&binder, a, error))
            return false;
    return true;
}
