/* Brings a job's finished work from the service, and writes its result here as it arrives. */
#pragma once

#include "client/farm/remote.h"

/** Without @partial the job must be done. With it, unfinished cells are left empty. */
bool pf_remote_fetch(PfRemote *remote, uint64_t id, const char *output, bool partial,
                     GError **error);
