/* Sends a build to the coordinator: only the files that it lacks, a piece at a time. */
#pragma once

#include "client/farm/remote.h"

/** @manifest lists @folder, and job @id is about to use it. Counts what was sent in @bytes. */
bool pf_remote_send_build(PfRemote *remote, const char *folder, const PfManifest *manifest,
                          uint64_t id, uint64_t *bytes, GError **error);
