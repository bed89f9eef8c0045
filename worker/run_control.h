/* What passes between a thread and a user's simulator, besides a run's numbers. */
#pragma once

#include "common/job/failures.h"
#include "common/model/run.h"

#include <stdatomic.h>

/** How soon the task should end. */
typedef enum {
    PF_PACE_CALM,
    PF_PACE_WRAP_UP, /* At the next point where nothing is lost. */
    PF_PACE_ABANDON, /* At once, losing the cell or slice in hand. */
} PfPace;

typedef struct PfRunControl {
    const _Atomic PfPace *pace;
    PfKeptRun *kept; /* What the last run left as evidence, or NULL. The thread takes it. */
} PfRunControl;

/** Ways in which a run gives no numbers without its job being at fault. */
#define PF_RUN_ERROR (g_quark_from_static_string("playfarm-run"))
typedef enum {
    PF_RUN_FAILED = 10,  /* The game crashed, hung or gave no answer. That is counted. */
    PF_RUN_WORKER_FAULT, /* Another worker may do better. */
    PF_RUN_ABANDONED,
} PfRunErrorCode;

#define pf_run_error(error, code, ...) \
    (g_set_error(error, PF_RUN_ERROR, code, __VA_ARGS__), pf_false())

/** Clears @error if it is a failed run of a @job that allows some, and says whether it did. */
static inline bool pf_forgive_run(const PfJob *job, GError **error)
{
    const bool forgives =
        job->max_failures[0] != '\0' && g_error_matches(*error, PF_RUN_ERROR, PF_RUN_FAILED);
    if (forgives)
        g_clear_error(error);
    return forgives;
}

/** Makes an error that is already set the worker's fault. Returns false. */
static inline bool pf_blame_worker(GError **error)
{
    if (error != NULL)
        **error = (GError){PF_RUN_ERROR, PF_RUN_WORKER_FAULT, (*error)->message};
    return false;
}

/** @control may be NULL. */
static inline bool pf_run_is_abandoned(const PfRunControl *control)
{
    return control != NULL && *control->pace == PF_PACE_ABANDON;
}
