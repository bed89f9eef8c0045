#include "analysis/export/export.h"

#include "analysis/matrix/matrix.h"
#include "analysis/matrix/remarks.h"
#include "analysis/phrase.h"
#include "common/base/process.h"

static const PfViewRoom room = {.most_labels = UINT32_MAX,
                                .most_numbers = PF_GROUPING_MAX_BINS,
                                .most_alone = PF_GROUPING_MAX_BINS,
                                .most_panels = 100000};

static GPtrArray *column_names(const PfMatrix *matrix)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (size_t side = PF_SIDES; side-- > 0;) {
        const PfGrouping *grouping = &matrix->view->sides[side];
        if (grouping->column != NULL)
            g_ptr_array_add(names, g_strdup(grouping->column->name));
    }
    g_autofree char *name = pf_quantity_name(&matrix->view->quantity);
    g_ptr_array_add(names, g_strdup("cells"));
    g_ptr_array_add(names, g_strdup(name));
    if (matrix->has_intervals)
        g_ptr_array_add(names, g_strconcat(name, "_ci95", NULL));
    if (pf_matrix_is_approximate(matrix))
        g_ptr_array_add(names, g_strconcat(name, PF_EXPORT_APPROXIMATE, NULL));
    return names;
}

static void write_fields(const PfMatrix *matrix, size_t entry, PfRows *rows)
{
    const size_t groups[PF_SIDES] = {entry % matrix->n_columns,
                                     entry / matrix->n_columns % matrix->n_rows,
                                     entry / matrix->n_columns / matrix->n_rows};
    for (size_t side = PF_SIDES; side-- > 0;) {
        const PfGrouping *grouping = &matrix->view->sides[side];
        if (grouping->starts != NULL)
            pf_rows_number(rows, grouping->starts[groups[side]]);
        else if (grouping->column != NULL)
            pf_rows_text(rows, grouping->labels[groups[side]]);
    }
    pf_rows_number(rows, (double)matrix->averages[entry].count);
    pf_rows_number(rows, matrix->means[entry]);
    if (matrix->has_intervals)
        pf_rows_number(rows, matrix->ci95s[entry]);
    if (pf_matrix_is_approximate(matrix))
        pf_rows_number(rows, 1);
}

static bool export_matrix(const PfResult *result, const PfViewRequest *request,
                          PfExportTarget target, GError **error)
{
    g_autoptr(PfResultView) view = pf_view_new(result, request, room, error);
    g_autoptr(PfMatrix) matrix = view != NULL ? pf_matrix_compute(view, error) : NULL;
    if (matrix == NULL)
        return false;
    for (const PfGrouping *side = view->sides; side < view->sides + PF_SIDES; side++)
        if (side->n_cut > 0)
            return pf_refuse(error, pf_place(result->path, 0),
                             "has too many values of '%s' for one matrix; export its cells, or "
                             "keep fewer with --where",
                             side->column->name);
    g_autoptr(GPtrArray) names = column_names(matrix);
    g_autoptr(PfRows) rows = pf_rows_new(target.path, target.out, target.format, names, error);
    if (rows == NULL)
        return false;
    for (size_t entry = 0; entry < matrix->n_entries; entry++) {
        if (matrix->averages[entry].count == 0)
            continue;
        write_fields(matrix, entry, rows);
        if (!pf_rows_end_row(rows, error))
            return false;
    }
    g_autofree char *remarks = pf_remarks_on_layout(view);
    g_autofree char *line = pf_phrase_line(remarks, SIZE_MAX);
    if (*line != '\0')
        pf_remark("%s", line);
    return pf_rows_finish(rows, error);
}

bool pf_export_table(const PfResult *result, const PfViewRequest *request, char *const *measures,
                     PfExportTarget target, GError **error)
{
    if (request->x == NULL && request->y == NULL && request->panels == NULL)
        return pf_export_cells(result, measures, request->where, target, error);
    if (measures != NULL && (measures[1] != NULL || strchr(measures[0], ',') != NULL))
        return pf_refuse(error, pf_place("--measure", 0), "with --x or --y, name one measure");
    PfViewRequest named = *request;
    named.measure = measures != NULL ? measures[0] : NULL;
    return export_matrix(result, &named, target, error);
}
