/*
 * A whole picture: a title, one panel or several alike (small multiples), a legend and a footnote.
 * Say what goes in it and how to fill a panel; the figure sizes the page and draws the rest.
 */
#pragma once

#include "analysis/draw/legend.h"
#include "analysis/draw/ruler.h"

enum { PF_FIGURE_MAX_PANELS = 36 };

/** Any text or ruler may be NULL. */
typedef struct {
    const char *title;
    const char *subtitle;
    const char *footnote;
    PfLegend legend;

    size_t n_panels;
    const char *const *panel_titles;
    double panel_width, panel_height; /* Without the rulers. */
    const PfRuler *x_ruler, *y_ruler; /* Shared by the panels. */

    /** Fills panel @index. Drawing is clipped a little outside @box. */
    void (*draw_panel)(cairo_t *cairo, PfBox box, size_t index, const void *data);
    const void *data;
} PfFigure;

/** Sizes the panels to suit n_panels, with @aspect as their width over their height. */
void pf_figure_size_panels(PfFigure *figure, double aspect);

/** Writes a PNG or an SVG, as the ending of @path says. */
bool pf_figure_save(const PfFigure *figure, const char *path, GError **error);
