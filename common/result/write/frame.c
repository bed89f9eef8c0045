#include "common/result/write/frame.h"

#include "common/job/job.h"
#include "common/model/description.h"
#include "common/model/roles.h"
#include "common/result/evidence.h"

#include <hdf5_hl.h>
#include <math.h>

enum { RESULT_FORMAT = 1 };

/* A dimension, and the dataset that labels it. */
typedef struct {
    hid_t dataset;
    hsize_t length;
} Scale;

typedef struct {
    PfStore *store;
    PfChunker *chunker;
    const PfJob *job;
    const PfLayout *layout;
    Scale axes[PF_MAX_AXES];
    Scale *dimensions;
    Scale run;
    GString *coordinates;
    GArray *to_close;
} Builder;

static Scale make_scale(Builder *builder, hid_t dataset, const char *name, hsize_t length)
{
    pf_store_check(builder->store, H5DSset_scale(dataset, name));
    g_array_append_val(builder->to_close, dataset);
    return (Scale){dataset, length};
}

static PfStream *new_line(Builder *builder, const char *name, bool whole, hsize_t length)
{
    const PfStreamSpec spec = {name, whole ? PF_STREAM_INT64 : PF_STREAM_REAL, whole ? 0 : NAN, 1,
                               &length};
    return pf_stream_new(builder->chunker, &spec);
}

/* Ends @line, but keeps its dataset open. */
static hid_t end_line(PfStream *line)
{
    const hid_t dataset = line->dataset;
    H5Iinc_ref(dataset);
    pf_stream_free(line);
    return dataset;
}

static hid_t write_series(Builder *builder, size_t axis, const PfSeries *series)
{
    const size_t length = builder->job->recipe->axes[axis]->length;
    if (pf_series_is_text(builder->job, axis, series)) {
        g_autofree const char **labels = g_new(const char *, length);
        for (size_t i = 0; i < length; i++)
            labels[i] = pf_series_text(builder->job, axis, series, i, NULL);
        return pf_store_labels(builder->store, series->name, labels, length);
    }
    bool whole = series->whole;
    for (size_t i = 0; whole && i < length; i++)
        whole = fabs(pf_series_number(builder->job, axis, series, i)) < 0x1p53;
    PfStream *line = new_line(builder, series->name, whole, length);
    for (size_t i = 0; i < length; i++)
        pf_stream_put(line, pf_series_number(builder->job, axis, series, i));
    return end_line(line);
}

static void write_axis(Builder *builder, size_t axis)
{
    const PfAxisTable *table = builder->job->tables[axis];
    for (size_t i = 0; i < table->n_series; i++) {
        const PfSeries *series = table->series[i];
        const hid_t dataset = write_series(builder, axis, series);
        pf_store_captions(builder->store, dataset, *series->help ? series->help : series->name,
                          series->unit);
        if (i == 0) {
            builder->axes[axis] = make_scale(builder, dataset, series->name,
                                             builder->job->recipe->axes[axis]->length);
            continue;
        }
        pf_store_check(builder->store, H5DSattach_scale(dataset, builder->axes[axis].dataset, 0));
        H5Dclose(dataset);
        g_string_append_printf(builder->coordinates, "%s%s", builder->coordinates->len ? " " : "",
                               series->name);
    }
}

static Scale write_dimension(Builder *builder, const PfDimension *dimension)
{
    hid_t dataset;
    if (dimension->n_labels > 0) {
        dataset = pf_store_labels(builder->store, dimension->name,
                                  (const char *const *)dimension->labels, dimension->length);
    } else {
        const bool counts = dimension->step == 1 && dimension->unit[0] == '\0' &&
                            (dimension->start == 0 || dimension->start == 1);
        PfStream *line = new_line(builder, dimension->name, counts, dimension->length);
        for (uint32_t i = 0; i < dimension->length; i++)
            pf_stream_put(line, dimension->start + i * dimension->step);
        dataset = end_line(line);
    }
    pf_store_captions(builder->store, dataset, dimension->name, dimension->unit);
    return make_scale(builder, dataset, dimension->name, dimension->length);
}

