/* One round of tuning: candidates that share their random streams, and how each met the goals. */
#pragma once

#include "client/farm/runner.h"
#include "search/tune/problem.h"

typedef struct {
    double values[PF_TUNE_MAX_KNOBS];
} PfTunePoint;

typedef struct {
    PfTunePoint point;
    double *means, *widths; /* For each goal: averaged over the job's own cells, and ci95. */
    double misfit;          /* The sum of squared misses, in standard errors. */
} PfTuneCandidate;

typedef struct {
    PfTuneCandidate *candidates;
    size_t count;
} PfTuneRound;

/** Runs the job for each PfTunePoint in @points. */
PfTuneRound *pf_tune_round_run(const PfTuneProblem *problem, PfRunner *runner, const GArray *points,
                               uint32_t runs, uint64_t seed, GError **error);

void pf_tune_round_free(PfTuneRound *round);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTuneRound, pf_tune_round_free)
