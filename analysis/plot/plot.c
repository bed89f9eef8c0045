#include "analysis/plot/plot.h"

#include "analysis/compare/observed.h"
#include "analysis/plot/chart.h"
#include "common/base/suggest.h"

typedef enum { ANY = -1, HEATMAP, CURVES, BARS, HISTOGRAM, OVERVIEW, OBSERVED } Kind;
static const char *const kind_names[] = {"heatmap",  "curves",   "bars", "histogram",
                                         "overview", "observed", NULL};

enum { MOST_CURVES = 6, MOST_CURVES_OF_NUMBERS = 3, MOST_BARS = 12 };

static Kind suitable_kind(const PfResultView *view)
{
    const PfGrouping *x = &view->sides[PF_SIDE_X];
    const PfGrouping *y = &view->sides[PF_SIDE_Y];
    const bool has_few_series =
        y->column == NULL || (!view->is_y_requested && !pf_view_is_map(view) &&
                              y->count <= (y->centres ? MOST_CURVES_OF_NUMBERS : MOST_CURVES));
    if (view->quantity.kind == PF_QUANTITY_HISTOGRAM && x->column == view->quantity.measure->bins)
        return y->count <= MOST_CURVES ? HISTOGRAM : HEATMAP;
    if (!has_few_series)
        return HEATMAP;
    if (x->centres != NULL && x->count > 1)
        return CURVES;
    return y->column == NULL || x->count * y->count <= MOST_BARS ? BARS : HEATMAP;
}

static bool draw_chart(PfChart *chart, Kind kind, const char *path, GError **error)
{
    bool (*const painters[])(PfChart *, const char *, GError **) = {
        [HEATMAP] = pf_plot_heatmap,
        [CURVES] = pf_plot_curves,
        [BARS] = pf_plot_bars,
        [HISTOGRAM] = pf_plot_histogram,
    };
    return painters[kind != ANY ? kind : suitable_kind(chart->matrix->view)](chart, path, error);
}

bool pf_plot_matrix(PfChart *chart, const char *path, GError **error)
{
    return draw_chart(chart, ANY, path, error);
}

/** The first measure for which @has holds, or else the default one. */
static const char *first_with(const PfResult *result,
                              bool (*has)(const PfResult *, const PfResultMeasure *))
{
    for (size_t i = 0; i < result->n_measures; i++) {
        if (has(result, &result->measures[i]))
            return result->measures[i].name;
    }
    return pf_quantity_default(result).name;
}

static bool has_histogram(const PfResult *result G_GNUC_UNUSED, const PfResultMeasure *measure)
{
    return measure->bins != NULL;
}

static bool has_observations(const PfResult *result, const PfResultMeasure *measure)
{
    return pf_observed_column(result, measure) != NULL;
}

static bool asks_for_sides(const PfViewRequest *request)
{
    return request->x != NULL || request->y != NULL || request->panels != NULL;
}

/** The measure that a kind of picture needs, or NULL for the view's own choice. */
static char *measure_for(const PfResult *result, const PfViewRequest *request, Kind kind)
{
    const char *name = request->measure;
    if (kind == HISTOGRAM) {
        name = name != NULL ? name : first_with(result, has_histogram);
        return g_strconcat(name, g_str_has_suffix(name, "_hist") ? "" : "_hist", NULL);
    }
    if (name == NULL && (kind == OBSERVED || (kind == ANY && !asks_for_sides(request))))
        name = first_with(result, has_observations);
    return g_strdup(name);
}

/** Picks a picture that needs no matrix where that says more, and otherwise leaves it open. */
static Kind kind_by_default(const PfResultView *view, const PfViewRequest *request)
{
    if (asks_for_sides(request) || view->quantity.kind != PF_QUANTITY_MEAN)
        return ANY;
    if (has_observations(view->result, view->quantity.measure))
        return OBSERVED;
    const bool is_one_number =
        view->sides[PF_SIDE_X].column == NULL && view->quantity.n_dimensions == 0;
    return is_one_number && request->measure == NULL ? OVERVIEW : ANY;
}

bool pf_plot(const PfResult *result, const PfViewRequest *request, const char *kind_name,
             const char *path, GError **error)
{
    Kind kind = kind_name != NULL ? pf_name_index(kind_name, kind_names) : ANY;
    if (kind_name != NULL && kind == ANY)
        return pf_refuse_unknown(error, pf_place("--kind", 0), "kind", kind_name, kind_names);
    if (!pf_canvas_check_name(path, error))
        return false;

    g_autofree char *measure = measure_for(result, request, kind);
    PfViewRequest refined = *request;
    refined.measure = measure;
    g_autoptr(PfResultView) view = pf_view_new(result, &refined, PF_CHART_ROOM, error);
    if (view == NULL)
        return false;
    if (kind == ANY)
        kind = kind_by_default(view, request);
    if (kind == OVERVIEW || kind == OBSERVED)
        return (kind == OVERVIEW ? pf_plot_overview : pf_plot_observed)(view, path, error);
    if (kind == HISTOGRAM && view->sides[PF_SIDE_X].column != view->quantity.measure->bins)
        return pf_refuse(error, pf_place("--x", 0),
                         "a histogram has its bins along x; compare cells with --y or --panels");

    g_autoptr(PfMatrix) matrix = pf_matrix_compute(view, error);
    g_autoptr(PfChart) chart = matrix != NULL ? pf_chart_new(matrix, error) : NULL;
    return chart != NULL && draw_chart(chart, kind, path, error);
}
