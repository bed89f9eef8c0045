#include "analysis/plot/chart.h"

#include "analysis/matrix/remarks.h"
#include "analysis/phrase.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_LISTED_NUMBERS = 16, MOST_KEYS = 24 };

char *pf_chart_provenance(const PfResultView *view, GError **error)
{
    PfOverall runs;
    if (!pf_overall_compute(view, pf_quantity_of_runs(), &runs, error))
        return NULL;
    const PfResult *result = view->result;
    const char *conditions = pf_selection_text(view->selection);
    g_autofree char *file = g_filename_display_basename(result->path);
    g_autofree char *size = pf_remarks_on_runs(&runs);
    return g_strdup_printf("%s (%s, seed %" PRId64 "%s): %s%s%s.", file, result->model,
                           result->seed, result->complete ? "" : ", partial", size,
                           *conditions != '\0' ? " where " : "", conditions);
}

static char *caption_of(const char *name, const char *units)
{
    g_autofree char *words = pf_phrase_name(name);
    return pf_phrase_caption(words, units);
}

static char *make_title(const PfResultView *view)
{
    const bool is_histogram = view->quantity.kind == PF_QUANTITY_HISTOGRAM;
    g_autofree char *name =
        is_histogram ? g_strdup(view->quantity.name) : pf_quantity_name(&view->quantity);
    g_autofree char *words = pf_phrase_name(name);
    g_autoptr(GPtrArray) sides = g_ptr_array_new_with_free_func(g_free);
    for (size_t side = PF_SIDES; side-- > 0;) {
        const PfResultColumn *column = view->sides[side].column;
        const bool is_place = pf_view_is_map(view) && side != PF_SIDE_PANELS;
        if (column != NULL && !is_place &&
            !(is_histogram && column == view->quantity.measure->bins))
            g_ptr_array_add(sides, pf_phrase_name(column->name));
    }
    g_autofree char *list = pf_phrase_list(sides);
    char *title = g_strconcat(is_histogram ? "Distribution of " : "", words,
                              sides->len > 0 ? " by " : "", list, NULL);
    title[0] = g_ascii_toupper(title[0]);
    return title;
}

/** The measure's own line of help; NULL if it only repeats the name. */
static char *make_subtitle(const PfResultMeasure *measure)
{
    if (measure == NULL)
        return NULL;
    g_autofree char *words = pf_phrase_name(measure->name);
    if (g_ascii_strcasecmp(measure->long_name, words) == 0 ||
        g_str_equal(measure->long_name, measure->name))
        return NULL;
    char *subtitle = g_strdup(measure->long_name);
    subtitle[0] = g_ascii_toupper(subtitle[0]);
    return subtitle;
}

static void caption_sides(PfChart *chart)
{
    const PfResultView *view = chart->matrix->view;
    const PfResultMeasure *measure = view->quantity.measure;
    for (size_t side = 0; side < PF_SIDES; side++) {
        const PfResultColumn *column = view->sides[side].column;
        if (column != NULL)
            chart->side_captions[side] = measure != NULL && column == measure->bins
                                             ? caption_of(measure->name, measure->units)
                                             : caption_of(column->name, column->units);
    }
    const PfGrouping *panels = &view->sides[PF_SIDE_PANELS];
    if (panels->column == NULL)
        return;
    chart->panel_titles = g_new0(char *, panels->count + 1);
    for (size_t i = 0; i < panels->count; i++)
        chart->panel_titles[i] =
            panels->column->is_text
                ? g_strdup(panels->labels[i])
                : g_strdup_printf("%s = %s", chart->side_captions[PF_SIDE_PANELS],
                                  panels->labels[i]);
}

PfChart *pf_chart_new(const PfMatrix *matrix, GError **error)
{
    const PfResultView *view = matrix->view;
    char *provenance = pf_chart_provenance(view, error);
    if (provenance == NULL)
        return NULL;
    g_autofree char *name = pf_quantity_name(&view->quantity);
    PfChart *chart = g_new0(PfChart, 1);
    chart->matrix = matrix;
    chart->title = make_title(view);
    chart->subtitle = make_subtitle(view->quantity.measure);
    chart->footnote = provenance;
    chart->value_caption = view->quantity.kind == PF_QUANTITY_HISTOGRAM
                               ? g_strdup("share of runs")
                               : caption_of(name, view->quantity.units);
    caption_sides(chart);
    return chart;
}

void pf_chart_free(PfChart *chart)
{
    g_free(chart->title);
    g_free(chart->subtitle);
    g_free(chart->footnote);
    g_free(chart->value_caption);
    for (size_t side = 0; side < PF_SIDES; side++)
        g_free(chart->side_captions[side]);
    g_strfreev(chart->panel_titles);
    g_free(chart);
}

