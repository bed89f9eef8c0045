#include "coordinator/scheduler/scheduler.h"

#include <math.h>

enum { MAX_HOLDERS = 3, MAX_HELD = 1536, LEASES_CONSIDERED = 64, LOSSES_TO_SUSPECT = 2 };

/* Nobody holds a task of this length ahead: an idle worker may want it. */
#define LONG_TASK_SECONDS 1.5

struct PfScheduler {
    GPtrArray *jobs;
    GHashTable *leases; /* By id. */
    uint64_t last_id;
    uint64_t n_threads;
    double pass; /* Of the job that was served last. */
};

static void *key_of(uint64_t id)
{
    G_STATIC_ASSERT(sizeof(void *) == sizeof id);
    return GSIZE_TO_POINTER(id);
}

PfScheduler *pf_scheduler_new(void)
{
    PfScheduler *scheduler = g_new(PfScheduler, 1);
    *scheduler = (PfScheduler){.jobs = g_ptr_array_new(), .leases = g_hash_table_new(NULL, NULL)};
    return scheduler;
}

void pf_scheduler_free(PfScheduler *scheduler)
{
    g_ptr_array_unref(scheduler->jobs);
    g_hash_table_unref(scheduler->leases);
    g_free(scheduler);
}

static GQueue *queue_of(const PfLease *lease)
{
    return lease->n_holders > 0 ? &lease->job->out : &lease->job->idle;
}

static PfLease *new_lease(PfScheduler *scheduler, PfClaimant *job, PfWork work)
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

PfLease *pf_scheduler_repeat(PfScheduler *scheduler, PfClaimant *job, PfWork work, void *check)
{
    PfLease *lease = new_lease(scheduler, job, work);
    lease->check = check;
    return lease;
}

void pf_scheduler_add_job(PfScheduler *scheduler, PfClaimant *job)
{
    g_ptr_array_add(scheduler->jobs, job);
}

void pf_scheduler_remove_job(PfScheduler *scheduler, PfClaimant *job)
{
    while (job->out.length > 0)
        pf_scheduler_withdraw(scheduler, job->out.head->data);
    while (job->idle.length > 0)
        pf_scheduler_withdraw(scheduler, job->idle.head->data);
    g_ptr_array_remove(scheduler->jobs, job);
}

bool pf_claimant_is_finished(const PfClaimant *job)
{
    return job->backlog->cells_done == job->backlog->n_cells &&
           job->out.length + job->idle.length == 0;
}

void pf_scheduler_add_worker(PfScheduler *scheduler, PfHand *worker)
{
    worker->held = g_hash_table_new(NULL, NULL);
    scheduler->n_threads += worker->threads;
}

/* A process that only lost its connection comes back, so each one counts once. */
static void note_loss(PfLease *lease, uint64_t process)
{
    for (size_t i = 0; i < lease->n_losses; i++)
        if (lease->lost_by[i] == process)
            return;
    if (lease->n_losses < PF_MAX_LOSSES)
        lease->lost_by[lease->n_losses++] = process;
}

static void drop_holder(PfLease *lease)
{
    if (--lease->n_holders > 0)
        return;
    g_queue_unlink(&lease->job->out, &lease->link);
    g_queue_push_tail_link(&lease->job->idle, &lease->link);
}

void pf_scheduler_remove_worker(PfScheduler *scheduler, PfHand *worker, bool lost)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, worker->held);
    for (void *id; g_hash_table_iter_next(&each, &id, NULL);) {
        PfLease *lease = g_hash_table_lookup(scheduler->leases, id);
        if (lease != NULL && lost)
            note_loss(lease, worker->process);
        if (lease != NULL)
            drop_holder(lease);
    }
    g_clear_pointer(&worker->held, g_hash_table_unref);
    scheduler->n_threads -= worker->threads;
}

bool pf_hand_may_take(const PfHand *worker, const PfLease *lease)
{
    for (size_t i = 0; i < PF_MAX_BARRED; i++)
        if (lease->barred[i] == worker->process)
            return false;
    return g_hash_table_contains(worker->offers, lease->job->needs);
}

