#include "web/dashboard/picture.h"

#include "analysis/json.h"
#include "analysis/matrix/remarks.h"

enum { NARROW_BINS = 7 };
static const PfViewRoom ROOM = {
    .most_labels = 60, .most_numbers = 40, .most_alone = 40, .most_panels = 8, .most_on_map = 200};

static json_t *side_json(const PfGrouping *side)
{
    json_t *labels = json_array();
    for (size_t i = 0; i < side->count; i++)
        json_array_append_new(labels, pf_json_text(side->column != NULL ? side->labels[i] : ""));
    return json_pack("{s:o, s:o, s:b}", "title",
                     pf_json_text(side->column != NULL ? side->column->name : ""), "labels", labels,
                     "isNumeric", side->centres != NULL);
}

static json_t *tiles_json(const PfMatrix *matrix)
{
    json_t *tiles = json_array();
    for (size_t i = 0; i < matrix->n_rows * matrix->n_columns; i++) {
        json_t *tile =
            json_pack("[oo]", pf_json_number(matrix->means[i]), pf_json_number(matrix->ci95s[i]));
        const double *const failures[] = {matrix->failures.shares, matrix->failures.lows,
                                          matrix->failures.highs};
        for (size_t k = 0; pf_matrix_has_failed(matrix, i) && k < G_N_ELEMENTS(failures); k++)
            json_array_append_new(tile, pf_json_number(failures[k][i]));
        json_array_append_new(tiles, tile);
    }
    return tiles;
}

static json_t *choices_json(const PfResult *result)
{
    json_t *measures = json_array(), *axes = json_array();
    for (size_t i = 0; i < result->n_measures; i++)
        json_array_append_new(measures, pf_json_text(result->measures[i].name));
    for (size_t i = 0; i < result->n_axes; i++)
        json_array_append_new(axes, pf_json_text(result->axes[i]->name));
    for (size_t i = 0; i < result->descriptors->len; i++) {
        const PfResultColumn *column = result->descriptors->pdata[i];
        if (column->role == PF_COLUMN_DESCRIPTOR)
            json_array_append_new(axes, pf_json_text(column->name));
    }
    return json_pack("{s:o, s:o}", "measures", measures, "axes", axes);
}

/* One panel: an axis is averaged instead, and of a grid's floors the first is shown. */
static PfResultView *choose_view(const PfResult *result, PfViewRequest request, bool is_narrow,
                                 GError **error)
{
    g_autoptr(PfResultView) view = pf_view_new(result, &request, ROOM, error);
    if (view == NULL)
        return NULL;
    const PfGrouping *x = &view->sides[PF_SIDE_X];
    if (is_narrow && !pf_view_is_map(view) && x->centres != NULL && x->count > NARROW_BINS &&
        view->sides[PF_SIDE_Y].column != NULL) {
        request.bins = NARROW_BINS;
        return choose_view(result, request, false, error);
    }
    PfGrouping *panels = &view->sides[PF_SIDE_PANELS];
    if (panels->column != NULL && pf_result_axis_index(result, panels->column->dimension) >= 0) {
        pf_grouping_clear(panels);
        *panels = PF_NO_GROUPING;
    }
    return g_steal_pointer(&view);
}

json_t *pf_picture_json(const PfResult *result, PfViewRequest request, bool is_narrow,
                        GError **error)
{
    g_autoptr(PfResultView) view = choose_view(result, request, is_narrow, error);
    g_autoptr(PfMatrix) matrix = view != NULL ? pf_matrix_compute(view, error) : NULL;
    if (matrix == NULL)
        return NULL;
    g_autofree char *remark = pf_remarks_on_layout(view);
    const PfGrouping *panels = &view->sides[PF_SIDE_PANELS];
    g_autofree char *panel =
        panels->column == NULL
            ? NULL
            : g_strdup_printf("%s = %s", panels->column->name, panels->labels[0]);
    return json_pack("{s:o, s:o, s:o, s:b, s:o, s:o, s:o, s:o, s:o}", "choices",
                     choices_json(result), "measure", pf_json_text(view->quantity.name), "units",
                     pf_json_text(view->quantity.units), "isMap", pf_view_is_map(view), "x",
                     side_json(&view->sides[PF_SIDE_X]), "y", side_json(&view->sides[PF_SIDE_Y]),
                     "panel", pf_json_text(panel), "tiles", tiles_json(matrix), "remark",
                     pf_json_text(remark));
}
