#include "analysis/draw/text.h"
#include "analysis/matrix/remarks.h"
#include "analysis/phrase.h"
#include "analysis/plot/chart.h"

#include <math.h>

enum { ROW_HEIGHT = 46, NAME_WIDTH = 190, ESTIMATE_WIDTH = 140, END_WIDTH = 56, WIDTH = 760 };

typedef struct {
    const PfResultMeasure *measure;
    PfOverall mean;
    double least, most; /* Of single runs. */
} Row;

static void draw_row(cairo_t *cairo, PfBox box, const Row *row)
{
    const double y = box.y + box.height / 2;
    g_autofree char *words = pf_phrase_name(row->measure->name);
    g_autofree char *name = pf_phrase_caption(words, row->measure->units);
    g_autofree char *estimate = pf_phrase_estimate(row->mean.mean, row->mean.ci95);
    PfTextStyle style = PF_TEXT_CAPTION;
    style.max_width = NAME_WIDTH - 10;
    pf_draw_text(cairo, box.x, y, name, style);
    style.is_bold = true;
    pf_draw_text(cairo, box.x + NAME_WIDTH, y, estimate, style);
    pf_draw_line(cairo, box.x, box.y, box.x + box.width, box.y, 0.75, PF_RULE);
    if (isnan(row->mean.mean))
        return;

    const double left = NAME_WIDTH + ESTIMATE_WIDTH + END_WIDTH;
    const PfBox track = {box.x + left, y - 3, box.width - left - END_WIDTH, 6};
    const double half = isnan(row->mean.ci95) ? 0 : row->mean.ci95;
    PfRuler ruler = {.low = row->least, .high = row->most};
    if (!(ruler.high > ruler.low)) {
        pf_draw_text(cairo, track.x, y, "the same in every run", PF_TEXT_LABEL);
        return;
    }
    pf_draw_box(cairo, track, PF_RULE);
    pf_draw_text(cairo, track.x - 10, y, pf_phrase_number(ruler.low).text,
                 pf_text_aligned(PF_TEXT_LABEL, PF_ALIGN_RIGHT));
    pf_draw_text(cairo, track.x + track.width + 10, y, pf_phrase_number(ruler.high).text,
                 PF_TEXT_LABEL);
    const PfColour colour = pf_series_colour(0, 1);
    pf_draw_line(cairo, pf_ruler_x(&ruler, track, fmax(row->mean.mean - half, ruler.low)), y,
                 pf_ruler_x(&ruler, track, fmin(row->mean.mean + half, ruler.high)), y,
                 track.height, pf_colour_mix(colour, PF_PAPER, 0.45));
    pf_draw_dot(cairo, pf_ruler_x(&ruler, track, row->mean.mean), y, 5, colour);
}

static void draw_rows(cairo_t *cairo, PfBox box, size_t panel G_GNUC_UNUSED, const void *data)
{
    const GArray *rows = data;
    for (guint i = 0; i < rows->len; i++)
        draw_row(cairo, (PfBox){box.x, box.y + ROW_HEIGHT * (double)i, box.width, ROW_HEIGHT},
                 &g_array_index(rows, Row, i));
}

static bool add_row(GArray *rows, const PfResultView *view, const PfResultMeasure *measure,
                    GError **error)
{
    Row row = {.measure = measure};
    PfOverall least;
    PfOverall most;
    PfQuantity extreme = {.name = measure->name, .suffix = "_min", .kind = PF_QUANTITY_STATISTIC};
    if (!pf_overall_compute(view, pf_quantity_of(measure), &row.mean, error) ||
        !pf_overall_compute(view, extreme, &least, error))
        return false;
    extreme.suffix = "_max";
    if (!pf_overall_compute(view, extreme, &most, error))
        return false;
    row.least = least.low;
    row.most = most.high;
    g_array_append_val(rows, row);
    return true;
}

bool pf_plot_overview(const PfResultView *view, const char *path, GError **error)
{
    const PfResult *result = view->result;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    for (size_t i = 0; i < result->n_measures; i++) {
        if (result->measures[i].kind == PF_RESULT_SCALAR &&
            !add_row(rows, view, &result->measures[i], error))
            return false;
    }
    if (rows->len == 0)
        return pf_refuse(error, pf_place(result->path, 0), "has no scalar measure for an overview");
    g_autofree char *provenance = pf_chart_provenance(view, error);
    if (provenance == NULL)
        return false;
    const PfResultView overall = pf_view_overall(view, pf_quantity_of_runs());
    g_autofree char *layout = pf_remarks_on_layout(&overall);
    g_autofree char *approximate = pf_remarks_on_approximate_measures(result, true);
    g_autofree char *footnote = g_strjoin(" ", provenance, layout, approximate, NULL);
    const PfFigure figure = {
        .title = "The measures at a glance",
        .subtitle = "Each mean with its 95% interval, between the lowest and the highest run",
        .footnote = footnote,
        .n_panels = 1,
        .panel_width = WIDTH,
        .panel_height = ROW_HEIGHT * (double)rows->len,
        .draw_panel = draw_rows,
        .data = rows,
    };
    return pf_figure_save(&figure, path, error);
}
