/* What the colours and symbols of a picture mean: a colour bar, a list of keys, or both. */
#pragma once

#include "analysis/draw/canvas.h"

typedef struct PfKey PfKey;
struct PfKey {
    const char *label;
    PfColour colour;

    /** Draws the symbol around a point, about 12 points across. NULL draws a patch of colour. */
    void (*draw)(cairo_t *cairo, double x, double y, const PfKey *key);
    int symbol; /* For draw's own use. */
};

/** Any part may be absent. */
typedef struct {
    const PfScale *scale;
    const char *scale_caption;
    const PfKey *keys;
    size_t n_keys;
    const char *keys_caption;
} PfLegend;

double pf_legend_width(const PfLegend *legend);
double pf_legend_least_height(const PfLegend *legend);
void pf_draw_legend(cairo_t *cairo, PfBox box, const PfLegend *legend);
