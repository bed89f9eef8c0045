#include "coordinator/scheduler/scheduler.h"

#include <math.h>

enum { MAX_HOLDERS = 3, MAX_HELD = 1536, LEASES_CONSIDERED = 64, LOSSES_TO_SUSPECT = 2 };

/* Nobody holds a task of this length ahead: an idle worker may want it. */
#define LONG_TASK_SECONDS 1.5

/* A worker holds tasks ahead to cover this much delay. */
#define AHEAD_SECONDS 1.0

#define BATCH_SECONDS 0.1
#define LEAST_BATCH_SHARE 0.05 /* Of a full batch, towards the end of a job. */
enum { MAX_BATCH = 256 };

/** The time that one user's jobs have been given. */
typedef struct PfShare {
    double pass;
    double job_pass; /* Of the user's job that was served last. */
} PfShare;

struct PfScheduler {
    GPtrArray *jobs;
    GHashTable *workers;
    GHashTable *shares; /* By user. */
    GHashTable *lost;   /* From a process that was lost, to what it held. */
    GHashTable *leases; /* By id. */
    uint64_t last_id;
    uint64_t n_threads;
    double pass; /* Of the user that was served last. */
};

static void *key_of(uint64_t id)
{
    G_STATIC_ASSERT(sizeof(void *) == sizeof id);
    return GSIZE_TO_POINTER(id);
}

PfScheduler *pf_scheduler_new(void)
{
    PfScheduler *scheduler = g_new(PfScheduler, 1);
    *scheduler = (PfScheduler){
        .jobs = g_ptr_array_new(),
        .workers = g_hash_table_new(NULL, NULL),
        .lost = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
        .shares = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .leases = g_hash_table_new(NULL, NULL)};
    return scheduler;
}

void pf_scheduler_free(PfScheduler *scheduler)
{
    g_ptr_array_unref(scheduler->jobs);
    g_hash_table_unref(scheduler->workers);
    g_hash_table_unref(scheduler->shares);
    g_hash_table_unref(scheduler->lost);
    g_hash_table_unref(scheduler->leases);
    g_free(scheduler);
}

static GQueue *queue_of(const PfLease *lease)
{
    return lease->n_holders > 0 ? &lease->job->out : &lease->job->idle;
}

static PfLease *new_lease(PfScheduler *scheduler, PfSchedulerJob *job, PfWork work)
{
    PfLease *lease = g_new(PfLease, 1);
    *lease = (PfLease){.id = ++scheduler->last_id, .job = job, .work = work, .link.data = lease};
    g_hash_table_insert(scheduler->leases, key_of(lease->id), lease);
    g_queue_push_tail_link(&job->idle, &lease->link);
    return lease;
}

void pf_scheduler_withdraw(PfScheduler *scheduler, PfLease *lease)
{
    g_queue_unlink(queue_of(lease), &lease->link);
    g_hash_table_remove(scheduler->leases, key_of(lease->id));
    g_free(lease->check);
    g_free(lease);
}

PfLease *pf_scheduler_repeat(PfScheduler *scheduler, PfSchedulerJob *job, PfWork work, void *check)
{
    PfLease *lease = new_lease(scheduler, job, work);
    lease->check = check;
    return lease;
}

void pf_scheduler_add_job(PfScheduler *scheduler, PfSchedulerJob *job)
{
    if (!g_hash_table_contains(scheduler->shares, job->user))
        g_hash_table_insert(scheduler->shares, g_strdup(job->user), g_new0(PfShare, 1));
    job->share = g_hash_table_lookup(scheduler->shares, job->user);
    job->id = ++scheduler->last_id;
    g_ptr_array_add(scheduler->jobs, job);
}

void pf_scheduler_remove_job(PfScheduler *scheduler, PfSchedulerJob *job)
{
    while (job->out.length > 0)
        pf_scheduler_withdraw(scheduler, job->out.head->data);
    while (job->idle.length > 0)
        pf_scheduler_withdraw(scheduler, job->idle.head->data);
    g_ptr_array_remove(scheduler->jobs, job);
}

bool pf_scheduler_is_finished(const PfSchedulerJob *job)
{
    return job->backlog->cells_done == job->backlog->n_cells &&
           job->out.length + job->idle.length == 0;
}

static void clear_of_loss(PfLease *lease, uint64_t process)
{
    for (size_t i = lease->n_losses; i-- > 0;)
        if (lease->lost_by[i] == process)
            lease->lost_by[i] = lease->lost_by[--lease->n_losses];
}

