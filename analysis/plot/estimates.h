/* A picture of named estimates, one below the other, each with its interval. */
#pragma once

#include "analysis/draw/figure.h"

/** What is NaN is not drawn. */
typedef struct {
    char *label;
    double value, ci95;
    double target;
    double lowest, highest; /* Of the cells that the value averages. */
    bool is_faint;
} PfEstimateRow;

/** An array of PfEstimateRow, which frees their labels. */
GArray *pf_estimate_rows_new(void);

/** @words has the title, subtitle and footnote. Long lists are cut, and the footnote says so. */
bool pf_plot_estimates(PfFigure words, const char *caption, const GArray *rows, bool marks_zero,
                       const char *path, GError **error);
