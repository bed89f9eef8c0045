/* A job's status, from the state of its work. */
#pragma once

#include "coordinator/job/active_job.h"

/** @rate is in runs a second. @trouble, which may be NULL, is why a worker last could not play it.
 */
void pf_status_update(PfJobStatus *status, const PfActiveJob *active, const PfScheduler *scheduler,
                      double rate, const char *trouble);

/** @message may be NULL. */
void pf_status_set_state(PfJobStatus *status, PfJobState state, const char *message);

/** A new job's status, which says that @user sent it now. */
PfJobStatus *pf_status_new(uint64_t id, const char *name, const char *user);

/** Copies what is worth listing from the job itself. */
void pf_status_describe(PfJobStatus *status, const PfJob *job);
