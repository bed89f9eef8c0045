/* Closes in on the goals round by round, then confirms the answer on seeds that it never saw. */
#pragma once

#include "search/tune/round.h"

typedef enum {
    PF_TUNE_REACHED,
    PF_TUNE_FITTED,       /* The closest match to logs. */
    PF_TUNE_MISSED,       /* Each goal lies within reach, but no one setting meets them. */
    PF_TUNE_OUT_OF_RANGE, /* A goal lies beyond everything that was measured. */
} PfTuneVerdict;

typedef struct {
    const PfTuneProblem *problem;
    PfTuneVerdict verdict;
    PfTunePoint answer, low, high;
    PfTuneRound *confirmation; /* Its first candidate is the answer. */
    double *least, *most;      /* For each goal, over all candidates. */
    uint64_t n_candidates;
} PfTuning;

PfTuning *pf_tune(const PfTuneProblem *problem, GError **error);

/** Whether the answer meets goal number @g, as far as the runs can tell. */
bool pf_tuning_meets(const PfTuning *tuning, size_t g);

void pf_tuning_free(PfTuning *tuning);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTuning, pf_tuning_free)
