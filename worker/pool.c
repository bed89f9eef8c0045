#include "worker/pool.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "worker/crash.h"

#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* Seconds past a task's time at which it wraps up, and at which it gives up a long cell. */
#define WRAP_UP_AFTER 0.2
#define ABANDON_AFTER 1.0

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
} Thread;

struct PfPool {
    Thread *threads;
    unsigned n_threads;
    int wake;
    size_t load;
    bool crashed;

    pthread_mutex_t lock; /* Guards what follows, and each thread's queued and start. */
    pthread_cond_t has_work;
    GQueue waiting, finished;
    bool closing;
};

static void free_queued(QueuedTask *queued)
{
    pf_loaded_job_unref(queued->loaded);
    pf_message_free(queued->task);
    pf_message_free(queued->answer);
    g_free(queued);
}

/* Hands in the thread's last queued, and waits for another. Returns NULL when the pool closes. */
static QueuedTask *next_queued(Thread *thread)
{
    PfPool *pool = thread->pool;
    pthread_mutex_lock(&pool->lock);
    if (thread->queued != NULL) {
        g_queue_push_tail_link(&pool->finished, &g_steal_pointer(&thread->queued)->link);
        eventfd_write(pool->wake, 1);
    }
    while (pool->waiting.length == 0 && !pool->closing)
        pthread_cond_wait(&pool->has_work, &pool->lock);
    QueuedTask *queued = pool->closing ? NULL : g_queue_pop_head_link(&pool->waiting)->data;
    thread->queued = queued;
    thread->started = pf_now();
    thread->watch.pace = PF_PACE_CALM;
    pthread_mutex_unlock(&pool->lock);
    return queued;
}

static void *work(void *data)
{
    Thread *thread = data;
    void *guard = pf_crash_guard(&thread->fault, thread->pool->wake);
    PfExecutor *executor = pf_executor_new();
    for (QueuedTask *queued; (queued = next_queued(thread)) != NULL;)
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
        if (pool->threads[i].fault != 0 ||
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

static void answer_for_crashes(PfPool *pool)
{
    for (Thread *thread = pool->threads; thread < pool->threads + pool->n_threads; thread++) {
        if (thread->fault == 0 || thread->queued == NULL)
            continue;
        QueuedTask *queued = g_steal_pointer(&thread->queued);
        g_autoptr(GError) error = NULL;
        pf_fail(&error, "it crashes its worker (%s)", g_strsignal(thread->fault));
        queued->answer =
            pf_answer_nothing(queued->task->id, error, thread->watch.cell, thread->watch.run);
        queued->answer->failure->crashed = pool->crashed = true;
        g_queue_push_tail_link(&pool->finished, &queued->link);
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

void pf_pool_tick(PfPool *pool, double now)
{
    pthread_mutex_lock(&pool->lock);
    for (Thread *thread = pool->threads; thread < pool->threads + pool->n_threads; thread++) {
        const PfTask *task = thread->queued == NULL ? NULL : thread->queued->task;
        if (task == NULL || task->seconds == 0)
            continue;
        const double late = now - thread->started - task->seconds;
        if (late > ABANDON_AFTER && pf_work_of(task->span).n_cells > 0)
            hurry(thread, PF_PACE_ABANDON);
        else if (late > WRAP_UP_AFTER)
            hurry(thread, PF_PACE_WRAP_UP);
    }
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
    for (Thread *thread = pool->threads; thread < pool->threads + pool->n_threads; thread++)
        if (thread->queued != NULL && (job == 0 || thread->queued->task->job == job))
            hurry(thread, pace);
}

void pf_pool_end_tasks(PfPool *pool, uint64_t job, PfPace pace)
{
    pthread_mutex_lock(&pool->lock);
    end_tasks(pool, job, pace);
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
