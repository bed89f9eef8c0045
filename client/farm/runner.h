/* Somewhere to run many short jobs whose results are read and thrown away: here, or on a service.
 */
#pragma once

#include "client/farm/local.h"
#include "client/farm/remote.h"
#include "common/result/reader.h"

typedef struct PfRunner PfRunner;

/** Uses the coordinator of @link if that has an address, and otherwise a farm as in @local. */
PfRunner *pf_runner_new(const PfLocalOptions *local, const PfLinkOptions *link, GError **error);
void pf_runner_free(PfRunner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRunner, pf_runner_free)

/** The connection to the service, or NULL for a farm here. */
PfRemote *pf_runner_remote(const PfRunner *runner);

/** A service is then sent this build with each job. Borrows both. */
void pf_runner_use_build(PfRunner *runner, const char *folder, const PfManifest *manifest);

/** Runs @compiled to its end, and opens the result. It leaves no file, and no job on the service.
 */
PfResult *pf_runner_run(PfRunner *runner, const PfCompiled *compiled, const char *name,
                        GError **error);