void pf_scheduler_add_worker(PfScheduler *scheduler, PfSchedulerWorker *worker)
{
    worker->held = g_hash_table_new(NULL, NULL);
    worker->avoided = g_hash_table_new(NULL, NULL);
    g_hash_table_add(scheduler->workers, worker);
    scheduler->n_threads += worker->threads;

    GHashTable *leases = g_hash_table_lookup(scheduler->lost, key_of(worker->process));
    if (leases == NULL)
        return;
    GHashTableIter each;
    g_hash_table_iter_init(&each, leases);
    for (void *id, *lease; g_hash_table_iter_next(&each, &id, NULL);)
        if ((lease = g_hash_table_lookup(scheduler->leases, id)) != NULL)
            clear_of_loss(lease, worker->process);
    g_hash_table_remove(scheduler->lost, key_of(worker->process));
}

static void drop_holder(PfLease *lease)
{
    if (--lease->n_holders > 0)
        return;
    g_queue_unlink(&lease->job->out, &lease->link);
    g_queue_push_tail_link(&lease->job->idle, &lease->link);
}

void pf_scheduler_remove_worker(PfScheduler *scheduler, PfSchedulerWorker *worker, bool lost,
                                double now)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, worker->held);
    for (void *id; g_hash_table_iter_next(&each, &id, NULL);) {
        PfLease *lease = g_hash_table_lookup(scheduler->leases, id);
        if (lease == NULL)
            continue;
        if (lost && lease->n_losses < PF_MAX_LOSSES) {
            lease->lost_by[lease->n_losses++] = worker->process;
            lease->lost_at = now;
        }
        drop_holder(lease);
        lease->job->n_orphaned += lease->n_holders == 0;
    }
    if (g_hash_table_size(scheduler->leases) == 0)
        g_hash_table_remove_all(scheduler->lost);
    if (lost)
        g_hash_table_insert(scheduler->lost, key_of(worker->process),
                            g_hash_table_ref(worker->held));
    g_clear_pointer(&worker->held, g_hash_table_unref);
    g_clear_pointer(&worker->avoided, g_hash_table_unref);
    g_hash_table_remove(scheduler->workers, worker);
    scheduler->n_threads -= worker->threads;
}

void pf_scheduler_avoid(PfSchedulerWorker *worker, const PfSchedulerJob *job, double until)
{
    g_hash_table_insert(worker->avoided, key_of(job->id), key_of((uint64_t)until));
}

uint32_t pf_scheduler_slots(const PfSchedulerWorker *worker, const PfSchedulerJob *job)
{
    const double share = (double)job->needs.memory / (double)MAX(worker->memory, 1);
    return (uint32_t)fmin(fmax(MAX(job->needs.threads, 1), ceil(share * worker->threads)),
                          job->needs.has_no_choice ? worker->threads : 1e9);
}

static bool is_able(const PfSchedulerWorker *worker, const PfSchedulerJob *job, double now)
{
    for (size_t i = 0; i < job->needs.n_tags && !job->needs.has_no_choice; i++)
        if (!g_strv_contains((const char *const *)worker->tags, job->needs.tags[i]))
            return false;
    return g_hash_table_contains(worker->offers, job->needs.offer) &&
           pf_scheduler_slots(worker, job) <= worker->threads &&
           now >= (double)GPOINTER_TO_SIZE(g_hash_table_lookup(worker->avoided, key_of(job->id)));
}

static bool is_barred(const PfSchedulerWorker *worker, const PfLease *lease)
{
    for (size_t i = 0; i < PF_MAX_BARRED; i++)
        if (lease->barred[i] == worker->process)
            return true;
    return false;
}

uint32_t pf_scheduler_count_able(const PfScheduler *scheduler, const PfSchedulerJob *job,
                                 double now)
{
    uint32_t count = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, scheduler->workers);
    for (void *worker; g_hash_table_iter_next(&each, &worker, NULL);)
        count += is_able(worker, job, now);
    return count;
}

bool pf_scheduler_has_taker(const PfScheduler *scheduler, const PfLease *lease, double now)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, scheduler->workers);
    for (void *worker; g_hash_table_iter_next(&each, &worker, NULL);)
        if (is_able(worker, lease->job, now) && !is_barred(worker, lease))
            return true;
    return false;
}

