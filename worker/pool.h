/* The threads that run tasks. Only the connection's thread calls these functions. */
#pragma once

#include "worker/executor.h"

enum { PF_MAX_THREADS = 1024 };

typedef struct PfPool PfPool;

PfPool *pf_pool_new(unsigned n_threads);

/** Abandons all tasks and waits for the threads. After a crash it leaves them as they are. */
void pf_pool_free(PfPool *pool);

/** Takes @task. */
void pf_pool_add(PfPool *pool, PfLoadedJob *loaded, PfTask *task);

/** Readable when there may be answers. */
int pf_pool_descriptor(const PfPool *pool);

/** Returns the next answer, which the caller frees, or NULL. */
PfAnswer *pf_pool_take_answer(PfPool *pool);

/** The number of tasks whose answers have not been taken. */
size_t pf_pool_load(const PfPool *pool);

/** Hurries the tasks that have run past their time, and gives up those that hang. */
void pf_pool_tick(PfPool *pool, double now);

/** Ends the tasks of @job, or of all for 0: running ones at @pace, and the others unstarted. */
void pf_pool_end_tasks(PfPool *pool, uint64_t job, PfPace pace);

/** Abandons all tasks, and forgets their answers. */
void pf_pool_clear(PfPool *pool);

/** Has the threads let go of what they hold for loaded jobs that have ended. */
void pf_pool_tidy(PfPool *pool);

/** Whether a run has crashed or hung. Its answer says so, and only a new process can go on. */
bool pf_pool_has_crashed(const PfPool *pool);

/** Whether a thread is still inside a run that was abandoned some seconds ago. */
bool pf_pool_is_stuck(const PfPool *pool);
