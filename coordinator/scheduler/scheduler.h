/*
 * Who does what. A state machine with no socket, clock or disk: the caller reports workers, jobs,
 * answers and the time, and carries out the leases that come back.
 */
#pragma once

#include "coordinator/scheduler/backlog.h"
#include "coordinator/scheduler/sizing.h"

enum {
    PF_MAX_LOSSES = 8, /* Worker processes that may die holding one lease. */
    PF_MAX_BARRED = 2,
};

/** What a job asks of a worker. */
typedef struct {
    const char *offer;
    char **tags;
    size_t n_tags;
    uint32_t threads; /* For each run; 0 counts as 1. */
    uint64_t memory;
    bool has_no_choice; /* There is one worker and will be no other, so that one must do. */
} PfNeeds;

/** A job as the scheduler sees it. The caller fills the first part and leaves the rest zero. */
typedef struct {
    void *data;
    PfNeeds needs;
    PfBacklog *backlog;
    const char *user; /* Time is shared between users, and then between each one's jobs. */
    int priority;
    uint32_t max_cells, max_runs; /* In one task. */
    bool may_race;                /* A late task may go to another worker as well. */
    bool is_paused;

    uint64_t id;
    struct PfShare *share; /* Its user's. */
    PfSizing sizing;
    double pass;         /* The time that it has been given, over its weight. */
    GQueue out;          /* Of PfLease, longest out first. */
    GQueue idle;         /* Of PfLease that nobody holds. */
    uint64_t n_orphaned; /* Leases whose last holder went away. */
} PfSchedulerJob;

/** A worker as the scheduler sees it. Likewise filled in part. */
typedef struct {
    uint64_t process; /* Not 0. */
    uint32_t threads;
    uint64_t memory;
    GHashTable *offers; /* A set of strings. */
    char **tags;        /* NULL-terminated. */
    char *name;

    GHashTable *held;    /* From the id of each lease that it has yet to answer, to its slots. */
    uint32_t load;       /* The sum of those. */
    uint64_t suspect;    /* One of them that has been lost more than once, or 0. */
    GHashTable *avoided; /* From a job's id, to the second until which it gets none of it. */
    uint32_t batch_size; /* How many tasks of the job that it last took count as one. */
} PfSchedulerWorker;

typedef struct {
    uint64_t id;
    PfSchedulerJob *job;
    PfWork work;
    double sent_at;
    unsigned n_holders;
    uint64_t lost_by[PF_MAX_LOSSES];
    unsigned n_losses;
    double lost_at;

    /* For work that is done already, and is being repeated by other processes. */
    void *check;
    uint64_t barred[PF_MAX_BARRED];
    GList link;
} PfLease;

typedef struct {
    PfWork done; /* The start of the lease's work; empty if there is none. */
    uint64_t runs_done, runs_played;
    double seconds;
    size_t bytes;
} PfTaskOutcome;

typedef struct PfScheduler PfScheduler;

PfScheduler *pf_scheduler_new(void);

/** Its jobs and workers must have been removed. */
void pf_scheduler_free(PfScheduler *scheduler);

void pf_scheduler_add_job(PfScheduler *scheduler, PfSchedulerJob *job);

/** Ends its leases. Their holders still answer them. */
void pf_scheduler_remove_job(PfScheduler *scheduler, PfSchedulerJob *job);

/** A process that comes back was not killed, so its lost leases are cleared of suspicion. */
void pf_scheduler_add_worker(PfScheduler *scheduler, PfSchedulerWorker *worker);

/** Frees its leases for others. If it was @lost, they come under suspicion of killing it. */
void pf_scheduler_remove_worker(PfScheduler *scheduler, PfSchedulerWorker *worker, bool lost,
                                double now);

/** Gives @worker no task of @job until the time @until. */
void pf_scheduler_avoid(PfSchedulerWorker *worker, const PfSchedulerJob *job, double until);

/** Returns a lease for @worker to start now or, with @ahead, to hold ready; or NULL. */
const PfLease *pf_scheduler_lease(PfScheduler *scheduler, PfSchedulerWorker *worker, bool ahead,
                                  double now);

/** Returns the lease that @worker may still answer under @id, or NULL. */
PfLease *pf_scheduler_find(const PfScheduler *scheduler, const PfSchedulerWorker *worker,
                           uint64_t id);

/** @worker is rid of lease @id without having done any of it. Unknown ids are ignored. */
void pf_scheduler_release(PfScheduler *scheduler, PfSchedulerWorker *worker, uint64_t id);

/**
 * Ends @lease with @worker's report, and frees what that leaves undone. Returns true if the cell
 * now waits for pf_backlog_decide.
 */
bool pf_scheduler_settle(PfScheduler *scheduler, PfSchedulerWorker *worker, PfLease *lease,
                         const PfTaskOutcome *report);

/** Queues finished @work to be done again. The lease owns @check, and frees it with g_free. */
PfLease *pf_scheduler_repeat(PfScheduler *scheduler, PfSchedulerJob *job, PfWork work, void *check);

/** Ends a repeat that nobody is able to take. */
void pf_scheduler_withdraw(PfScheduler *scheduler, PfLease *lease);

/** How many of @worker's threads a task of @job takes, by its threads and its share of memory. */
uint32_t pf_scheduler_slots(const PfSchedulerWorker *worker, const PfSchedulerJob *job);

/** The workers that could take tasks of @job now. */
uint32_t pf_scheduler_count_able(const PfScheduler *scheduler, const PfSchedulerJob *job,
                                 double now);

bool pf_scheduler_has_taker(const PfScheduler *scheduler, const PfLease *lease, double now);
bool pf_scheduler_is_finished(const PfSchedulerJob *job);
uint64_t pf_scheduler_threads(const PfScheduler *scheduler);
uint32_t pf_scheduler_workers(const PfScheduler *scheduler);
