#include "worker/pool.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "worker/crash.h"
#include "worker/external/simulator.h"

#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* Seconds past a task's time at which it wraps up, and at which it gives up a long cell. */
#define WRAP_UP_AFTER 0.2
#define ABANDON_AFTER 1.0

/* Seconds after which a run that nobody wants is not worth waiting for. */
#define STUCK_AFTER 3.0

typedef struct {
    GList link; /* In the pool's waiting or finished queue. */
    PfLoadedJob *loaded;
    PfTask *task;
    PfAnswer *answer;
    bool forgotten;
} QueuedTask;

typedef struct {
    _Alignas(64) PfTaskWatch watch; /* Written at every run, so on a cache line of its own. */
    PfPool *pool;
    pthread_t id;
    QueuedTask *queued;
    double started;
    atomic_int fault;
    bool is_lost; /* It has crashed, or hangs. */

    double dropped_at; /* When its task ceased to be wanted, or 0. */
    uint64_t seen_cell;
    uint32_t seen_run;
    double seen_since;
} Thread;

struct PfPool {
    Thread *threads;
    unsigned n_threads;
    int wake;
    size_t load;
    bool crashed, stuck;

    pthread_mutex_t lock; /* Guards what follows, and each thread's queued and start. */
    pthread_cond_t has_work;
    GQueue waiting, finished;
    unsigned busy_slots, n_tidyings;
    bool closing;
};

static void free_queued(QueuedTask *queued)
{
    pf_loaded_job_unref(queued->loaded);
    pf_message_free(queued->task);
    pf_message_free(queued->answer);
    g_free(queued);
}

static unsigned slots_of(const PfPool *pool, const QueuedTask *queued)
{
    return CLAMP(queued->task->slots, 1, pool->n_threads);
}

static bool can_start(const PfPool *pool)
{
    return pool->waiting.length > 0 &&
           pool->busy_slots + slots_of(pool, pool->waiting.head->data) <= pool->n_threads;
}

/* While many tasks wait, their answers gather until half are done, or until the next tick. */
static void hand_in(Thread *thread)
{
    PfPool *pool = thread->pool;
    pool->busy_slots -= slots_of(pool, thread->queued);
    g_queue_push_tail_link(&pool->finished, &g_steal_pointer(&thread->queued)->link);
    if (pool->finished.length + pool->n_threads + 1 >= pool->waiting.length)
        eventfd_write(pool->wake, 1);
}

/* Hands in the thread's last task, and waits for another. Returns NULL when the pool closes. */
static QueuedTask *next_queued(Thread *thread, PfExecutor *executor, unsigned *n_tidyings)
{
    PfPool *pool = thread->pool;
    pthread_mutex_lock(&pool->lock);
    if (thread->queued != NULL)
        hand_in(thread);
    while (*n_tidyings != pool->n_tidyings || (!can_start(pool) && !pool->closing)) {
        if (*n_tidyings == pool->n_tidyings) {
            pthread_cond_wait(&pool->has_work, &pool->lock);
            continue;
        }
        *n_tidyings = pool->n_tidyings;
        pthread_mutex_unlock(&pool->lock);
        pf_executor_tidy(executor);
        pthread_mutex_lock(&pool->lock);
    }
    QueuedTask *queued = pool->closing ? NULL : g_queue_pop_head_link(&pool->waiting)->data;
    pool->busy_slots += queued == NULL ? 0 : slots_of(pool, queued);
    if (can_start(pool))
        pthread_cond_signal(&pool->has_work);
    thread->queued = queued;
    thread->started = thread->seen_since = pf_now();
    thread->dropped_at = 0;
    thread->watch.pace = PF_PACE_CALM;
    pthread_mutex_unlock(&pool->lock);
    return queued;
}

static void *work(void *data)
{
    Thread *thread = data;
    void *guard = pf_crash_guard(&thread->fault, thread->pool->wake);
    PfExecutor *executor = pf_executor_new();
    unsigned n_tidyings = 0;
    for (QueuedTask *queued; (queued = next_queued(thread, executor, &n_tidyings)) != NULL;)
        queued->answer = pf_executor_run(executor, queued->loaded, queued->task, &thread->watch);
    pf_crash_unguard(guard);
    pf_executor_free(executor);
    return NULL;
}

