#include "common/result/reader.h"

#include "common/base/suggest.h"
#include "common/model/cases.h"
#include "common/result/checksum.h"
#include "common/result/fetch.h"
#include "common/result/job_tree.h"

#include <inttypes.h>
#include <math.h>

/* Far above what a job can make: they keep a damaged length from being allocated. */
#define MAX_VALUES_PER_CELL ((size_t)1 << 28)
#define MAX_CELLS ((size_t)1 << 40)

static bool refuse_damaged(const PfResult *result, const char *name, GError **error)
{
    return pf_refuse(error, pf_place(result->path, 0), "is damaged: '%s' cannot be read", name);
}

static bool read_attributes(PfResult *result, GError **error)
{
    const PfPlace place = pf_place(result->path, 0);
    PfFetcher *fetcher = result->fetcher;
    int64_t format = 0;
    if (!pf_fetch_integer(fetcher, "/", "format_version", &format) || format < 1)
        return pf_refuse(error, place, "is an HDF5 file, but not a result of playfarm");
    if (format > PF_RESULT_NEWEST_FORMAT)
        return pf_refuse(error, place, "has format %" PRId64 ", which needs a newer playfarm",
                         format);

    int64_t complete = 0;
    int64_t repeatable = 1;
    result->model = pf_fetch_text(fetcher, "/", "model");
    result->model_version = pf_fetch_text(fetcher, "/", "model_version");
    result->job = pf_fetch_text(fetcher, "/", "job");
    if (result->model == NULL || result->model_version == NULL || result->job == NULL ||
        !pf_fetch_integer(fetcher, "/", "seed", &result->seed) ||
        !pf_fetch_integer(fetcher, "/", "complete", &complete))
        return pf_refuse(error, place, "is damaged, or not a result of playfarm: it names no job");
    if (!pf_fetch_is_intact(fetcher, "/", pf_checksum_text(0, result->job)))
        return refuse_damaged(result, "job", error);
    pf_fetch_integer(fetcher, "/", "repeatable", &repeatable);
    for (size_t role = 0; role < PF_N_MEASURE_ROLES; role++)
        result->roles.measures[role] = pf_fetch_text(fetcher, "/", pf_role_names[role]);
    result->complete = complete != 0;
    result->repeatable = repeatable != 0;
    return true;
}

static void read_captions(const PfResult *result, const char *name, char **long_name, char **units)
{
    *long_name = pf_fetch_text(result->fetcher, name, "long_name");
    if (*long_name == NULL)
        *long_name = g_strdup(name);
    *units = pf_fetch_text(result->fetcher, name, "units");
    if (*units != NULL && **units == '\0')
        g_clear_pointer(units, g_free);
}

static void column_free(void *data)
{
    PfResultColumn *column = data;
    g_free(column->name);
    g_free(column->long_name);
    g_free(column->units);
    g_free(column->numbers);
    g_free(column->labels);
    g_free(column);
}

static PfResultColumn *add_column(const PfResult *result, GPtrArray *columns, const char *name)
{
    const PfDatasetShape *shape = pf_fetch_shape(result->fetcher, name);
    if (shape == NULL || shape->rank != 1 || shape->lengths[0] > PF_AXIS_MAX_LENGTH)
        return NULL;
    PfResultColumn *column = g_new0(PfResultColumn, 1);
    column->name = g_strdup(name);
    column->dimension = column;
    column->length = shape->lengths[0];
    column->is_text = shape->is_text;
    column->is_whole = shape->is_whole;
    read_captions(result, name, &column->long_name, &column->units);
    g_ptr_array_add(columns, column);
    g_hash_table_insert(result->columns, column->name, column);
    return column;
}

/** The loaded scale of dimension @index of @dataset, or NULL. */
static const PfResultColumn *read_dimension(const PfResult *result, const char *dataset,
                                            size_t index)
{
    const char *name = pf_fetch_scale_name(result->fetcher, dataset, index);
    if (name == NULL)
        return NULL;
    const PfResultColumn *column = pf_result_find_column(result, name);
    if (column == NULL)
        column = add_column(result, result->dimensions, name);
    if (column == NULL || column->dimension != column || !pf_result_load(result, column, NULL) ||
        column->length != pf_fetch_shape(result->fetcher, dataset)->lengths[index])
        return NULL;
    return column;
}

