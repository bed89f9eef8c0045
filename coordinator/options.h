/* How a coordinator is set up. */
#pragma once

#include "coordinator/listener/listener.h"
#include "coordinator/store/store.h"

typedef struct {
    PfListenerOptions listener;
    const char *state;        /* The service's folder; NULL for a server of local jobs only. */
    const char *metrics;      /* HOST:PORT, or NULL. */
    const char *metrics_user; /* Who else may read them over loopback, or NULL. */
    double spot_check;        /* The share of tasks to repeat on another worker. */
    int task_runs;            /* The most runs in one task; 0 to size them by time alone. */
    bool is_watched;          /* Somebody may look at a local job's partial results. */

    double keep_days; /* Jobs that have ended expire by these, unless they are 0. */
    uint64_t keep_bytes;
    uint64_t cache_bytes; /* For the files of builds that no job needs. */
    PfRunStore store;

    /** Models that every peer must have in this version, if at all. Ended by one with no model. */
    const PfOffer *versions;
} PfServerOptions;

/** The version of @model that this coordinator has, if that is not @version; or else NULL. */
static inline const char *pf_other_version(const PfServerOptions *options, const char *model,
                                           const char *version)
{
    for (const PfOffer *own = options->versions; own != NULL && own->model != NULL; own++)
        if (g_str_equal(own->model, model) && !g_str_equal(own->version, version))
            return own->version;
    return NULL;
}
