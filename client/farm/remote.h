/* A client of the service. Requests are sent again until they are answered or patience runs out. */
#pragma once

#include "common/net/link.h"
#include "proto/job.pb-c.h"

typedef struct PfRemote PfRemote;

/** @patience is how many seconds to try for a first answer. @options must outlive the client. */
PfRemote *pf_remote_new(const PfLinkOptions *options, double patience, GError **error);

/** Likewise within @zmq_context, which it borrows, so that it can reach a farm of this process. */
PfRemote *pf_remote_new_within(void *zmq_context, const PfLinkOptions *options, double patience,
                               GError **error);

/** From now on it never tries for longer than its first patience. */
void pf_remote_keep_first_patience(PfRemote *remote);

void pf_remote_free(PfRemote *remote);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRemote, pf_remote_free)

/** Returns the reply, which the caller frees. A refusal, or another kind of reply, is an error. */
PfEnvelope *pf_remote_ask(PfRemote *remote, const PfEnvelope *request,
                          PfEnvelope__BodyCase expected, GError **error);

uint64_t pf_job_id_draw(void);

/** Queues @job under @id, with the name and the rest that @details gives. */
bool pf_remote_submit(PfRemote *remote, const PfJob *job, uint64_t id, PfSubmit details,
                      GError **error);

typedef enum { PF_REMOTE_QUERY, PF_REMOTE_CANCEL, PF_REMOTE_REMOVE } PfRemoteAction;

/** Returns the status of job @id; or, for a query of 0, of all jobs and workers. */
PfStatus *pf_remote_manage(PfRemote *remote, PfRemoteAction action, uint64_t id, GError **error);

/** Lets a failed or cancelled job go on, with @max_failures unless that is NULL. */
PfStatus *pf_remote_resume(PfRemote *remote, uint64_t id, const char *max_failures, GError **error);

PfStatus *pf_remote_set_priority(PfRemote *remote, uint64_t id, int priority, GError **error);

/** Waits for the job's end, through any restarts of the coordinator. Fails unless it is done. */
bool pf_remote_wait(PfRemote *remote, uint64_t id, bool quiet, GError **error);
