#include "analysis/draw/text.h"
#include "analysis/matrix/remarks.h"
#include "analysis/phrase.h"
#include "analysis/plot/chart.h"

#include <math.h>

enum { ROW_FOR_A_LABEL = 15, COLUMN_FOR_A_LABEL = 20, WIDEST_CELL = 130, TALLEST_CELL = 80 };
enum { MOST_FAILURES_LISTED = 4 };

typedef struct {
    const PfChart *chart;
    PfScale scale;
    bool rises;
    double step;
    bool has_numbers;
} Heatmap;

static PfTextStyle number_style(PfColour background)
{
    PfTextStyle style = pf_text_aligned(PF_TEXT_LABEL, PF_ALIGN_CENTRE);
    style.colour = pf_colour_on(background);
    return style;
}

static void draw_cell(cairo_t *cairo, PfBox cell, const Heatmap *map, size_t entry)
{
    const PfMatrix *matrix = map->chart->matrix;
    const double mean = matrix->means[entry];
    const bool has_failed = pf_matrix_has_failed(matrix, entry) && !pf_view_is_map(matrix->view);
    const double radius = fmin(3, fmin(cell.width, cell.height) / 5);
    if (has_failed)
        pf_chart_draw_cross(cairo, cell.x + 2.2 * radius, cell.y + 2.2 * radius, radius);
    if (isnan(mean))
        return;
    const PfTextStyle style = number_style(pf_scale_colour(&map->scale, mean));
    if (map->has_numbers)
        pf_draw_text(cairo, cell.x + cell.width / 2, cell.y + cell.height / 2,
                     pf_phrase_rounded(mean, map->step).text, style);
    if (map->chart->marks != NULL && map->chart->marks[entry] > 0) {
        pf_set_colour(cairo, style.colour, 1);
        cairo_arc(cairo, cell.x + (map->has_numbers ? cell.width - 5.5 : cell.width / 2),
                  cell.y + (map->has_numbers ? 5.5 : cell.height / 2),
                  fmin(2.2, fmin(cell.width, cell.height) / 4), 0, 2 * G_PI);
        cairo_fill(cairo);
    }
}

static void draw_borders(cairo_t *cairo, PfBox box, const PfMatrix *matrix)
{
    for (size_t i = 1; i < matrix->n_columns; i++) {
        const double x = box.x + box.width * (double)i / (double)matrix->n_columns;
        pf_draw_line(cairo, x, box.y, x, box.y + box.height, 1, PF_PAPER);
    }
    for (size_t i = 1; i < matrix->n_rows; i++) {
        const double y = box.y + box.height * (double)i / (double)matrix->n_rows;
        pf_draw_line(cairo, box.x, y, box.x + box.width, y, 1, PF_PAPER);
    }
}

static void draw_panel(cairo_t *cairo, PfBox box, size_t panel, const void *data)
{
    const Heatmap *map = data;
    const PfMatrix *matrix = map->chart->matrix;
    const size_t first = panel * matrix->n_rows * matrix->n_columns;
    pf_draw_box(cairo, box, PF_BLANK);
    pf_draw_field(cairo, box,
                  &(PfRaster){matrix->means + first, matrix->n_columns, matrix->n_rows, &map->scale,
                              .rises = map->rises});
    if (map->has_numbers)
        draw_borders(cairo, box, matrix);
    PfBox cell = {.width = box.width / (double)matrix->n_columns,
                  .height = box.height / (double)matrix->n_rows};
    for (size_t row = 0; row < matrix->n_rows; row++) {
        cell.y = box.y + cell.height * (double)(map->rises ? matrix->n_rows - 1 - row : row);
        for (size_t column = 0; column < matrix->n_columns; column++) {
            cell.x = box.x + cell.width * (double)column;
            draw_cell(cairo, cell, map, first + row * matrix->n_columns + column);
        }
    }
}

