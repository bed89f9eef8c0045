/* What the pictures of a matrix share: their words, their panels and their rulers. */
#pragma once

#include "analysis/draw/figure.h"
#include "analysis/matrix/matrix.h"

/** The room that a picture has for a matrix. */
#define PF_CHART_ROOM                                  \
    ((PfViewRoom){.most_labels = 240,                  \
                  .most_numbers = 1024,                \
                  .most_alone = 400,                   \
                  .most_panels = PF_FIGURE_MAX_PANELS, \
                  .has_fine_bins = true})

typedef struct {
    const PfMatrix *matrix;
    char *title, *subtitle, *footnote;
    char *value_caption;
    char *side_captions[PF_SIDES];
    char **panel_titles;

    /* For a chart of differences. */
    bool shows_change;
    const double *marks; /* Entries above zero get a dot. May be NULL. */
} PfChart;

/** Words a chart of @matrix. Callers may replace any of the texts. */
PfChart *pf_chart_new(const PfMatrix *matrix, GError **error);

void pf_chart_free(PfChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfChart, pf_chart_free)

/** Says which result and which of its cells are shown: "combat, seed 1: 90 cells, ...". */
char *pf_chart_provenance(const PfResultView *view, GError **error);

/** A figure with the chart's words and panels, and @remark, which may be NULL, in its footnote. */
PfFigure pf_chart_figure(PfChart *chart, const char *remark);

/** A ruler with one equal step for each group of @side. */
PfRuler pf_chart_group_ruler(const PfChart *chart, PfViewSide side);

/** A ruler that spans the means with their intervals. */
PfRuler pf_chart_value_ruler(const PfChart *chart, bool starts_at_zero);

/** The interval of @entry, cut to the measure's declared range. Both ends are the mean if unknown.
 */
void pf_chart_interval(const PfChart *chart, size_t entry, double *low, double *high);

/** A cross that can be seen on any ground: the mark of failed runs. */
void pf_chart_draw_cross(cairo_t *cairo, double x, double y, double radius);

/** Draws the range of a mean with its failed runs, from (@x0, @y0) to (@x1, @y1), as dashes. */
void pf_chart_draw_range(cairo_t *cairo, double x0, double y0, double x1, double y1);

/** Explains the intervals, which are drawn as @marks, and any failed runs. */
char *pf_chart_remark_on_lines(const PfChart *chart, const char *marks);

/** A key for each group of y, or NULL if there is no y. Adds them to the legend of @figure. */
PfKey *pf_chart_series_keys(const PfChart *chart, PfFigure *figure);

/* The kinds of picture. */
bool pf_plot_heatmap(PfChart *chart, const char *path, GError **error);
bool pf_plot_curves(PfChart *chart, const char *path, GError **error);
bool pf_plot_bars(PfChart *chart, const char *path, GError **error);
bool pf_plot_histogram(PfChart *chart, const char *path, GError **error);

/** Draws the kind that suits the sides of the chart's matrix. */
bool pf_plot_matrix(PfChart *chart, const char *path, GError **error);

/* These need no matrix: every scalar measure at a glance, and simulated against observed. */
bool pf_plot_overview(const PfResultView *view, const char *path, GError **error);
bool pf_plot_observed(const PfResultView *view, const char *path, GError **error);
