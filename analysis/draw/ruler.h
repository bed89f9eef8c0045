/* The edges of a chart: ticks or category labels, a caption, and where a value falls. */
#pragma once

#include "analysis/draw/canvas.h"

typedef struct {
    const char *caption; /* May be NULL. */
    double low, high;    /* At the left and right, or the bottom and top. Either may be larger. */

    /* With labels, category i spans the values i to i + 1. Without, ticks are round numbers. */
    const char *const *labels;
    size_t n_labels;
    bool may_skip; /* The labels are in order, so that some can stand for the rest. */

    bool is_whole; /* Ticks fall on whole numbers only. */
    bool has_grid;
} PfRuler;

/** A ruler of numbers with grid lines, a little wider than @low to @high. */
PfRuler pf_ruler_around(const char *caption, double low, double high);

/** The same ruler, running the other way. */
PfRuler pf_ruler_reversed(PfRuler ruler);

double pf_ruler_x(const PfRuler *ruler, PfBox box, double value);
double pf_ruler_y(const PfRuler *ruler, PfBox box, double value);

/* The room that a ruler of this length needs below, or to the left of, its box. */
double pf_ruler_depth_below(const PfRuler *ruler, double width);
double pf_ruler_depth_left(const PfRuler *ruler, double height);

/** How far the slanted labels of a ruler below reach beyond the left of its box. */
double pf_ruler_overhang(const PfRuler *ruler, double width);

/* Without @is_labelled, these draw only the grid. */
void pf_draw_ruler_below(cairo_t *cairo, PfBox box, const PfRuler *ruler, bool is_labelled);
void pf_draw_ruler_left(cairo_t *cairo, PfBox box, const PfRuler *ruler, bool is_labelled);
