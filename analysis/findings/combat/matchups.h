/* One measure of every fight, as a share of its range, and its averages over some of the fights. */
#pragma once

#include "analysis/findings/inquiry.h"

/** In place of a line: all of them. */
#define PF_EVERY_LINE SIZE_MAX

typedef struct {
    PfInquiry *inquiry;
    const char *measure;
    double range;
    float *means, *intervals; /* By cell. */
} PfMatchups;

/** Returns NULL if the result lacks @measure. */
PfMatchups *pf_matchups_new(PfInquiry *inquiry, const char *measure);
void pf_matchups_free(PfMatchups *fights);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfMatchups, pf_matchups_free)

static inline PfEstimate pf_matchups_at(const PfMatchups *fights, size_t cell)
{
    return (PfEstimate){fights->means[cell], fights->intervals[cell]};
}

/** A line is the cells along @axis that agree on every other axis. */
size_t pf_matchups_lines(const PfMatchups *fights, size_t axis);
size_t pf_matchups_cell(const PfMatchups *fights, size_t axis, size_t line, size_t position);

/** The mean of some @positions on one line, or on PF_EVERY_LINE. */
PfEstimate pf_matchups_mean(const PfMatchups *fights, size_t axis, size_t line,
                            const size_t *positions, size_t count);

/** The line on which @position most exceeds @other. */
size_t pf_matchups_widest_line(const PfMatchups *fights, size_t axis, size_t position,
                               size_t other);

/** Makes @cell the finding's, and names its place on each axis but @except as affected. */
void pf_matchups_blame(const PfMatchups *fights, PfFinding *finding, size_t cell, size_t except);

/** The loaded columns of numbers that describe @axis and match a glob @pattern. */
GPtrArray *pf_matchups_columns(const PfMatchups *fights, size_t axis, const char *pattern);

/** The numbers of the first such column, or NULL. */
const double *pf_matchups_numbers(const PfMatchups *fights, size_t axis, const char *pattern);
