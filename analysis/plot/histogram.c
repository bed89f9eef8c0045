#include "analysis/plot/chart.h"

#include <math.h>

typedef struct {
    const PfMatrix *matrix;
    PfRuler x, y;
} Histogram;

static void draw_series(cairo_t *cairo, PfBox box, const Histogram *histogram, const double *shares,
                        PfColour colour)
{
    const PfMatrix *matrix = histogram->matrix;
    const double width = box.width / (double)matrix->n_columns;
    const double bottom = pf_ruler_y(&histogram->y, box, 0);
    cairo_move_to(cairo, box.x, bottom);
    for (size_t bin = 0; bin < matrix->n_columns; bin++) {
        const double top = pf_ruler_y(&histogram->y, box, fmax(shares[bin], 0));
        cairo_line_to(cairo, box.x + width * (double)bin, top);
        cairo_line_to(cairo, box.x + width * (double)(bin + 1), top);
    }
    cairo_line_to(cairo, box.x + box.width, bottom);
    pf_set_colour(cairo, colour, matrix->n_rows > 1 ? 0.14 : 0.55);
    cairo_fill_preserve(cairo);
    pf_set_colour(cairo, colour, 1);
    cairo_set_line_width(cairo, 1.6);
    cairo_stroke(cairo);
}

static void draw_panel(cairo_t *cairo, PfBox box, size_t panel, const void *data)
{
    const Histogram *histogram = data;
    const PfMatrix *matrix = histogram->matrix;
    for (size_t row = 0; row < matrix->n_rows; row++)
        draw_series(cairo, box, histogram,
                    matrix->means + (panel * matrix->n_rows + row) * matrix->n_columns,
                    pf_series_colour(row, matrix->n_rows));
}

bool pf_plot_histogram(PfChart *chart, const char *path, GError **error)
{
    const PfGrouping *bins = &chart->matrix->view->sides[PF_SIDE_X];
    const double half = pf_grouping_spacing(bins) / 2;
    Histogram histogram = {chart->matrix, pf_chart_group_ruler(chart, PF_SIDE_X),
                           pf_chart_value_ruler(chart, true)};
    if (half > 0)
        histogram.x = (PfRuler){histogram.x.caption, .low = bins->centres[0] - half,
                                .high = bins->centres[bins->count - 1] + half};
    PfFigure figure = pf_chart_figure(
        chart, "The first and last bins hold all that lies outside the histogram's range.");
    g_autofree PfKey *keys = pf_chart_series_keys(chart, &figure);
    pf_figure_size_panels(&figure, 1.8);
    figure.x_ruler = &histogram.x;
    figure.y_ruler = &histogram.y;
    figure.draw_panel = draw_panel;
    figure.data = &histogram;
    return pf_figure_save(&figure, path, error);
}
