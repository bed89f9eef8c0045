/* Turns a task into its answer. Each thread has its own. */
#pragma once

#include "proto/wire.pb-c.h"
#include "worker/loaded_job.h"
#include "worker/run_control.h"

/** What another thread, or a signal handler, may know of and say to a running task. */
typedef struct {
    _Atomic PfPace pace;
    _Atomic uint64_t cell, key; /* The second is what its random streams are made from. */
    _Atomic uint32_t run;
} PfTaskWatch;

typedef struct PfExecutor PfExecutor;

PfExecutor *pf_executor_new(void);
void pf_executor_free(PfExecutor *executor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfExecutor, pf_executor_free)

/** Checks and runs @task. The caller frees the answer, which reports any failure. */
PfAnswer *pf_executor_run(PfExecutor *executor, PfLoadedJob *loaded, const PfTask *task,
                          PfTaskWatch *watch);

/** Lets go of what it holds for jobs that have ended. */
void pf_executor_tidy(PfExecutor *executor);

/** An answer that covers nothing of task @id. @error, which may be NULL, says why. */
PfAnswer *pf_answer_nothing(uint64_t id, const GError *error, uint64_t cell, uint32_t run);
