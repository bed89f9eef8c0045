/*
 * What jobs.c asks of the disk's thread. Each call returns at once; its work is done on that
 * thread, and what follows from it on the loop's. A job counts the operations that it is waiting
 * for.
 */
#pragma once

#include "coordinator/jobs.h"

static inline bool pf_job_is_local(const PfServerJob *job)
{
    return job->stored.catalog == NULL;
}

/** Makes the journal, activates the job and calls @done. Takes @compiled, which is @packed. */
void pf_job_create(PfJobs *jobs, PfServerJob *job, PfJob *compiled, GBytes *packed,
                   double promised_bytes, PfDiskDone *done, void *data);

/** Reads the journal again, and activates the job. */
void pf_job_reopen(PfJobs *jobs, PfServerJob *job);

/** Takes @pieces. */
void pf_job_write_pieces(PfJobs *jobs, PfServerJob *job, GPtrArray *pieces);

void pf_job_save_status(PfJobs *jobs, PfServerJob *job);

/** Puts a finished job's runs into the store. */
void pf_job_keep_runs(PfJobs *jobs, PfServerJob *job);

/** Closes or @deletes its files, and frees @job after its last operation. */
void pf_job_release(PfJobs *jobs, PfServerJob *job, bool deletes);

/* The outcomes, which jobs.c defines. */

/** Takes the parts of @opened, and gives the job to the scheduler. */
void pf_jobs_activate(PfJobs *jobs, PfServerJob *job, PfOpenedJob *opened);

/** Its journal cannot be used. A stored job waits and tries again; a local one fails. */
void pf_jobs_stall(PfJobs *jobs, PfServerJob *job, const GError *reason);
