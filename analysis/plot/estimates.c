#include "analysis/plot/estimates.h"

#include "analysis/draw/text.h"
#include "analysis/phrase.h"

#include <math.h>

enum { MOST_ROWS = 60, ROW_HEIGHT = 28, WIDTH = 620, ROOM_FOR_NUMBERS = 120 };

typedef struct {
    const PfEstimateRow *rows;
    size_t count;
    bool marks_zero;
    PfRuler values;
} Estimates;

static void clear_row(void *row)
{
    g_free(((PfEstimateRow *)row)->label);
}

GArray *pf_estimate_rows_new(void)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(PfEstimateRow));
    g_array_set_clear_func(rows, clear_row);
    return rows;
}

static void draw_span(cairo_t *cairo, PfBox box, const PfRuler *ruler, double from, double to,
                      double width, PfColour colour)
{
    const double y = box.y + box.height / 2;
    if (from < to)
        pf_draw_line(cairo, pf_ruler_x(ruler, box, from), y, pf_ruler_x(ruler, box, to), y, width,
                     colour);
}

static void draw_row(cairo_t *cairo, PfBox box, const PfRuler *ruler, const PfEstimateRow *row)
{
    const double y = box.y + box.height / 2;
    const PfColour colour =
        row->is_faint ? pf_colour_mix(PF_MUTED, PF_PAPER, 0.3) : pf_series_colour(0, 1);
    draw_span(cairo, box, ruler, row->lowest, row->highest, 9, PF_RULE);
    draw_span(cairo, box, ruler, row->value - row->ci95, row->value + row->ci95, 2.5, colour);
    if (!isnan(row->target)) {
        const double x = pf_ruler_x(ruler, box, row->target);
        pf_draw_line(cairo, x, y - 10, x, y + 10, 1.5, PF_INK);
    }
    if (!isnan(row->value))
        pf_draw_dot(cairo, pf_ruler_x(ruler, box, row->value), y, 4.5, colour);
    g_autofree char *estimate = pf_phrase_estimate(row->value, row->ci95);
    pf_draw_box(
        cairo,
        (PfBox){box.x + box.width - ROOM_FOR_NUMBERS, box.y, ROOM_FOR_NUMBERS + 1, box.height},
        PF_PAPER);
    pf_draw_text(cairo, box.x + box.width - 4, y, estimate,
                 pf_text_aligned(PF_TEXT_LABEL, PF_ALIGN_RIGHT));
}

static void draw_panel(cairo_t *cairo, PfBox box, size_t panel G_GNUC_UNUSED, const void *data)
{
    const Estimates *estimates = data;
    const double zero = pf_ruler_x(&estimates->values, box, 0);
    if (estimates->marks_zero)
        pf_draw_line(cairo, zero, box.y, zero, box.y + box.height, 1, PF_MUTED);
    for (size_t i = 0; i < estimates->count; i++)
        draw_row(cairo, (PfBox){box.x, box.y + ROW_HEIGHT * (double)i, box.width, ROW_HEIGHT},
                 &estimates->values, &estimates->rows[i]);
}

static PfRuler ruler_over(const Estimates *estimates, const char *caption)
{
    double low = estimates->marks_zero ? 0 : NAN, high = low;
    for (size_t i = 0; i < estimates->count; i++) {
        const PfEstimateRow *row = &estimates->rows[i];
        const double half = fmax(row->ci95, 0);
        low = fmin(fmin(low, row->value - half), fmin(row->target, row->lowest));
        high = fmax(fmax(high, row->value + half), fmax(row->target, row->highest));
    }
    PfRuler ruler = pf_ruler_around(caption, low, high);
    ruler.high += (ruler.high - ruler.low) * ROOM_FOR_NUMBERS / (WIDTH - ROOM_FOR_NUMBERS);
    return ruler;
}

bool pf_plot_estimates(PfFigure words, const char *caption, const GArray *rows, bool marks_zero,
                       const char *path, GError **error)
{
    Estimates estimates = {(const void *)rows->data, MIN(rows->len, MOST_ROWS),
                           .marks_zero = marks_zero};
    estimates.values = ruler_over(&estimates, caption);
    const char *labels[MOST_ROWS];
    for (size_t i = 0; i < estimates.count; i++)
        labels[i] = estimates.rows[i].label;
    const PfRuler names = {
        .low = (double)estimates.count, .labels = labels, .n_labels = estimates.count};
    g_autofree char *cut =
        g_strdup_printf("%s These are the first %d of %u.", words.footnote, MOST_ROWS, rows->len);
    PfFigure figure = words;
    figure.footnote = rows->len > MOST_ROWS ? cut : words.footnote;
    figure.n_panels = 1;
    figure.panel_width = WIDTH;
    figure.panel_height = ROW_HEIGHT * (double)estimates.count;
    figure.x_ruler = &estimates.values;
    figure.y_ruler = &names;
    figure.draw_panel = draw_panel;
    figure.data = &estimates;
    return pf_figure_save(&figure, path, error);
}
