/* The coordinator: one thread that hands out tasks, journals answers and serves clients. */
#pragma once

#include "coordinator/gate/gate.h"
#include "coordinator/storage/journal.h"
#include "proto/job.pb-c.h"

typedef struct {
    PfGateOptions gate;
    const char *state;   /* The service's folder; NULL for a server that only adopts jobs. */
    const char *metrics; /* HOST:PORT, or NULL. */
    double spot_check;   /* The share of tasks to repeat on another worker. */
    int task_runs;       /* The most runs in one task; 0 to size them by time alone. */

    /** Models that every peer must have in this version, if at all. Ended by one with no model. */
    const PfOffer *versions;
} PfServerOptions;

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
} PfAdoption;

/** Works on a job of this process. The caller keeps the job and the journal until it has ended. */
bool pf_server_adopt(PfServer *server, const PfAdoption *adoption, GError **error);

/** Ends an adopted job if it has not ended, and forgets it. */
void pf_server_disown(PfServer *server, uint64_t id);

/** The progress of an adopted job, which lasts until the next step. */
const PfJobStatus *pf_server_progress(PfServer *server, uint64_t id);