static bool read_axes(PfResult *result, GError **error)
{
    const PfDatasetShape *shape = pf_fetch_shape(result->fetcher, "runs");
    if (shape == NULL)
        return refuse_damaged(result, "runs", error);
    result->n_cells = 1;
    for (size_t i = 0; i < shape->rank; i++) {
        const PfResultColumn *axis = read_dimension(result, "runs", i);
        if (axis == NULL || axis->length == 0 || axis->length > MAX_CELLS / result->n_cells ||
            pf_result_axis_index(result, axis) >= 0) {
            const char *name = pf_fetch_scale_name(result->fetcher, "runs", i);
            return refuse_damaged(result, name != NULL ? name : "runs", error);
        }
        result->axes[result->n_axes++] = axis;
        result->n_cells *= axis->length;
    }
    return true;
}

static bool read_descriptor(const PfResult *result, const char *name)
{
    if (*name == '\0' || pf_result_find_column(result, name) != NULL)
        return true;
    PfResultColumn *column = add_column(result, result->descriptors, name);
    if (column == NULL)
        return false;
    column->dimension = read_dimension(result, name, 0);
    return column->dimension != NULL;
}

static bool read_descriptors(const PfResult *result, const char *measure, GError **error)
{
    g_autofree char *listed = pf_fetch_text(result->fetcher, measure, "coordinates");
    g_auto(GStrv) names = g_strsplit(listed != NULL ? listed : "", " ", -1);
    for (char **name = names; *name != NULL; name++) {
        if (!read_descriptor(result, *name))
            return refuse_damaged(result, *name, error);
    }
    return true;
}

static bool read_measure_shape(const PfResult *result, PfResultMeasure *measure)
{
    const PfDatasetShape *shape = pf_fetch_shape(result->fetcher, measure->name);
    measure->size = pf_result_width(result, measure->name, "");
    if (shape == NULL || shape->rank < result->n_axes)
        return false;
    for (size_t i = result->n_axes; i < shape->rank; i++) {
        const PfResultColumn *dimension = read_dimension(result, measure->name, i);
        if (dimension == NULL)
            return false;
        measure->dimensions[measure->n_dimensions++] = dimension;
    }
    int64_t grid = 0;
    pf_fetch_integer(result->fetcher, measure->name, "grid", &grid);
    measure->kind = measure->n_dimensions == 0 ? PF_RESULT_SCALAR : PF_RESULT_VECTOR;
    if (grid != 0 && measure->n_dimensions >= 2)
        measure->kind = PF_RESULT_GRID;
    return true;
}

/** Finds the dimension of a scalar's histogram or kept runs, if it has them. */
static bool read_series(const PfResult *result, const PfResultMeasure *measure, const char *suffix,
                        const PfResultColumn **dimension, GError **error)
{
    g_autofree char *name = g_strconcat(measure->name, suffix, NULL);
    const size_t width = pf_result_width(result, name, "");
    if (measure->kind != PF_RESULT_SCALAR || width == 0 ||
        pf_fetch_shape(result->fetcher, name)->rank != result->n_axes + 1)
        return true;
    *dimension = read_dimension(result, name, result->n_axes);
    return (*dimension != NULL && !(*dimension)->is_text) || refuse_damaged(result, name, error);
}

/** Whoever reads a statistic counts on its having the shape of the measure. */
static bool check_statistics(const PfResult *result, const PfResultMeasure *measure)
{
    static const char *const suffixes[] = {"_std", "_ci95", "_min", "_max"};
    for (size_t i = 0; measure->kind != PF_RESULT_GRID && i < G_N_ELEMENTS(suffixes); i++) {
        if (pf_result_width(result, measure->name, suffixes[i]) != measure->size)
            return false;
    }
    return true;
}

