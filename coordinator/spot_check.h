/*
 * Repeats a share of the tasks on a second worker. If the two differ, a third says which is wrong,
 * and the job fails: the wrong one has given other answers that nobody checked.
 */
#pragma once

#include "coordinator/jobs.h"

/** Perhaps queues a repeat of what @worker has just @done. */
void pf_spot_check_sample(PfJobs *jobs, const PfSchedulerWorker *worker, PfServerJob *job,
                          PfWork done, const PfSums *sums);

/** Takes the answer to a repeat, and ends its @lease. Returns a process found faulty, or 0. */
uint64_t pf_spot_check_compare(PfJobs *jobs, PfSchedulerWorker *worker, PfLease *lease,
                               const PfTaskOutcome *report, const PfSums *sums);

/** Gives up an idle repeat if no connected worker may take it. */
void pf_spot_check_review(PfJobs *jobs, PfLease *lease);