/* Leases that may kill a worker go out one at a time, so that no sound one is lost with them. */
static bool suits(const PfSchedulerWorker *worker, const PfLease *lease)
{
    return lease->n_holders < MAX_HOLDERS && lease->n_losses < PF_MAX_LOSSES &&
           !is_barred(worker, lease) &&
           (lease->n_losses < LOSSES_TO_SUSPECT || worker->suspect == 0) &&
           !g_hash_table_contains(worker->held, key_of(lease->id));
}

static double expected_seconds(const PfLease *lease)
{
    const PfSchedulerJob *job = lease->job;
    const double runs =
        lease->work.n_runs + lease->work.n_cells * pf_backlog_runs_per_cell(job->backlog);
    return runs * pf_sizing_seconds_per_run(&job->sizing);
}

/* An idle thread doubles up on a lease that is late; a busy one only on one that seems stuck. */
static bool is_overdue(const PfLease *lease, bool ahead, double now)
{
    const double expected = expected_seconds(lease);
    return now - lease->sent_at > (ahead ? 3 + 10 * expected : 0.3 + 3 * expected);
}

static PfLease *find_idle(const PfSchedulerJob *job, const PfSchedulerWorker *worker)
{
    GList *link = job->idle.head;
    for (size_t i = 0; link != NULL && i < LEASES_CONSIDERED; i++, link = link->next)
        if (suits(worker, link->data))
            return link->data;
    return NULL;
}

static PfLease *find_overdue(const PfSchedulerJob *job, const PfSchedulerWorker *worker, bool ahead,
                             double now)
{
    GList *link = job->may_race ? job->out.head : NULL;
    for (size_t i = 0; link != NULL && i < LEASES_CONSIDERED; i++, link = link->next)
        if (is_overdue(link->data, ahead, now) && suits(worker, link->data))
            return link->data;
    return NULL;
}

static bool has_work_for(const PfSchedulerJob *job, const PfSchedulerWorker *worker, bool ahead,
                         double now)
{
    if (job->is_paused || !is_able(worker, job, now) ||
        (ahead && pf_sizing_seconds_per_run(&job->sizing) > LONG_TASK_SECONDS))
        return false;
    return pf_backlog_has_free_work(job->backlog) || find_idle(job, worker) != NULL ||
           find_overdue(job, worker, ahead, now) != NULL;
}

static bool comes_before(const PfSchedulerJob *job, const PfSchedulerJob *other)
{
    return job->share == other->share ? job->pass < other->pass
                                      : job->share->pass < other->share->pass;
}

/* Stride scheduling: serve whoever has had the least. Waiting earns no credit for later. */
static PfSchedulerJob *choose_job(PfScheduler *scheduler, const PfSchedulerWorker *worker,
                                  bool ahead, double now)
{
    PfSchedulerJob *chosen = NULL;
    for (size_t i = 0; i < scheduler->jobs->len; i++) {
        PfSchedulerJob *job = scheduler->jobs->pdata[i];
        job->share->pass = MAX(job->share->pass, scheduler->pass);
        job->pass = MAX(job->pass, job->share->job_pass);
        if ((chosen == NULL || comes_before(job, chosen)) && has_work_for(job, worker, ahead, now))
            chosen = job;
    }
    return chosen;
}

static PfLease *choose_lease(PfScheduler *scheduler, PfSchedulerJob *job,
                             const PfSchedulerWorker *worker, bool ahead, double now)
{
    PfLease *idle = find_idle(job, worker);
    if (idle != NULL)
        return idle;
    if (!pf_backlog_has_free_work(job->backlog))
        return find_overdue(job, worker, ahead, now);
    const double runs =
        pf_sizing_task_runs(&job->sizing, pf_backlog_runs_left(job->backlog), scheduler->n_threads);
    const PfWork work =
        pf_backlog_take(job->backlog, (uint32_t)MIN(runs, job->max_runs), job->max_cells);
    return new_lease(scheduler, job, work);
}

static double weight_of(int priority)
{
    return priority >= 0 ? 1.0 + priority : 1 / (1.0 - priority);
}

/* Tasks that are kept small go out in batches, so that they share their messages. */
static uint32_t batch_size_of(const PfScheduler *scheduler, const PfSchedulerJob *job)
{
    const double by_time =
        BATCH_SECONDS / (job->max_runs * pf_sizing_seconds_per_run(&job->sizing));
    if (!job->may_race || by_time < 2)
        return 1;
    const double by_end =
        pf_backlog_runs_left(job->backlog) / job->max_runs / (4 * (double)scheduler->n_threads);
    return (uint32_t)fmax(fmin(fmin(by_time, fmax(by_end, LEAST_BATCH_SHARE * by_time)), MAX_BATCH),
                          1);
}

