#include "analysis/plot/chart.h"

#include <math.h>

enum { MOST_DOTS = 40 };

typedef struct {
    const PfChart *chart;
    PfRuler x, y;
} Curves;

/** One series of one panel. */
typedef struct {
    const Curves *curves;
    PfBox box;
    size_t first; /* Its first entry. */
    PfColour colour;
} Curve;

static double x_at(const Curve *curve, size_t column)
{
    const double *centres = curve->curves->chart->matrix->view->sides[PF_SIDE_X].centres;
    return pf_ruler_x(&curve->curves->x, curve->box,
                      centres != NULL ? centres[column] : (double)column + 0.5);
}

static double y_at(const Curve *curve, double value)
{
    return pf_ruler_y(&curve->curves->y, curve->box, value);
}

/** Traces the top of the intervals forwards and their bottom backwards, passing over gaps. */
static void draw_band(cairo_t *cairo, const Curve *curve)
{
    const PfChart *chart = curve->curves->chart;
    const size_t count = chart->matrix->n_columns;
    for (size_t step = 0; step < 2 * count; step++) {
        const size_t column = step < count ? step : 2 * count - 1 - step;
        double low = 0;
        double high = 0;
        pf_chart_interval(chart, curve->first + column, &low, &high);
        if (!isnan(low))
            cairo_line_to(cairo, x_at(curve, column), y_at(curve, step < count ? high : low));
    }
    pf_set_colour(cairo, curve->colour, 0.2);
    cairo_fill_preserve(cairo);
    cairo_set_line_width(cairo, 0.5); /* Keeps the interval of a lone point visible. */
    cairo_stroke(cairo);
}

static void draw_line(cairo_t *cairo, const Curve *curve)
{
    const PfMatrix *matrix = curve->curves->chart->matrix;
    const double *means = matrix->means + curve->first;
    for (size_t column = 0; column < matrix->n_columns; column++) {
        if (!isnan(means[column]))
            cairo_line_to(cairo, x_at(curve, column), y_at(curve, means[column]));
    }
    pf_set_colour(cairo, curve->colour, 1);
    cairo_set_line_width(cairo, 2);
    cairo_stroke(cairo);
    for (size_t column = 0; matrix->n_columns <= MOST_DOTS && column < matrix->n_columns;
         column++) {
        if (!isnan(means[column]))
            pf_draw_dot(cairo, x_at(curve, column), y_at(curve, means[column]), 2.8, curve->colour);
    }
}

static void draw_failures(cairo_t *cairo, const Curve *curve)
{
    const PfMatrix *matrix = curve->curves->chart->matrix;
    for (size_t column = 0, entry = curve->first; column < matrix->n_columns; column++, entry++) {
        if (!pf_matrix_has_failed(matrix, entry))
            continue;
        const double x = x_at(curve, column), mean = matrix->means[entry];
        if (!isnan(mean))
            pf_chart_draw_range(cairo, x, y_at(curve, matrix->failures.lows[entry]), x,
                                y_at(curve, matrix->failures.highs[entry]));
        pf_chart_draw_cross(
            cairo, x, isnan(mean) ? curve->box.y + curve->box.height - 8 : y_at(curve, mean), 3.5);
    }
}

static void draw_panel(cairo_t *cairo, PfBox box, size_t panel, const void *data)
{
    const Curves *curves = data;
    const PfMatrix *matrix = curves->chart->matrix;
    if (curves->chart->shows_change) {
        const double zero = pf_ruler_y(&curves->y, box, 0);
        pf_draw_line(cairo, box.x, zero, box.x + box.width, zero, 1, PF_MUTED);
    }
    void (*const layers[])(cairo_t *, const Curve *) = {draw_band, draw_line, draw_failures};
    for (size_t layer = 0; layer < G_N_ELEMENTS(layers); layer++) {
        for (size_t row = 0; row < matrix->n_rows; row++)
            layers[layer](cairo,
                          &(Curve){curves, box, (panel * matrix->n_rows + row) * matrix->n_columns,
                                   pf_series_colour(row, matrix->n_rows)});
    }
}

bool pf_plot_curves(PfChart *chart, const char *path, GError **error)
{
    const PfGrouping *x = &chart->matrix->view->sides[PF_SIDE_X];
    Curves curves = {chart, pf_chart_group_ruler(chart, PF_SIDE_X),
                     pf_chart_value_ruler(chart, false)};
    if (x->centres != NULL) {
        curves.x = pf_ruler_around(curves.x.caption, x->centres[0], x->centres[x->count - 1]);
        curves.x.is_whole = x->is_whole;
    }
    g_autofree char *remark = pf_chart_remark_on_lines(chart, "Bands");
    PfFigure figure = pf_chart_figure(chart, remark);
    g_autofree PfKey *keys = pf_chart_series_keys(chart, &figure);
    pf_figure_size_panels(&figure, 1.65);
    figure.x_ruler = &curves.x;
    figure.y_ruler = &curves.y;
    figure.draw_panel = draw_panel;
    figure.data = &curves;
    return pf_figure_save(&figure, path, error);
}