static bool read_measure(const PfResult *result, PfResultMeasure *measure, GError **error)
{
    if (!read_measure_shape(result, measure) || !check_statistics(result, measure))
        return refuse_damaged(result, measure->name, error);
    read_captions(result, measure->name, &measure->long_name, &measure->units);

    double range[2];
    const bool has_range = pf_fetch_pair(result->fetcher, measure->name, "declared_range", range);
    measure->low = has_range ? range[0] : NAN;
    measure->high = has_range ? range[1] : NAN;
    int64_t approximate = !has_range && measure->kind != PF_RESULT_GRID;
    g_autofree char *intervals = g_strconcat(measure->name, "_ci95", NULL);
    pf_fetch_integer(result->fetcher, intervals, "approximate", &approximate);
    measure->is_approximate = approximate != 0;

    return read_series(result, measure, "_hist", &measure->bins, error) &&
           read_series(result, measure, "_runs", &measure->kept_runs, error);
}

static bool read_measures(PfResult *result, GError **error)
{
    g_autofree char *listed = pf_fetch_text(result->fetcher, "/", "measures");
    if (listed == NULL || *listed == '\0')
        return refuse_damaged(result, "measures", error);
    g_auto(GStrv) names = g_strsplit(listed, " ", -1);
    result->measures = g_new0(PfResultMeasure, g_strv_length(names));
    for (char **name = names; *name != NULL; name++) {
        PfResultMeasure *measure = &result->measures[result->n_measures++];
        measure->name = g_strdup(*name);
        if (!read_measure(result, measure, error))
            return false;
    }
    return read_descriptors(result, names[0], error);
}

PfResult *pf_result_open(const char *path, GError **error)
{
    PfFetcher *fetcher = pf_fetcher_open(path, error);
    if (fetcher == NULL)
        return NULL;
    g_autoptr(PfResult) result = g_new0(PfResult, 1);
    result->fetcher = fetcher;
    result->path = g_strdup(path);
    result->dimensions = g_ptr_array_new_with_free_func(column_free);
    result->descriptors = g_ptr_array_new_with_free_func(column_free);
    result->columns = g_hash_table_new(g_str_hash, g_str_equal);
    if (!read_attributes(result, error) || !read_axes(result, error) ||
        !read_measures(result, error) || !pf_assign_roles(result, error))
        return NULL;
    return g_steal_pointer(&result);
}

void pf_result_free(PfResult *result)
{
    for (size_t i = 0; i < result->n_measures; i++) {
        g_free(result->measures[i].name);
        g_free(result->measures[i].long_name);
        g_free(result->measures[i].units);
    }
    g_free(result->measures);
    g_ptr_array_unref(result->dimensions);
    g_ptr_array_unref(result->descriptors);
    g_hash_table_unref(result->columns);
    pf_fetcher_free(result->fetcher);
    g_free(result->path);
    for (size_t role = 0; role < PF_N_MEASURE_ROLES; role++)
        g_free((char *)result->roles.measures[role]);
    g_free(result->model);
    g_free(result->model_version);
    g_free(result->job);
    g_free(result);
}

PfInputs *pf_result_inputs(const PfResult *result, GError **error)
{
    g_autoptr(PfInputs) inputs = pf_inputs_new_sealed();
    if (!pf_fetch_files(result->fetcher, "inputs", inputs)) {
        refuse_damaged(result, "inputs", error);
        return NULL;
    }
    return g_steal_pointer(&inputs);
}

static int choose(const char *name, const char *const *known, const char *what, PfPlace place,
                  GError **error)
{
    const int index = pf_name_index(name, known);
    if (index < 0)
        pf_refuse_unknown(error, place, what, name, known);
    return index;
}

const PfResultMeasure *pf_result_measure(const PfResult *result, const char *name, PfPlace place,
                                         GError **error)
{
    g_autofree const char **known = g_new0(const char *, result->n_measures + 1);
    for (size_t i = 0; i < result->n_measures; i++)
        known[i] = result->measures[i].name;
    const int index = choose(name, known, "measure", place, error);
    return index >= 0 ? &result->measures[index] : NULL;
}

