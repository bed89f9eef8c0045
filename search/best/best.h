/* `playfarm best`: the top cells of a job, or the top values of one axis. */
#pragma once

#include "analysis/findings/estimate.h"
#include "search/best/subset.h"
#include "search/search.h"

#include <stdio.h>

typedef struct {
    char *maximize, *minimize; /* One of them names the measure. */
    char *axis;                /* NULL for whole cells. */
    int top;
    double tolerance; /* NaN for the usual. */
} PfBestRequest;

typedef struct {
    size_t candidate;
    PfEstimate estimate; /* From seeds that the search never saw. */
    bool is_tied;        /* Those runs cannot tell it from the first. */
} PfLeader;

typedef struct {
    const PfSearch *search;
    const PfMeasure *measure;
    bool maximizes, is_approximate;
    PfCompiled *compiled;
    PfCandidates candidates;
    GArray *leaders; /* Of PfLeader: the top ones in order, then rivals that tie with the first. */
    size_t n_top;
    double tolerance;
    uint32_t fresh_runs;
} PfBest;

PfBest *pf_best_find(PfSearch *search, const PfBestRequest *request, GError **error);
void pf_best_free(PfBest *best);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfBest, pf_best_free)

void pf_best_print(FILE *out, const PfBest *best);
void pf_best_print_json(FILE *out, const PfBest *best);
bool pf_best_plot(const PfBest *best, const char *path, GError **error);