static Scale write_bins(Builder *builder, const PfMeasure *measure)
{
    const PfHistogram *histogram = measure->histogram;
    g_autofree char *name = g_strconcat(measure->name, "_bin", NULL);
    PfStream *line = new_line(builder, name, false, histogram->bins + 2);
    for (uint32_t i = 0; i < histogram->bins + 2; i++)
        pf_stream_put(line, histogram->from +
                                (histogram->to - histogram->from) * (i - 0.5) / histogram->bins);
    const hid_t dataset = end_line(line);
    pf_store_captions(builder->store, dataset, measure->help, measure->unit);
    return make_scale(builder, dataset, name, histogram->bins + 2);
}

/* Every dimension needs its scale attached, or netCDF readers refuse the whole file. */
static PfStream *new_variable(Builder *builder, PfStreamSpec spec, const Scale *own, size_t n_own)
{
    const size_t n_axes = builder->job->n_tables;
    hsize_t lengths[PF_STREAM_MAX_RANK];
    spec.rank = n_axes + n_own;
    spec.lengths = lengths;
    for (size_t d = 0; d < spec.rank; d++)
        lengths[d] = d < n_axes ? builder->axes[d].length : own[d - n_axes].length;
    PfStream *stream = pf_stream_new(builder->chunker, &spec);
    for (unsigned d = 0; d < spec.rank; d++) {
        const Scale *scale = d < n_axes ? &builder->axes[d] : &own[d - n_axes];
        pf_store_check(builder->store, H5DSattach_scale(stream->dataset, scale->dataset, d));
    }
    pf_store_coordinates(builder->store, stream->dataset, builder->coordinates->str);
    return stream;
}

static void annotate_mean(Builder *builder, const PfMeasure *measure, hid_t dataset)
{
    if (measure->min < measure->max)
        pf_store_attribute(builder->store, dataset, "declared_range", H5T_NATIVE_DOUBLE,
                           (double[]){measure->min, measure->max}, 2);
    pf_store_text(builder->store, dataset, "best_by", measure->best_by);

    /* To a reader, what the best run made is a grid: values without statistics. */
    if (measure->grid || pf_measure_keeps_best(measure))
        pf_store_flag(builder->store, dataset, "grid", 1);
}

static PfStream *new_part(Builder *builder, const PfMeasure *measure, PfPart part)
{
    Scale own[PF_STREAM_MAX_RANK];
    size_t n_own = 0;
    for (; n_own < measure->n_dimensions; n_own++)
        own[n_own] = builder->dimensions[measure->dimensions[n_own]];
    if (part == PF_PART_HIST || part == PF_PART_RUNS)
        own[n_own++] = part == PF_PART_HIST ? write_bins(builder, measure) : builder->run;

    const bool is_run = part == PF_PART_MIN_RUN || part == PF_PART_MAX_RUN;
    const bool counts = is_run || part == PF_PART_COUNT || part == PF_PART_HIST;
    g_autofree char *name = g_strconcat(measure->name, pf_part_suffix(part), NULL);
    g_autofree char *long_name =
        g_strconcat(*measure->help ? measure->help : measure->name, pf_part_meaning(part), NULL);
    const PfStreamSpec spec = {.name = name,
                               .type = counts ? PF_STREAM_INT32 : PF_STREAM_REAL,
                               .fill = counts ? -(double)is_run + 0.0 : NAN};
    PfStream *stream = new_variable(builder, spec, own, n_own);
    pf_store_captions(builder->store, stream->dataset, long_name, counts ? "" : measure->unit);
    if (part == PF_PART_MEAN)
        annotate_mean(builder, measure, stream->dataset);
    return stream;
}

