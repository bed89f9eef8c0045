/* Turns a task into its answer. Each thread has its own. */
#pragma once

#include "proto/wire.pb-c.h"
#include "worker/loaded_job.h"

#include <stdatomic.h>

/** How soon the task should end. */
typedef enum {
    PF_PACE_CALM,
    PF_PACE_WRAP_UP, /* At the next point where nothing is lost. */
    PF_PACE_ABANDON, /* At once, losing the cell or slice in hand. */
} PfPace;

/** What another thread, or a signal handler, may know of and say to a running task. */
typedef struct {
    _Atomic PfPace pace;
    volatile uint64_t cell;
    volatile uint32_t run;
} PfTaskWatch;

typedef struct PfExecutor PfExecutor;

PfExecutor *pf_executor_new(void);
void pf_executor_free(PfExecutor *executor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfExecutor, pf_executor_free)

/** Checks and runs @task. The caller frees the answer, which reports any failure. */
PfAnswer *pf_executor_run(PfExecutor *executor, PfLoadedJob *loaded, const PfTask *task,
                          PfTaskWatch *watch);

/** An answer that covers nothing of task @id. @error, which may be NULL, says why. */
PfAnswer *pf_answer_nothing(uint64_t id, const GError *error, uint64_t cell, uint32_t run);
