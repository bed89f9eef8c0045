/* Narrows the ranges round by round, then confirms the answer on seeds that the search never saw.
 */
#pragma once

#include "search/tune/box.h"

typedef enum {
    PF_TUNE_REACHED,
    PF_TUNE_FITTED,       /* The closest match to logs. */
    PF_TUNE_MISSED,       /* Each goal lies within reach, but no one setting meets them. */
    PF_TUNE_OUT_OF_RANGE, /* A goal lies beyond everything that was measured. */
} PfTuneVerdict;

typedef struct {
    PfTuneVerdict verdict;
    PfTuneRound *confirmation;
    const PfTuneCandidate *answer; /* In the confirmation. */
    PfTuneBox interval;
    double *least, *most; /* For each goal, over all candidates. */
    uint64_t n_candidates;
} PfTuning;

PfTuning *pf_tune(const PfTuneProblem *problem, PfRunner *runner, bool quiet, GError **error);

void pf_tuning_free(PfTuning *tuning);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTuning, pf_tuning_free)