PfFigure pf_chart_figure(PfChart *chart, const char *remark)
{
    g_autofree char *layout = pf_remarks_on_layout(chart->matrix->view);
    GString *footnote = g_string_new(chart->footnote);
    const char *const parts[] = {layout, remark};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i] != NULL && *parts[i] != '\0')
            g_string_append_printf(footnote, " %s", parts[i]);
    }
    g_free(chart->footnote);
    chart->footnote = g_string_free(footnote, FALSE);
    return (PfFigure){.title = chart->title,
                      .subtitle = chart->subtitle,
                      .footnote = chart->footnote,
                      .n_panels = chart->matrix->n_panels,
                      .panel_titles = (const char *const *)chart->panel_titles};
}

PfRuler pf_chart_group_ruler(const PfChart *chart, PfViewSide side)
{
    const PfGrouping *grouping = &chart->matrix->view->sides[side];
    const double spacing = pf_grouping_spacing(grouping);
    PfRuler ruler = {.caption = chart->side_captions[side]};
    if (spacing > 0 && (grouping->bin_width > 0 || grouping->count > MOST_LISTED_NUMBERS)) {
        ruler.low = grouping->centres[0] - spacing / 2;
        ruler.high = grouping->centres[grouping->count - 1] + spacing / 2;
        ruler.is_whole = grouping->is_whole;
        return ruler;
    }
    static const char *const unlabelled[] = {""};
    ruler.high = (double)grouping->count;
    ruler.labels = grouping->column != NULL ? (const char *const *)grouping->labels : unlabelled;
    ruler.n_labels = grouping->count;
    ruler.may_skip = grouping->centres != NULL;
    return ruler;
}

void pf_chart_interval(const PfChart *chart, size_t entry, double *low, double *high)
{
    const PfMatrix *matrix = chart->matrix;
    const double half = isnan(matrix->ci95s[entry]) ? 0 : matrix->ci95s[entry];
    *low = matrix->means[entry] - half;
    *high = matrix->means[entry] + half;
    if (half > 0 && !chart->shows_change) {
        *low = fmax(*low, matrix->view->quantity.measure->low);
        *high = fmin(*high, matrix->view->quantity.measure->high);
    }
}

PfRuler pf_chart_value_ruler(const PfChart *chart, bool starts_at_zero)
{
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (size_t i = 0; i < chart->matrix->n_entries; i++) {
        double low = 0;
        double high = 0;
        pf_chart_interval(chart, i, &low, &high);
        lowest = fmin(lowest, low);
        highest = fmax(highest, high);
        if (pf_matrix_has_failed(chart->matrix, i)) {
            lowest = fmin(lowest, chart->matrix->failures.lows[i]);
            highest = fmax(highest, chart->matrix->failures.highs[i]);
        }
    }
    if (starts_at_zero || chart->shows_change || (lowest > 0 && lowest < 0.3 * highest)) {
        lowest = fmin(lowest, 0);
        highest = fmax(highest, 0);
    }
    return pf_ruler_around(chart->value_caption, lowest, highest);
}

static const PfColour failure_colour = {0.75, 0.12, 0.06};

void pf_chart_draw_cross(cairo_t *cairo, double x, double y, double radius)
{
    for (int is_ink = 0; is_ink < 2; is_ink++)
        for (int slant = -1; slant < 2; slant += 2)
            pf_draw_line(cairo, x - radius, y - slant * radius, x + radius, y + slant * radius,
                         radius * (is_ink ? 0.5 : 1), is_ink ? failure_colour : PF_PAPER);
}

void pf_chart_draw_range(cairo_t *cairo, double x0, double y0, double x1, double y1)
{
    cairo_set_dash(cairo, (double[]){3, 3}, 2, 0);
    if (!isnan(x0 + y0 + x1 + y1))
        pf_draw_line(cairo, x0, y0, x1, y1, 1.5, failure_colour);
    cairo_set_dash(cairo, NULL, 0, 0);
}

char *pf_chart_remark_on_lines(const PfChart *chart, const char *marks)
{
    const PfMatrix *matrix = chart->matrix;
    g_autofree char *intervals = pf_remarks_on_drawn_intervals(matrix, marks);
    g_autofree char *failures = pf_remarks_on_failures(matrix, "Crosses", 0);
    const bool has_dashes =
        failures[0] != '\0' && matrix->has_intervals && !isnan(matrix->view->quantity.measure->low);
    return g_strstrip(
        g_strconcat(intervals, " ", failures,
                    has_dashes ? " Dashes show where the mean could be with those." : "", NULL));
}

PfKey *pf_chart_series_keys(const PfChart *chart, PfFigure *figure)
{
    const PfGrouping *series = &chart->matrix->view->sides[PF_SIDE_Y];
    if (series->column == NULL)
        return NULL;
    /* So many series are a gradient, which some of its steps explain. */
    const size_t stride = (series->count + MOST_KEYS - 1) / MOST_KEYS;
    PfKey *keys = g_new0(PfKey, MOST_KEYS);
    figure->legend = (PfLegend){.keys = keys, .keys_caption = chart->side_captions[PF_SIDE_Y]};
    for (size_t i = 0; i < series->count; i += stride)
        keys[figure->legend.n_keys++] =
            (PfKey){.label = series->labels[i], .colour = pf_series_colour(i, series->count)};
    return keys;
}
