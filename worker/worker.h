/* A worker: it keeps a connection to a coordinator, and runs the tasks that come over it. */
#pragma once

#include "common/model/model.h"
#include "common/net/link.h"
#include "worker/external/cache_folder.h"

#include <stdatomic.h>

typedef struct {
    PfLinkOptions link;
    const PfModel *const *models; /* NULL-terminated. */
    const char *name;             /* NULL for the host's name and the process id. */
    unsigned threads;
    uint64_t memory;       /* For all its runs together. */
    char **tags;           /* NULL-terminated; may be NULL. */
    const PfCache *builds; /* Where to keep builds; NULL to accept none. */
    double idle_exit;      /* Seconds without a task after which it leaves; 0 for never. */

    /** Optional, for a worker that is a thread: set the flag, then write to the eventfd. */
    const atomic_bool *stop;
    int stop_descriptor;
} PfWorkerOptions;

typedef enum {
    PF_WORKER_LEFT,    /* It was asked to stop, or was idle. */
    PF_WORKER_REFUSED, /* The error says why. */
    PF_WORKER_CRASHED, /* Or hangs, in a run. The coordinator knows. Start a new process. */
} PfWorkerEnd;

/** Works until there is a reason to end, reconnecting as often as it takes. */
PfWorkerEnd pf_worker_run(void *zmq_context, const PfWorkerOptions *options, GError **error);
