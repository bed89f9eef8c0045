/* Sends a build to the coordinator: only the files that it lacks, a piece at a time. */
#pragma once

#include "client/compile/compile.h"
#include "client/farm/remote.h"

/**
 * @manifest lists @folder. Ties @compiled, which is about to be job @id, to the build, and counts
 * what was sent in @bytes.
 */
bool pf_remote_send_build(PfRemote *remote, const char *folder, const PfManifest *manifest,
                          const PfCompiled *compiled, uint64_t id, uint64_t *bytes, GError **error);
