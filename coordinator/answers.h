/* What becomes of a worker's answer: a piece of a journal, a spot check, or a failed job. */
#pragma once

#include "coordinator/jobs.h"

/** What the answers so far add up to. */
typedef struct {
    uint64_t tasks, runs, spot_checks;
    GArray *faulty; /* Of uint64_t: processes that failed a spot check. */
} PfAnswerTotals;

/**
 * May take parts of @answer. Fails only if no sound worker would have sent it. Late and repeated
 * ones are ignored.
 */
bool pf_answer_accept(PfJobs *jobs, PfSchedulerWorker *worker, PfAnswer *answer,
                      PfAnswerTotals *totals, GError **error);

/** Looks at the leases that nobody holds, for those that kill workers or that nobody can check. */
void pf_answers_review_idle(PfJobs *jobs, PfServerJob *job);
