#include "analysis/draw/text.h"
#include "analysis/phrase.h"
#include "analysis/plot/chart.h"

#include <math.h>

enum { TALLEST_PANEL = 1400, ROW_FOR_A_LABEL = 15 };
static const double bar_share = 0.72; /* Of the room that each label has. */

typedef struct {
    const PfChart *chart;
    PfRuler values, groups;
} Bars;

static void draw_bar(cairo_t *cairo, PfBox lane, const Bars *bars, size_t entry, PfColour colour)
{
    const PfMatrix *matrix = bars->chart->matrix;
    const double mean = matrix->means[entry];
    if (isnan(mean))
        return;
    const double zero = pf_ruler_x(&bars->values, lane, 0);
    const double end = pf_ruler_x(&bars->values, lane, mean);
    pf_draw_box(cairo, (PfBox){zero, lane.y, end - zero, lane.height},
                pf_colour_mix(colour, PF_PAPER, 0.2));

    double low = 0;
    double high = 0;
    pf_chart_interval(bars->chart, entry, &low, &high);
    const double middle = lane.y + lane.height / 2;
    const double right = pf_ruler_x(&bars->values, lane, high);
    pf_draw_line(cairo, pf_ruler_x(&bars->values, lane, low), middle, right, middle, 1.3, PF_INK);
    g_autofree char *estimate = pf_phrase_estimate(mean, matrix->ci95s[entry]);
    if (lane.height >= 11)
        pf_draw_text(cairo, fmax(right, zero) + 7, middle, estimate, PF_TEXT_LABEL);
}

static void draw_failures(cairo_t *cairo, PfBox lane, const Bars *bars, size_t entry)
{
    const PfMatrix *matrix = bars->chart->matrix;
    if (!pf_matrix_has_failed(matrix, entry))
        return;
    const double y = lane.y + 0.85 * lane.height, mean = matrix->means[entry];
    pf_chart_draw_range(cairo, pf_ruler_x(&bars->values, lane, matrix->failures.lows[entry]), y,
                        pf_ruler_x(&bars->values, lane, matrix->failures.highs[entry]), y);
    pf_chart_draw_cross(cairo, isnan(mean) ? lane.x + 8 : pf_ruler_x(&bars->values, lane, mean), y,
                        3);
}

static void draw_panel(cairo_t *cairo, PfBox box, size_t panel, const void *data)
{
    const Bars *bars = data;
    const PfMatrix *matrix = bars->chart->matrix;
    const double pitch = box.height / (double)matrix->n_columns;
    PfBox lane = {box.x, 0, box.width, bar_share * pitch / (double)matrix->n_rows};
    for (size_t group = 0; group < matrix->n_columns; group++) {
        for (size_t series = 0; series < matrix->n_rows; series++) {
            lane.y = box.y + pitch * ((double)group + (1 - bar_share) / 2) +
                     lane.height * (double)series;
            const size_t entry = (panel * matrix->n_rows + series) * matrix->n_columns + group;
            draw_bar(cairo, lane, bars, entry, pf_series_colour(series, matrix->n_rows));
            draw_failures(cairo, lane, bars, entry);
        }
    }
    const double zero = pf_ruler_x(&bars->values, box, 0);
    pf_draw_line(cairo, zero, box.y, zero, box.y + box.height, 1, PF_MUTED);
}

bool pf_plot_bars(PfChart *chart, const char *path, GError **error)
{
    const PfMatrix *matrix = chart->matrix;
    Bars bars = {chart, pf_chart_value_ruler(chart, true),
                 pf_ruler_reversed(pf_chart_group_ruler(chart, PF_SIDE_X))};
    g_autofree char *remark = pf_chart_remark_on_lines(chart, "Lines");
    PfFigure figure = pf_chart_figure(chart, remark);
    g_autofree PfKey *keys = pf_chart_series_keys(chart, &figure);
    pf_figure_size_panels(&figure, 1.4);
    const double n_bars = (double)(matrix->n_columns * matrix->n_rows);
    figure.panel_height = fmin(n_bars * (n_bars <= 6 ? 42 : n_bars <= 16 ? 28 : 20), TALLEST_PANEL);
    if (!bars.groups.may_skip)
        figure.panel_height =
            fmax(figure.panel_height, ROW_FOR_A_LABEL * (double)matrix->n_columns);

    const double room_for_numbers = 105;
    bars.values.high += (bars.values.high - bars.values.low) * room_for_numbers /
                        (figure.panel_width - room_for_numbers);
    figure.x_ruler = &bars.values;
    figure.y_ruler = &bars.groups;
    figure.draw_panel = draw_panel;
    figure.data = &bars;
    return pf_figure_save(&figure, path, error);
}