static uint32_t room_of(const PfScheduler *scheduler, const PfSchedulerWorker *worker, bool ahead,
                        uint32_t batch_size)
{
    const double task_seconds = pf_sizing_task_seconds(&(PfSizing){0}, scheduler->n_threads);
    const uint32_t more = 1 + (uint32_t)(worker->threads * fmin(AHEAD_SECONDS / task_seconds, 1));
    return ahead ? MIN(worker->threads + more * batch_size, MAX_HELD) : worker->threads;
}

/* A job whose runs are wide keeps its turn until there is room, or narrow ones would starve it. */
const PfLease *pf_scheduler_lease(PfScheduler *scheduler, PfSchedulerWorker *worker, bool ahead,
                                  double now)
{
    const bool may_have_room =
        worker->load < room_of(scheduler, worker, ahead, MAX(worker->batch_size, 1));
    PfSchedulerJob *job = may_have_room ? choose_job(scheduler, worker, ahead, now) : NULL;
    if (job == NULL)
        return NULL;
    const uint32_t slots = pf_scheduler_slots(worker, job);
    worker->batch_size = batch_size_of(scheduler, job);
    if (worker->load + slots > room_of(scheduler, worker, ahead, worker->batch_size))
        return NULL;
    PfLease *lease = choose_lease(scheduler, job, worker, ahead, now);
    g_queue_unlink(queue_of(lease), &lease->link);
    g_queue_push_tail_link(&job->out, &lease->link);
    lease->n_holders++;
    lease->sent_at = now;
    g_hash_table_insert(worker->held, key_of(lease->id), key_of(slots));
    worker->load += slots;
    if (lease->n_losses >= LOSSES_TO_SUSPECT)
        worker->suspect = lease->id;

    const double cost = fmax(expected_seconds(lease), 1e-4) * slots;
    scheduler->pass = job->share->pass;
    job->share->job_pass = job->pass;
    job->share->pass += cost;
    job->pass += cost / weight_of(job->priority);
    return lease;
}

PfLease *pf_scheduler_find(const PfScheduler *scheduler, const PfSchedulerWorker *worker,
                           uint64_t id)
{
    return g_hash_table_contains(worker->held, key_of(id))
               ? g_hash_table_lookup(scheduler->leases, key_of(id))
               : NULL;
}

void pf_scheduler_release(PfScheduler *scheduler, PfSchedulerWorker *worker, uint64_t id)
{
    PfLease *lease = pf_scheduler_find(scheduler, worker, id);
    if (lease != NULL)
        drop_holder(lease);
    worker->load -= GPOINTER_TO_UINT(g_hash_table_lookup(worker->held, key_of(id)));
    g_hash_table_remove(worker->held, key_of(id));
    if (worker->suspect == id)
        worker->suspect = 0;
}

static PfWork rest_of(PfWork work, PfWork done)
{
    if (pf_work_is_slice(work))
        return (PfWork){work.cell, 0, work.first_run + done.n_runs, work.n_runs - done.n_runs};
    return (PfWork){.cell = work.cell + done.n_cells, .n_cells = work.n_cells - done.n_cells};
}

bool pf_scheduler_settle(PfScheduler *scheduler, PfSchedulerWorker *worker, PfLease *lease,
                         const PfTaskOutcome *report)
{
    PfSchedulerJob *job = lease->job;
    const PfWork work = lease->work, done = report->done;
    const bool is_repeat = lease->check != NULL;
    pf_scheduler_release(scheduler, worker, lease->id);
    pf_scheduler_withdraw(scheduler, lease);
    if (is_repeat)
        return false;

    pf_sizing_learn(&job->sizing, report->seconds, report->runs_played,
                    (double)report->bytes / pf_work_cells(done));
    pf_backlog_put_back(job->backlog, rest_of(work, done));
    if (!pf_work_is_empty(done))
        return pf_backlog_finish(job->backlog, done, report->runs_done);
    pf_backlog_slice(job->backlog, work.cell); /* It was too long to do in one piece. */
    return false;
}

uint64_t pf_scheduler_threads(const PfScheduler *scheduler)
{
    return scheduler->n_threads;
}

uint32_t pf_scheduler_workers(const PfScheduler *scheduler)
{
    return g_hash_table_size(scheduler->workers);
}
