/* A coordinator and a worker in this process, talking as they would across a network. */
#pragma once

#include "client/compile/compile.h"
#include "client/farm/remote.h"
#include "coordinator/server.h"

typedef struct {
    PfServerOptions server;       /* Its listen address, if any, lets other workers join. */
    const PfModel *const *models; /* NULL-terminated. */
    unsigned threads;             /* 0 leaves all the work to others. */
    bool quiet;
    uint64_t memory; /* For its own runs; 0 for all that the process may use. */
    char **tags;
    GMutex *hdf5_lock; /* With server.is_watched: the watcher holds it while it uses HDF5. */
} PfLocalOptions;

typedef struct PfLocalFarm PfLocalFarm;

PfLocalFarm *pf_local_farm_new(const PfLocalOptions *options, GError **error);
void pf_local_farm_free(PfLocalFarm *farm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLocalFarm, pf_local_farm_free)

typedef struct {
    const PfCompiled *compiled;
    const char *name;
    const char *replay; /* The start of a command that replays one of its runs, or "". */
    const char *output; /* The journal lies beside it until it is written. */
} PfLocalJob;

/**
 * Runs the job, from where an earlier attempt stopped, and writes its result. Gives up, with its
 * work kept, once pf_stop_requested. Counts the job's runs in @n_runs unless that is NULL. A
 * job that is watched stays, however it ends, until pf_stop_requested.
 */
bool pf_local_farm_run(PfLocalFarm *farm, const PfLocalJob *job, uint64_t *n_runs, GError **error);

/** Whether a run has crashed or hung, and its job would go on in a new process. */
bool pf_local_farm_wants_restart(const PfLocalFarm *farm);

/** Returns a client of @farm, for any one other thread. It is answered only while a job runs. */
PfRemote *pf_local_farm_connect(PfLocalFarm *farm, double patience, GError **error);

/** How many of the latest job's runs came from the store. */
uint64_t pf_local_farm_reused_runs(const PfLocalFarm *farm);

/** The versions of @models, for PfServerOptions. Free the list with g_free. */
PfOffer *pf_model_versions(const PfModel *const *models);
