/* One measure of every cell, as a share of its range, and its averages over some of the cells. */
#pragma once

#include "analysis/findings/context.h"

/** In place of a line: all of them. */
#define PF_EVERY_LINE SIZE_MAX

typedef struct {
    PfFindingsContext *context;
    const char *measure;
    double range;
    float *means, *intervals; /* By cell. */
} PfCellValues;

/** Returns NULL if the result lacks @measure. */
PfCellValues *pf_cell_values_new(PfFindingsContext *context, const char *measure);
void pf_cell_values_free(PfCellValues *values);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCellValues, pf_cell_values_free)

static inline PfEstimate pf_cell_values_at(const PfCellValues *values, size_t cell)
{
    return (PfEstimate){values->means[cell], values->intervals[cell]};
}

/** A line is the cells along @axis that agree on every other axis. */
size_t pf_cell_values_lines(const PfCellValues *values, size_t axis);
size_t pf_cell_values_cell(const PfCellValues *values, size_t axis, size_t line, size_t position);

/** The mean of some @positions on one line, or on PF_EVERY_LINE. */
PfEstimate pf_cell_values_mean(const PfCellValues *values, size_t axis, size_t line,
                               const size_t *positions, size_t count);

/** The line on which @position most exceeds @other. */
size_t pf_cell_values_widest_line(const PfCellValues *values, size_t axis, size_t position,
                                  size_t other);

/** Makes @cell the finding's, and names its place on each axis but @except as affected. */
void pf_cell_values_blame(const PfCellValues *values, PfFinding *finding, size_t cell,
                          size_t except);

/** The loaded columns of numbers that describe @axis and match a glob @pattern. */
GPtrArray *pf_cell_values_columns(const PfCellValues *values, size_t axis, const char *pattern);

/** The numbers of the first such column, or NULL. */
const double *pf_cell_values_numbers(const PfCellValues *values, size_t axis, const char *pattern);
