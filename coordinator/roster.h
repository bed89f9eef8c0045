/* The server's jobs, from arrival to their end. */
#pragma once

#include "coordinator/state.h"

/** Takes up the catalog's unfinished jobs. */
bool pf_roster_load(PfServer *server, GError **error);
void pf_roster_clear(PfServer *server);

/** Stores and starts a submitted job. It is durable once this returns. */
bool pf_roster_submit(PfServer *server, const PfSubmit *submit, GBytes *packed, GError **error);

PfRosterJob *pf_roster_find(const PfServer *server, uint64_t id);

/** Ends @job as done, failed or cancelled. @reason may be NULL. */
void pf_roster_end(PfServer *server, PfRosterJob *job, PfJobState state, const GError *reason);

/** Its journal cannot be written. A stored job waits and tries again; an adopted one fails. */
void pf_roster_stall(PfServer *server, PfRosterJob *job, const GError *reason);

/** Ends @job if all its work is in. */
void pf_roster_check_finished(PfServer *server, PfRosterJob *job);

/** Drops a job that has ended from memory. */
void pf_roster_forget(PfServer *server, PfRosterJob *job);

/** About once a second: commits journals, retries stalled jobs and files those that have ended. */
void pf_roster_commit(PfServer *server);

/** Brings @job's status up to date. */
const PfJobStatus *pf_roster_status(const PfServer *server, PfRosterJob *job);