/* Suspects go out one at a time, so that the innocent are not lost again with the guilty. */
static bool suits(const PfHand *worker, const PfLease *lease)
{
    return lease->n_holders < MAX_HOLDERS && lease->n_losses < PF_MAX_LOSSES &&
           pf_hand_may_take(worker, lease) &&
           (lease->n_losses < LOSSES_TO_SUSPECT || worker->suspect == 0) &&
           !g_hash_table_contains(worker->held, key_of(lease->id));
}

static double expected_seconds(const PfLease *lease)
{
    const PfClaimant *job = lease->job;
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

static PfLease *find_idle(const PfClaimant *job, const PfHand *worker)
{
    GList *link = job->idle.head;
    for (size_t i = 0; link != NULL && i < LEASES_CONSIDERED; i++, link = link->next)
        if (suits(worker, link->data))
            return link->data;
    return NULL;
}

static PfLease *find_overdue(const PfClaimant *job, const PfHand *worker, bool ahead, double now)
{
    GList *link = job->out.head;
    for (size_t i = 0; link != NULL && i < LEASES_CONSIDERED; i++, link = link->next)
        if (is_overdue(link->data, ahead, now) && suits(worker, link->data))
            return link->data;
    return NULL;
}

static bool has_work_for(const PfClaimant *job, const PfHand *worker, bool ahead, double now)
{
    if (!g_hash_table_contains(worker->offers, job->needs) ||
        (ahead && pf_sizing_seconds_per_run(&job->sizing) > LONG_TASK_SECONDS))
        return false;
    return pf_backlog_has_free_work(job->backlog) || find_idle(job, worker) != NULL ||
           find_overdue(job, worker, ahead, now) != NULL;
}

/* Stride scheduling: serve whoever has had the least. Waiting earns no credit for later. */
static PfClaimant *choose_job(PfScheduler *scheduler, const PfHand *worker, bool ahead, double now)
{
    PfClaimant *chosen = NULL;
    for (size_t i = 0; i < scheduler->jobs->len; i++) {
        PfClaimant *job = scheduler->jobs->pdata[i];
        job->pass = MAX(job->pass, scheduler->pass);
        if ((chosen == NULL || job->pass < chosen->pass) && has_work_for(job, worker, ahead, now))
            chosen = job;
    }
    return chosen;
}

static PfLease *choose_lease(PfScheduler *scheduler, PfClaimant *job, const PfHand *worker,
                             bool ahead, double now)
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

const PfLease *pf_scheduler_lease(PfScheduler *scheduler, PfHand *worker, bool ahead, double now)
{
    const uint32_t room = ahead ? MIN(2 * worker->threads + 1, MAX_HELD) : worker->threads;
    PfClaimant *job =
        g_hash_table_size(worker->held) < room ? choose_job(scheduler, worker, ahead, now) : NULL;
    if (job == NULL)
        return NULL;
    PfLease *lease = choose_lease(scheduler, job, worker, ahead, now);
    g_queue_unlink(queue_of(lease), &lease->link);
    g_queue_push_tail_link(&job->out, &lease->link);
    lease->n_holders++;
    lease->sent_at = now;
    g_hash_table_add(worker->held, key_of(lease->id));
    if (lease->n_losses >= LOSSES_TO_SUSPECT)
        worker->suspect = lease->id;

    scheduler->pass = job->pass;
    job->pass += fmax(expected_seconds(lease), 1e-4) / weight_of(job->priority);
    return lease;
}

PfLease *pf_scheduler_find(const PfScheduler *scheduler, const PfHand *worker, uint64_t id)
{
    return g_hash_table_contains(worker->held, key_of(id))
               ? g_hash_table_lookup(scheduler->leases, key_of(id))
               : NULL;
}

void pf_scheduler_release(PfScheduler *scheduler, PfHand *worker, uint64_t id)
{
    PfLease *lease = pf_scheduler_find(scheduler, worker, id);
    if (lease != NULL)
        drop_holder(lease);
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

bool pf_scheduler_settle(PfScheduler *scheduler, PfHand *worker, PfLease *lease,
                         const PfReport *report)
{
    PfClaimant *job = lease->job;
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
