#include "analysis/compare/observed.h"
#include "analysis/phrase.h"
#include "analysis/plot/chart.h"

#include <math.h>

enum { MOST_DOTS = 20000, SIDE = 520 };

typedef struct {
    const PfAgreement *agreement;
    PfRuler x, y;
} Scatter;

static size_t dot_stride(const PfAgreement *agreement)
{
    return (agreement->n_cases + MOST_DOTS - 1) / MOST_DOTS;
}

static void draw_calibration(cairo_t *cairo, PfBox box, const Scatter *scatter)
{
    const PfAgreement *agreement = scatter->agreement;
    const PfColour colour = pf_series_colour(3, 4);
    for (size_t i = 0; i < agreement->n_bands; i++)
        cairo_line_to(cairo, pf_ruler_x(&scatter->x, box, agreement->bands[i].simulated),
                      pf_ruler_y(&scatter->y, box, agreement->bands[i].observed));
    pf_set_colour(cairo, colour, 1);
    cairo_set_line_width(cairo, 2);
    cairo_stroke(cairo);
    for (size_t i = 0; i < agreement->n_bands; i++) {
        const PfCalibrationBand *band = &agreement->bands[i];
        const double x = pf_ruler_x(&scatter->x, box, band->simulated);
        const double half = isnan(band->observed_ci95) ? 0 : band->observed_ci95;
        pf_draw_line(cairo, x, pf_ruler_y(&scatter->y, box, band->observed - half), x,
                     pf_ruler_y(&scatter->y, box, band->observed + half), 1.5, colour);
        pf_draw_dot(cairo, x, pf_ruler_y(&scatter->y, box, band->observed), 3.8, colour);
    }
}

static void draw_panel(cairo_t *cairo, PfBox box, size_t panel G_GNUC_UNUSED, const void *data)
{
    const Scatter *scatter = data;
    const PfAgreement *agreement = scatter->agreement;
    pf_draw_line(cairo, box.x, box.y + box.height, box.x + box.width, box.y, 1, PF_MUTED);
    const double opacity = fmin(fmax(14 / sqrt((double)agreement->n_cases), 0.12), 0.8);
    pf_set_colour(cairo, pf_series_colour(0, 4), opacity);
    for (size_t i = 0; i < agreement->n_cases; i += dot_stride(agreement)) {
        cairo_arc(cairo, pf_ruler_x(&scatter->x, box, agreement->simulated[i]),
                  pf_ruler_y(&scatter->y, box, agreement->observed[i]), 1.6 + 2.2 * opacity, 0,
                  2 * G_PI);
        cairo_fill(cairo);
    }
    if (agreement->n_bands > 1)
        draw_calibration(cairo, box, scatter);
}

static void draw_dot_key(cairo_t *cairo, double x, double y, const PfKey *key)
{
    pf_draw_dot(cairo, x, y, 3.5, key->colour);
}

static void draw_line_key(cairo_t *cairo, double x, double y, const PfKey *key)
{
    pf_draw_line(cairo, x - 7, y, x + 7, y, 1.2, key->colour);
}

static PfRuler common_ruler(const PfAgreement *agreement)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < agreement->n_cases; i++) {
        low = fmin(low, fmin(agreement->simulated[i], agreement->observed[i]));
        high = fmax(high, fmax(agreement->simulated[i], agreement->observed[i]));
    }
    return pf_ruler_around(NULL, low, high);
}

static bool save(const PfAgreement *agreement, const char *footnote, const char *path,
                 GError **error)
{
    const PfResultMeasure *measure = agreement->measure;
    g_autofree char *words = pf_phrase_name(measure->name);
    g_autofree char *caption = pf_phrase_caption(words, measure->units);
    g_autofree char *simulated = g_strconcat("simulated ", caption, NULL);
    g_autofree char *observed = g_strconcat("observed ", caption, NULL);
    Scatter scatter = {agreement, common_ruler(agreement), common_ruler(agreement)};
    scatter.x.caption = simulated;
    scatter.y.caption = observed;

    g_autofree char *title = g_strconcat("Simulated against observed ", words, NULL);
    g_autofree char *cases = pf_phrase_count(agreement->n_cases, "case");
    g_autofree char *bias = pf_phrase_estimate(agreement->bias, agreement->bias_ci95);
    g_autofree char *subtitle = g_strdup_printf("%s · RMSE %s · bias %s · rank correlation %s",
                                                cases, pf_phrase_number(agreement->rmse).text, bias,
                                                pf_phrase_rounded(agreement->spearman, 0.01).text);
    const PfKey keys[] = {
        {dot_stride(agreement) > 1 ? "a sample of the cases" : "one case", pf_series_colour(0, 4),
         .draw = draw_dot_key},
        {"perfect agreement", PF_MUTED, .draw = draw_line_key},
        {"mean of like cases ± 95%", pf_series_colour(3, 4), .draw = draw_dot_key},
    };
    const PfFigure figure = {
        .title = title,
        .subtitle = subtitle,
        .footnote = footnote,
        .legend = {.keys = keys, .n_keys = agreement->n_bands > 1 ? 3 : 2},
        .n_panels = 1,
        .panel_width = SIDE,
        .panel_height = SIDE,
        .x_ruler = &scatter.x,
        .y_ruler = &scatter.y,
        .draw_panel = draw_panel,
        .data = &scatter,
    };
    return pf_figure_save(&figure, path, error);
}

bool pf_plot_observed(const PfResultView *view, const char *path, GError **error)
{
    const PfResultMeasure *measure = view->quantity.measure;
    const PfPlace place = pf_place(view->result->path, 0);
    if (measure == NULL || pf_observed_column(view->result, measure) == NULL)
        return pf_refuse(error, place,
                         "has no observations of '%s'; give its table a column 'observed.%s'",
                         view->quantity.name, view->quantity.name);
    g_autoptr(PfAgreement) agreement = pf_agreement_compute(view, measure, error);
    g_autofree char *provenance = agreement != NULL ? pf_chart_provenance(view, error) : NULL;
    if (provenance == NULL)
        return false;
    if (agreement->n_cases == 0)
        return pf_refuse(error, place, "no selected case has both a simulated and an observed '%s'",
                         measure->name);
    g_autofree char *remark = pf_agreement_remark(agreement, view);
    g_autofree char *footnote =
        g_strjoin(" ", provenance, "Bias is simulated minus observed.", remark, NULL);
    return save(agreement, footnote, path, error);
}