const PfResultColumn *pf_result_column(const PfResult *result, const char *name, PfPlace place,
                                       GError **error)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    g_ptr_array_extend(columns, result->dimensions, NULL, NULL);
    g_ptr_array_extend(columns, result->descriptors, NULL, NULL);
    if (columns->len == 0) {
        pf_error_set(error, PF_ERROR_INPUT, place,
                     "unknown axis '%s'; %s is one cell, with no axes", name, result->path);
        return NULL;
    }
    g_autofree const char **known = g_new0(const char *, columns->len + 1);
    for (guint i = 0; i < columns->len; i++)
        known[i] = ((const PfResultColumn *)columns->pdata[i])->name;
    const int index = choose(name, known, "axis", place, error);
    if (index < 0 || !pf_result_load(result, columns->pdata[index], error))
        return NULL;
    return columns->pdata[index];
}

const PfResultColumn *pf_result_find_column(const PfResult *result, const char *name)
{
    return g_hash_table_lookup(result->columns, name);
}

bool pf_result_load(const PfResult *result, const PfResultColumn *column, GError **error)
{
    if (column->numbers != NULL || column->labels != NULL)
        return true;
    PfResultColumn *filled = (PfResultColumn *)column;
    if (column->is_text) {
        g_autofree const char **labels = g_new(const char *, column->length + 1);
        labels[column->length] = NULL;
        if (!pf_fetch_labels(result->fetcher, column->name, labels))
            return refuse_damaged(result, column->name, error);
        filled->labels = g_steal_pointer(&labels);
        return true;
    }
    g_autofree double *numbers = g_new(double, column->length + 1);
    if (!pf_fetch_numbers(result->fetcher, column->name, 1, 0, column->length, numbers))
        return refuse_damaged(result, column->name, error);
    filled->numbers = g_steal_pointer(&numbers);
    return true;
}

void pf_result_unload(const PfResultColumn *descriptor)
{
    PfResultColumn *emptied = (PfResultColumn *)descriptor;
    g_clear_pointer(&emptied->numbers, g_free);
    g_clear_pointer(&emptied->labels, g_free);
}

const char *pf_result_column_text(const PfResultColumn *column, size_t index, PfNumberText *buffer)
{
    if (column->is_text)
        return column->labels[index];
    if (!isfinite(column->numbers[index]))
        return "";
    *buffer = pf_number_text(column->numbers[index]);
    return buffer->text;
}

int pf_result_axis_index(const PfResult *result, const PfResultColumn *dimension)
{
    for (size_t i = 0; i < result->n_axes; i++) {
        if (result->axes[i] == dimension)
            return (int)i;
    }
    return -1;
}

void pf_result_locate(const PfResult *result, size_t cell, size_t *indices)
{
    for (size_t i = result->n_axes; i-- > 0;) {
        indices[i] = cell % result->axes[i]->length;
        cell /= result->axes[i]->length;
    }
}

size_t pf_result_width(const PfResult *result, const char *name, const char *suffix)
{
    g_autofree char *dataset = g_strconcat(name, suffix, NULL);
    const PfDatasetShape *shape = pf_fetch_shape(result->fetcher, dataset);
    if (shape == NULL || shape->is_text || shape->rank < result->n_axes)
        return 0;
    size_t width = 1;
    for (size_t i = 0; i < shape->rank; i++) {
        if (i < result->n_axes) {
            if (shape->lengths[i] != result->axes[i]->length)
                return 0;
        } else if (!g_size_checked_mul(&width, width, shape->lengths[i])) {
            return 0;
        }
    }
    return width <= MAX_VALUES_PER_CELL ? width : 0;
}

bool pf_result_read(const PfResult *result, const char *name, const char *suffix, size_t first_cell,
                    size_t n_cells, double *values, GError **error)
{
    g_assert(first_cell + n_cells <= result->n_cells);
    g_autofree char *dataset = g_strconcat(name, suffix, NULL);
    if (pf_result_width(result, name, suffix) == 0 ||
        !pf_fetch_numbers(result->fetcher, dataset, result->n_axes, first_cell, n_cells, values))
        return refuse_damaged(result, dataset, error);
    return true;
}
