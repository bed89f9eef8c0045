/*
 * The server's jobs, from arrival to removal. Nothing here waits for a disk: that is asked of the
 * disk's thread, whose operations end in the order asked. So a job outlives all of its own.
 */
#pragma once

#include "coordinator/job/stored_job.h"
#include "coordinator/rate.h"
#include "coordinator/storage/disk_thread.h"

typedef struct {
    PfJobStatus *status;
    PfJob *compiled;     /* Its own while it is active; a local job's is always its caller's. */
    PfActiveJob *active; /* NULL once it has ended, and while its journal is being opened. */
    PfStoredJob stored;
    bool is_arriving; /* Not yet on the disk. */
    char *replay;     /* The start of a command that replays one of its runs, or "". */
    char *trouble;    /* Why a worker last could not play it. */
    PfRate rate;
    GArray *crashes; /* Of PfRunId. */

    GPtrArray *unsaved; /* Of PfPiece. */
    size_t unsaved_bytes;
    unsigned n_operations;
    double status_saved_at; /* 0 while its state differs from the catalog's. */
    bool is_removed;
} PfServerJob;

typedef struct {
    const PfServerOptions *options;
    PfScheduler *scheduler;
    PfCatalog *catalog; /* NULL without a state folder. */
    PfDiskThread *disk;
    GPtrArray *all;  /* Of PfServerJob, in order of arrival. */
    GPtrArray *live; /* Those that have not ended, or whose end is not yet in the catalog. */
    GHashTable *by_id;

    /* News for the workers, which the server passes on. */
    GArray *stopped; /* Of uint64_t: jobs whose tasks are to be abandoned. */
    bool has_fresh_work;
} PfJobs;

/** Takes up the state folder's jobs. */
PfJobs *pf_jobs_open(const PfServerOptions *options, PfScheduler *scheduler, GError **error);

/** Saves all that there is to save. */
void pf_jobs_free(PfJobs *jobs);

PfServerJob *pf_jobs_find(const PfJobs *jobs, uint64_t id);

/** Brings @job's status up to date. */
const PfJobStatus *pf_jobs_status(const PfJobs *jobs, PfServerJob *job);

/** Takes @status and @compiled, which is @packed. Calls @done when the job is durable, or refused.
 */
void pf_jobs_submit(PfJobs *jobs, PfJobStatus *status, PfJob *compiled, GBytes *packed,
                    PfDiskDone *done, void *data);

/** Takes @status, and borrows the rest until the job is removed. This one reads the disk itself. */
bool pf_jobs_add_local(PfJobs *jobs, PfJobStatus *status, const PfJob *compiled, PfJournal *journal,
                       const char *replay, GError **error);

/** Takes @piece, which is journaled within about a second. */
void pf_jobs_add_piece(PfServerJob *job, PfPiece *piece);

/** Starts journaling what @job has gathered. */
void pf_jobs_save(PfJobs *jobs, PfServerJob *job);

/** Ends @job once all its work is in and on the disk. */
void pf_jobs_check_finished(PfJobs *jobs, PfServerJob *job);

/** Ends @job as done, failed or cancelled. @reason may be NULL. */
void pf_jobs_end(PfJobs *jobs, PfServerJob *job, PfJobState state, const GError *reason);

/** Lets a failed or cancelled job go on. */
void pf_jobs_resume(PfJobs *jobs, PfServerJob *job);

/** Puts a change to the priority or the allowance in @job's status into effect, and saves it. */
void pf_jobs_apply_status(PfJobs *jobs, PfServerJob *job);

/** Forgets @job, and deletes its work unless it is local. */
void pf_jobs_remove(PfJobs *jobs, PfServerJob *job);

/** About once a second: saves work, and tries again whatever the disk refused. */
void pf_jobs_tick(PfJobs *jobs);
