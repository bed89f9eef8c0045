#include "analysis/export/export.h"

#include "analysis/matrix/walk.h"
#include "analysis/phrase.h"
#include "common/base/process.h"

#include <math.h>

/** A column of labels, and which of the row's indices picks from it. */
typedef struct {
    const PfResultColumn *column;
    bool is_own;
    size_t position;
} LabelColumn;

typedef struct {
    PfCursor *cursor;
    bool is_own; /* Varies along the own dimensions. */
    bool is_key; /* A row where every such column is NaN is only padding. */
    const double *values;
} ValueColumn;

typedef struct {
    const PfResult *result;
    const PfSelection *selection;
    PfQuantity widest; /* Gives the own dimensions. */
    GPtrArray *names;
    GArray *labels, *values;
    size_t n_marks; /* The last columns, which mark approximate intervals. */
} Export;

static void export_clear(Export *export)
{
    for (guint i = 0; i < export->values->len; i++)
        pf_cursor_free(g_array_index(export->values, ValueColumn, i).cursor);
    g_array_unref(export->values);
    g_array_unref(export->labels);
    g_ptr_array_unref(export->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Export, export_clear)

static bool is_narrowed(const PfResultMeasure *measure, const PfSelection *selection)
{
    for (size_t i = 0; i < measure->n_dimensions; i++) {
        if (pf_selection_mask(selection, measure->dimensions[i]) != NULL)
            return true;
    }
    return false;
}

/** The scalars, with the vectors that the selection narrows. Says which measures are left out. */
static void choose_by_default(const Export *export, GArray *quantities)
{
    const PfResult *result = export->result;
    const PfResultMeasure *first = pf_quantity_default(result).measure;
    g_autoptr(GPtrArray) omitted = g_ptr_array_new();
    for (size_t i = 0; i < result->n_measures; i++) {
        const PfResultMeasure *measure = &result->measures[i];
        const PfQuantity quantity = pf_quantity_of(measure);
        if (measure->kind == PF_RESULT_SCALAR || measure == first ||
            is_narrowed(measure, export->selection))
            g_array_append_val(quantities, quantity);
        else
            g_ptr_array_add(omitted, measure->name);
    }
    g_autofree char *list = pf_phrase_list(omitted);
    g_autofree char *line = pf_phrase_line(list, SIZE_MAX);
    if (omitted->len > 0)
        pf_remark("Left out, as they have several values a cell: %s. Use --measure.", line);
}

static bool choose_by_name(const PfResult *result, char *const *lists, GArray *quantities,
                           GError **error)
{
    for (; *lists != NULL; lists++) {
        g_auto(GStrv) names = g_strsplit(**lists != '\0' ? *lists : " ", ",", -1);
        for (char **name = names; *name != NULL; name++) {
            PfQuantity quantity;
            if (!pf_quantity_find(result, g_strstrip(*name), pf_place("--measure", 0), &quantity,
                                  error))
                return false;
            g_array_append_val(quantities, quantity);
        }
    }
    return true;
}

static bool find_own_dimensions(Export *export, const GArray *quantities, GError **error)
{
    PfQuantity *widest = &export->widest;
    for (guint i = 0; i < quantities->len; i++) {
        const PfQuantity *quantity = &g_array_index(quantities, PfQuantity, i);
        if (widest->n_dimensions == 0)
            *widest = *quantity;
        if (quantity->n_dimensions > 0 &&
            (quantity->n_dimensions != widest->n_dimensions ||
             memcmp(quantity->dimensions, widest->dimensions,
                    widest->n_dimensions * sizeof *widest->dimensions) != 0))
            return pf_refuse(error, pf_place("--measure", 0),
                             "'%s%s' and '%s%s' have different dimensions; export them one by one",
                             widest->name, widest->suffix, quantity->name, quantity->suffix);
    }
    return pf_quantity_check_selection(widest, export->result, export->selection, error);
}

static void add_labels(Export *export, const PfResultColumn *column, bool is_own, size_t position)
{
    const LabelColumn labels = {column, is_own, position};
    g_array_append_val(export->labels, labels);
    g_ptr_array_add(export->names, g_strdup(column->name));
}

static bool add_label_columns(Export *export, GError **error)
{
    const PfResult *result = export->result;
    for (size_t i = 0; i < result->n_axes; i++)
        add_labels(export, result->axes[i], false, i);
    for (size_t i = 0; i < export->widest.n_dimensions; i++)
        add_labels(export, export->widest.dimensions[i], true, i);
    for (guint i = 0; i < result->descriptors->len; i++) {
        const PfResultColumn *column = result->descriptors->pdata[i];
        const int axis = pf_result_axis_index(result, column->dimension);
        if (axis < 0)
            continue;
        if (!pf_result_load(result, column, error))
            return false;
        add_labels(export, column, false, (size_t)axis);
    }
    return true;
}

static void add_values(Export *export, const PfQuantity *quantity, const char *suffix)
{
    g_autofree char *name = g_strconcat(quantity->name, suffix, NULL);
    const size_t width = pf_result_width(export->result, quantity->name, quantity->suffix);
    if (g_ptr_array_find_with_equal_func(export->names, name, g_str_equal, NULL) ||
        pf_result_width(export->result, name, "") != width || width == 0)
        return;
    const ValueColumn column = {
        .cursor = pf_cursor_new(export->result, name, "", PF_CURSOR_IN_ORDER),
        .is_own = quantity->n_dimensions > 0,
        .is_key = quantity->kind == PF_QUANTITY_EACH_RUN || pf_quantity_is_grid(quantity),
    };
    g_array_append_val(export->values, column);
    g_ptr_array_add(export->names, g_steal_pointer(&name));
}

static void add_value_columns(Export *export, const GArray *quantities)
{
    static const char *const statistics[] = {"_std",   "_ci95", "_min", "_max",
                                             "_count", "_p10",  "_p50", "_p90"};
    const PfQuantity runs = pf_quantity_of_runs(), failed = pf_quantity_of_failed_runs();
    add_values(export, &runs, "");
    add_values(export, &failed, "");
    for (guint i = 0; i < quantities->len; i++) {
        const PfQuantity *quantity = &g_array_index(quantities, PfQuantity, i);
        add_values(export, quantity, quantity->suffix);
        for (size_t k = 0; quantity->kind == PF_QUANTITY_MEAN && k < G_N_ELEMENTS(statistics); k++)
            add_values(export, quantity, statistics[k]);
    }
    for (const PfResultMeasure *measure = export->result->measures;
         measure < export->result->measures + export->result->n_measures; measure++) {
        g_autofree char *name = g_strconcat(measure->name, "_ci95", NULL);
        if (measure->is_approximate &&
            g_ptr_array_find_with_equal_func(export->names, name, g_str_equal, NULL)) {
            g_ptr_array_add(export->names, g_strconcat(measure->name, PF_EXPORT_APPROXIMATE, NULL));
            export->n_marks++;
        }
    }
}

static bool is_padding(const Export *export, const PfCellWalk *own)
{
    bool has_keys = false;
    for (guint i = 0; i < export->values->len; i++) {
        const ValueColumn *column = &g_array_index(export->values, ValueColumn, i);
        if (column->is_key && !isnan(column->values[own->cell]))
            return false;
        has_keys |= column->is_key;
    }
    return has_keys;
}

static void write_fields(const Export *export, PfRows *rows, const PfCellWalk *cell,
                         const PfCellWalk *own)
{
    for (guint i = 0; i < export->labels->len; i++) {
        const LabelColumn *labels = &g_array_index(export->labels, LabelColumn, i);
        const size_t index = (labels->is_own ? own : cell)->indices[labels->position];
        if (labels->column->is_text)
            pf_rows_text(rows, labels->column->labels[index]);
        else
            pf_rows_number(rows, labels->column->numbers[index]);
    }
    for (guint i = 0; i < export->values->len; i++) {
        const ValueColumn *column = &g_array_index(export->values, ValueColumn, i);
        pf_rows_number(rows, column->values[column->is_own ? own->cell : 0]);
    }
    for (size_t i = 0; i < export->n_marks; i++)
        pf_rows_number(rows, 1);
}

static bool write_rows(Export *export, PfRows *rows, GError **error)
{
    PfCellWalk own =
        pf_walk_over(export->widest.dimensions, export->widest.n_dimensions, export->selection);
    const bool is_empty = own.is_done;
    for (PfCellWalk cell = pf_walk_start(export->result, export->selection); !cell.is_done;
         pf_walk_next(&cell)) {
        for (guint i = 0; i < export->values->len; i++) {
            ValueColumn *column = &g_array_index(export->values, ValueColumn, i);
            column->values = pf_cursor_at(column->cursor, cell.cell, error);
            if (column->values == NULL)
                return false;
        }
        for (own.is_done = is_empty; !own.is_done; pf_walk_next(&own)) {
            if (is_padding(export, &own))
                continue;
            write_fields(export, rows, &cell, &own);
            if (!pf_rows_end_row(rows, error))
                return false;
        }
    }
    return pf_rows_finish(rows, error);
}

bool pf_export_cells(const PfResult *result, char *const *measures, char *const *where,
                     PfExportTarget target, GError **error)
{
    g_autoptr(PfSelection) selection = pf_selection_parse(result, where, "--where", error);
    if (selection == NULL)
        return false;
    g_auto(Export) export = {
        .result = result,
        .selection = selection,
        .names = g_ptr_array_new_with_free_func(g_free),
        .labels = g_array_new(FALSE, FALSE, sizeof(LabelColumn)),
        .values = g_array_new(FALSE, FALSE, sizeof(ValueColumn)),
    };
    g_autoptr(GArray) quantities = g_array_new(FALSE, FALSE, sizeof(PfQuantity));
    if (measures == NULL)
        choose_by_default(&export, quantities);
    else if (!choose_by_name(result, measures, quantities, error))
        return false;
    if (!find_own_dimensions(&export, quantities, error) || !add_label_columns(&export, error))
        return false;
    add_value_columns(&export, quantities);
    g_autoptr(PfRows) rows =
        pf_rows_new(target.path, target.out, target.format, export.names, error);
    return rows != NULL && write_rows(&export, rows, error);
}