PfPool *pf_pool_new(unsigned n_threads)
{
    PfPool *pool = g_new(PfPool, 1);
    *pool = (PfPool){.threads = aligned_alloc(_Alignof(Thread), n_threads * sizeof(Thread)),
                     .n_threads = n_threads,
                     .wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .has_work = PTHREAD_COND_INITIALIZER};
    for (Thread *thread = pool->threads; thread < pool->threads + n_threads; thread++) {
        *thread = (Thread){.pool = pool};
        if (pthread_create(&thread->id, NULL, work, thread) != 0)
            g_error("cannot start %u threads", n_threads);
    }
    return pool;
}

void pf_pool_free(PfPool *pool)
{
    pf_pool_clear(pool);
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);

    /* A thread that has crashed, or is inside a long run, is left to the end of the process. */
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += 3;
    for (size_t i = 0; i < pool->n_threads; i++)
        if (pool->threads[i].is_lost || pool->threads[i].fault != 0 || pool->stuck ||
            pthread_timedjoin_np(pool->threads[i].id, NULL, &deadline) != 0)
            return;
    while (pool->finished.length > 0)
        free_queued(g_queue_pop_head_link(&pool->finished)->data);
    close(pool->wake);
    free(pool->threads);
    g_free(pool);
}

void pf_pool_add(PfPool *pool, PfLoadedJob *loaded, PfTask *task)
{
    QueuedTask *queued = g_new(QueuedTask, 1);
    *queued = (QueuedTask){.link.data = queued, .loaded = pf_loaded_job_ref(loaded), .task = task};
    pool->load++;
    pthread_mutex_lock(&pool->lock);
    g_queue_push_tail_link(&pool->waiting, &queued->link);
    pthread_cond_signal(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
}

int pf_pool_descriptor(const PfPool *pool)
{
    return pool->wake;
}

size_t pf_pool_load(const PfPool *pool)
{
    return pool->load;
}

bool pf_pool_has_crashed(const PfPool *pool)
{
    return pool->crashed;
}

bool pf_pool_is_stuck(const PfPool *pool)
{
    return pool->stuck;
}

void pf_pool_tidy(PfPool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->n_tidyings++;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
}

/* The thread may still touch its task, so the answer goes into the queue on its own. */
static void answer_for(Thread *thread, bool hung, const char *cause)
{
    QueuedTask *lost = thread->queued, *notice = g_new(QueuedTask, 1);
    *notice = (QueuedTask){.link.data = notice, .forgotten = lost->forgotten};
    g_autoptr(GError) error = NULL;
    pf_fail(&error, "%s", cause);
    notice->answer =
        pf_answer_nothing(lost->task->id, error, thread->watch.cell, thread->watch.run);
    PfFailure *failure = notice->answer->failure;
    failure->hung = hung;
    failure->seed = pf_simulator_seed(
        pf_random_stream(lost->loaded->recipe->seed, thread->watch.key, failure->run));
    failure->crashed = thread->pool->crashed = thread->is_lost = lost->forgotten = true;
    g_queue_push_tail_link(&thread->pool->finished, &notice->link);
}

static void answer_for_crashes(PfPool *pool)
{
    for (Thread *thread = pool->threads; thread < pool->threads + pool->n_threads; thread++) {
        if (thread->fault == 0 || thread->queued == NULL || thread->is_lost)
            continue;
        g_autofree char *cause = g_strdup_printf(pf_simulator_of(thread->queued->loaded->model)
                                                     ? "crashed (%s)"
                                                     : "it crashes its worker (%s)",
                                                 g_strsignal(thread->fault));
        answer_for(thread, false, cause);
    }
}

PfAnswer *pf_pool_take_answer(PfPool *pool)
{
    PfAnswer *answer = NULL;
    pthread_mutex_lock(&pool->lock);
    if (pool->finished.length == 0) {
        eventfd_read(pool->wake, &(eventfd_t){0});
        answer_for_crashes(pool);
    }
    while (answer == NULL && pool->finished.length > 0) {
        QueuedTask *queued = g_queue_pop_head_link(&pool->finished)->data;
        if (!queued->forgotten) {
            answer = g_steal_pointer(&queued->answer);
            pool->load--;
        }
        free_queued(queued);
    }
    pthread_mutex_unlock(&pool->lock);
    return answer;
}

static void hurry(Thread *thread, PfPace pace)
{
    if (thread->watch.pace < pace)
        thread->watch.pace = pace;
}

static void check_for_hang(Thread *thread, double timeout, double now)
{
    if (thread->seen_cell != thread->watch.cell || thread->seen_run != thread->watch.run) {
        thread->seen_cell = thread->watch.cell;
        thread->seen_run = thread->watch.run;
        thread->seen_since = now;
    } else if (now - thread->seen_since > timeout) {
        g_autofree char *cause =
            g_strdup_printf("did not end within %g s (see --simulator-timeout)", timeout);
        answer_for(thread, true, cause);
    }
}

/* A cell of a user's game is never given up for being slow: if it does not repeat, that picks runs.
 */
static void look_after(Thread *thread, double now)
{
    const PfTask *task = thread->queued->task;
    const PfSimulator *simulator = pf_simulator_of(thread->queued->loaded->model);
    const double late = task->seconds == 0 ? 0 : now - thread->started - task->seconds;
    if (late > ABANDON_AFTER && pf_work_of(task->span).n_cells > 0 && simulator == NULL)
        hurry(thread, PF_PACE_ABANDON);
    else if (late > WRAP_UP_AFTER)
        hurry(thread, PF_PACE_WRAP_UP);
    thread->pool->stuck |= thread->dropped_at > 0 && now - thread->dropped_at > STUCK_AFTER;
    if (simulator != NULL && simulator->runs_in_process)
        check_for_hang(thread, simulator->spec->timeout, now);
}

void pf_pool_tick(PfPool *pool, double now)
{
    pthread_mutex_lock(&pool->lock);
    pool->stuck = false;
    for (Thread *thread = pool->threads; thread < pool->threads + pool->n_threads; thread++)
        if (thread->queued != NULL && !thread->is_lost)
            look_after(thread, now);
    pthread_mutex_unlock(&pool->lock);
}

static void end_tasks(PfPool *pool, uint64_t job, PfPace pace)
{
    for (GList *link = pool->waiting.head, *next; link != NULL; link = next) {
        QueuedTask *queued = link->data;
        next = link->next;
        if (job == 0 || queued->task->job == job) {
            queued->answer = pf_answer_nothing(queued->task->id, NULL, 0, 0);
            g_queue_unlink(&pool->waiting, link);
            g_queue_push_tail_link(&pool->finished, link);
        }
    }
    for (Thread *thread = pool->threads; thread < pool->threads + pool->n_threads; thread++) {
        if (thread->queued != NULL && (job == 0 || thread->queued->task->job == job)) {
            hurry(thread, pace);
            thread->dropped_at =
                pace == PF_PACE_ABANDON && thread->dropped_at == 0 ? pf_now() : thread->dropped_at;
        }
    }
}

void pf_pool_end_tasks(PfPool *pool, uint64_t job, PfPace pace)
{
    pthread_mutex_lock(&pool->lock);
    end_tasks(pool, job, pace);
    pthread_cond_signal(&pool->has_work); /* A wide task may have held up the others. */
    pthread_mutex_unlock(&pool->lock);
}

void pf_pool_clear(PfPool *pool)
{
    pthread_mutex_lock(&pool->lock);
    end_tasks(pool, 0, PF_PACE_ABANDON);
    for (GList *link = pool->finished.head; link != NULL; link = link->next)
        ((QueuedTask *)link->data)->forgotten = true;
    for (Thread *thread = pool->threads; thread < pool->threads + pool->n_threads; thread++)
        if (thread->queued != NULL)
            thread->queued->forgotten = true;
    pool->load = 0;
    pthread_mutex_unlock(&pool->lock);
}
