/* Brings a job's finished work from the service, and writes its result here as it arrives. */
#pragma once

#include "client/farm/remote.h"

/** Without @partial the job must be done. With it, unfinished cells are left empty. */
bool pf_remote_fetch(PfRemote *remote, uint64_t id, const char *output, bool partial,
                     GError **error);

/** Waits until job @id is done, or fails. */
typedef bool (*PfRemoteWaiter)(PfRemote *remote, uint64_t id, const void *context, GError **error);

/** Submits @job, waits and fetches it. However that goes, the job is then taken off the service. */
bool pf_remote_run(PfRemote *remote, const PfJob *job, uint64_t id, const char *name,
                   const char *output, PfRemoteWaiter wait, const void *context, GError **error);
