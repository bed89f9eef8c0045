/* A client of the service. Requests are sent again until they are answered or patience runs out. */
#pragma once

#include "common/net/link.h"
#include "proto/job.pb-c.h"

typedef struct PfRemote PfRemote;

/** @patience is how many seconds to try for a first answer. @options must outlive the client. */
PfRemote *pf_remote_new(const PfLinkOptions *options, double patience, GError **error);
void pf_remote_free(PfRemote *remote);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRemote, pf_remote_free)

/** Returns the reply, which the caller frees. A refusal, or a reply of another kind, is an error.
 */
PfEnvelope *pf_remote_ask(PfRemote *remote, const PfEnvelope *request,
                          PfEnvelope__BodyCase expected, GError **error);

/** Queues @job under @id, or with 0 under a new id, which it returns. Returns 0 on failure. */
uint64_t pf_remote_submit(PfRemote *remote, const PfJob *job, uint64_t id, const char *name,
                          int priority, GError **error);

typedef enum { PF_REMOTE_QUERY, PF_REMOTE_CANCEL, PF_REMOTE_REMOVE } PfRemoteAction;

/** Returns the status of job @id; or, for a query of 0, of all jobs and workers. */
PfStatus *pf_remote_manage(PfRemote *remote, PfRemoteAction action, uint64_t id, GError **error);

/** Waits for the job's end, through any restarts of the coordinator. Fails unless it is done. */
bool pf_remote_wait(PfRemote *remote, uint64_t id, bool quiet, GError **error);