/** Makes room for every label of text, without blowing a few cells up to fill the page. */
static void size_panels(PfFigure *figure, const PfMatrix *matrix, bool is_map)
{
    const double columns = (double)matrix->n_columns;
    const double rows = (double)matrix->n_rows;
    const PfGrouping *sides = matrix->view->sides;
    if (is_map) {
        const double across = fmax(pf_grouping_spacing(&sides[PF_SIDE_X]), 1e-9);
        const double down = fmax(pf_grouping_spacing(&sides[PF_SIDE_Y]), 1e-9);
        pf_figure_size_panels(figure, fmin(fmax(columns * across / (rows * down), 0.05), 20));
        return;
    }
    pf_figure_size_panels(figure, 1.5);
    figure->panel_width = fmin(figure->panel_width, columns * WIDEST_CELL);
    figure->panel_height = fmin(figure->panel_height, rows * TALLEST_CELL);
    if (sides[PF_SIDE_X].centres == NULL)
        figure->panel_width = fmax(figure->panel_width, columns * COLUMN_FOR_A_LABEL);
    if (sides[PF_SIDE_Y].centres == NULL)
        figure->panel_height = fmax(figure->panel_height, rows * ROW_FOR_A_LABEL);
}

static bool numbers_fit(const Heatmap *map, const PfFigure *figure)
{
    const PfMatrix *matrix = map->chart->matrix;
    const double widest =
        fmax(pf_text_width(pf_phrase_rounded(map->scale.low, map->step).text, PF_TEXT_LABEL),
             pf_text_width(pf_phrase_rounded(map->scale.high, map->step).text, PF_TEXT_LABEL));
    return figure->panel_width / (double)matrix->n_columns >= widest + 10 &&
           figure->panel_height / (double)matrix->n_rows >= 19;
}

static char *make_remark(const PfChart *chart)
{
    const PfMatrix *matrix = chart->matrix;
    bool has_gaps = false;
    for (size_t i = 0; i < matrix->n_entries; i++)
        has_gaps |= isnan(matrix->means[i]);
    g_autofree char *intervals = pf_remarks_on_intervals(matrix);
    g_autofree char *failures = pf_remarks_on_failures(matrix, "Crosses", MOST_FAILURES_LISTED);
    return g_strstrip(
        g_strconcat(intervals, has_gaps ? " Grey means no value." : "",
                    chart->marks != NULL ? " Dots mark where a cell really changed." : "", " ",
                    failures, NULL));
}

bool pf_plot_heatmap(PfChart *chart, const char *path, GError **error)
{
    const PfMatrix *matrix = chart->matrix;
    const bool is_map = pf_view_is_map(matrix->view);
    const PfPalette palette = chart->shows_change ? PF_PALETTE_CHANGE
                              : is_map            ? PF_PALETTE_HEAT
                                                  : PF_PALETTE_AMOUNT;
    Heatmap map = {.chart = chart,
                   .scale = pf_scale_fit(palette, matrix->means, matrix->n_entries),
                   .rises = !is_map && matrix->view->sides[PF_SIDE_Y].centres != NULL};
    map.scale.is_root = palette == PF_PALETTE_HEAT && map.scale.low == 0;
    map.step = pf_phrase_step(map.scale.low, map.scale.high);

    const PfRuler x = pf_chart_group_ruler(chart, PF_SIDE_X);
    const PfRuler rising = pf_chart_group_ruler(chart, PF_SIDE_Y);
    const PfRuler y = map.rises ? rising : pf_ruler_reversed(rising);
    g_autofree char *remark = make_remark(chart);
    PfFigure figure = pf_chart_figure(chart, remark);
    size_panels(&figure, matrix, is_map);
    map.has_numbers = !is_map && numbers_fit(&map, &figure);
    figure.x_ruler = &x;
    figure.y_ruler = &y;
    figure.legend = (PfLegend){.scale = &map.scale, .scale_caption = chart->value_caption};
    figure.draw_panel = draw_panel;
    figure.data = &map;
    return pf_figure_save(&figure, path, error);
}
