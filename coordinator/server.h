/*
 * The coordinator: one loop that hands out tasks, takes answers and serves clients, and two threads
 * that wait for the disk. A message flows down this list, and each part knows only those below it:
 *
 *   server                         the loop
 *   client_requests, submissions   what clients ask
 *   workers, answers, spot_check   what workers say
 *   builds, replies, jobs          what is stored, and replies that wait for it
 *   job_operations                 what a job asks of the disk
 *   job/  scheduler/  storage/  store/  listener/
 */
#pragma once

#include "coordinator/options.h"
#include "coordinator/storage/journal.h"
#include "proto/job.pb-c.h"

typedef struct PfServer PfServer;

/** Takes up the state folder's unfinished jobs. @options must outlive the server. */
PfServer *pf_server_new(void *zmq_context, const PfServerOptions *options, GError **error);

/** Commits the journals. */
void pf_server_free(PfServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfServer, pf_server_free)

/** Serves whatever arrives within a tenth of a second. */
void pf_server_step(PfServer *server);

/** What others should connect to, or NULL. */
const char *pf_server_address(const PfServer *server);

typedef struct {
    uint64_t id;
    const char *name;
    const char *replay; /* The start of a command that replays one of its runs, or "". */
    const PfJob *job;
    PfJournal *journal;
} PfLocalJobParts;

/** Works on a job of this process. The caller keeps the job and the journal until it is removed. */
bool pf_server_add_local(PfServer *server, const PfLocalJobParts *parts, GError **error);

/** Saves the work of a local job, whether or not it has ended, and forgets it. */
void pf_server_remove_local(PfServer *server, uint64_t id);

/** The progress of a local job, which lasts until the next step. */
const PfJobStatus *pf_server_progress(PfServer *server, uint64_t id);

/** Waits for the disk. Until the next step, the journal of a local job is then the caller's. */
void pf_server_settle(PfServer *server);