static void write_attributes(PfStore *store, const PfJob *job)
{
    const PfRecipe *recipe = job->recipe;
    g_autoptr(GString) measures = g_string_new(NULL);
    for (size_t i = 0; i < recipe->outputs->n_measures; i++)
        g_string_append_printf(measures, "%s%s", i > 0 ? " " : "",
                               recipe->outputs->measures[i]->name);
    pf_store_flag(store, store->file, "format_version", RESULT_FORMAT);
    pf_store_text(store, store->file, "model", recipe->model);
    pf_store_text(store, store->file, "model_version", recipe->model_version);
    pf_store_text(store, store->file, "program", job->program);
    pf_store_attribute(store, store->file, "seed", H5T_NATIVE_INT64, &recipe->seed, 1);
    pf_store_flag(store, store->file, "repeatable", job->repeatable);
    pf_store_text(store, store->file, "measures", measures->str);
    for (size_t role = 0; role < MIN(job->n_roles, PF_N_MEASURE_ROLES); role++)
        pf_store_text(store, store->file, pf_role_names[role], job->roles[role]);
    pf_store_job(store, job->yaml);
}

static void write_inputs(PfStore *store, const PfJob *job)
{
    const hid_t group = pf_store_group(store, "inputs");
    for (size_t i = 0; i < job->n_contents; i++)
        pf_store_input(store, group, job->recipe->files[i]->name, job->contents[i].data,
                       job->contents[i].len);
    H5Gclose(group);
}

static void write_scales(Builder *builder)
{
    const PfRecipe *recipe = builder->job->recipe;
    for (size_t axis = 0; axis < recipe->n_axes; axis++)
        write_axis(builder, axis);
    for (size_t i = 0; i < recipe->outputs->n_dimensions; i++)
        builder->dimensions[i] = write_dimension(builder, recipe->outputs->dimensions[i]);
    if (builder->layout->n_kept > 0) {
        PfDimension run = PF_DIMENSION__INIT;
        run.name = "run";
        run.length = recipe->max_runs;
        run.step = 1;
        builder->run = write_dimension(builder, &run);
    }
}

PfFrame pf_frame_build(PfStore *store, PfChunker *chunker, const PfJob *job, const PfLayout *layout)
{
    g_autofree Scale *dimensions = g_new0(Scale, job->recipe->outputs->n_dimensions + 1);
    g_autoptr(GString) coordinates = g_string_new(NULL);
    g_autoptr(GArray) to_close = g_array_new(FALSE, FALSE, sizeof(hid_t));
    Builder builder = {store,
                       chunker,
                       job,
                       layout,
                       .dimensions = dimensions,
                       .coordinates = coordinates,
                       .to_close = to_close};
    write_attributes(store, job);
    write_inputs(store, job);
    write_scales(&builder);

    PfFrame frame = {
        new_variable(&builder, (PfStreamSpec){.name = "runs", .type = PF_STREAM_INT32}, NULL, 0),
        g_malloc0_n(layout->n_fields, sizeof *frame.parts), NULL};
    pf_store_captions(store, frame.runs->dataset, "runs in the cell", "");
    if (job->program[0] != '\0') {
        frame.failed_runs = new_variable(
            &builder, (PfStreamSpec){.name = PF_FAILED_RUNS, .type = PF_STREAM_INT32}, NULL, 0);
        pf_store_captions(store, frame.failed_runs->dataset, "runs that failed", "");
    }
    for (size_t i = 0; i < layout->n_fields; i++)
        for (PfPart part = 0; part < PF_N_PARTS; part++)
            if (pf_plan_has_part(job->recipe, layout->fields[i].measure, part))
                frame.parts[i][part] = new_part(&builder, layout->fields[i].measure, part);
    for (size_t i = 0; i < to_close->len; i++)
        pf_store_check(store, H5Dclose(g_array_index(to_close, hid_t, i)));
    return frame;
}
