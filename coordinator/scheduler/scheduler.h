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

/** A job as the scheduler sees it. The caller fills the first part and leaves the rest zero. */
typedef struct {
    void *owner;
    const char *needs; /* What a worker must offer. */
    PfBacklog *backlog;
    int priority;
    uint32_t max_cells, max_runs; /* In one task. */

    PfSizing sizing;
    double pass; /* The time that it has been given, over its weight. */
    GQueue out;  /* Of PfLease, longest out first. */
    GQueue idle; /* Of PfLease that nobody holds. */
} PfClaimant;

/** A worker as the scheduler sees it. Likewise filled in part. */
typedef struct {
    uint64_t process; /* Not 0. */
    uint32_t threads;
    GHashTable *offers; /* A set of strings. */

    GHashTable *held; /* The ids of leases that it has yet to answer. */
    uint64_t suspect; /* One of them that has been lost more than once, or 0. */
} PfHand;

typedef struct {
    uint64_t id;
    PfClaimant *job;
    PfWork work;
    double sent_at;
    unsigned n_holders;
    uint64_t lost_by[PF_MAX_LOSSES];
    unsigned n_losses;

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
} PfReport;

typedef struct PfScheduler PfScheduler;

PfScheduler *pf_scheduler_new(void);

/** Its jobs and workers must have been removed. */
void pf_scheduler_free(PfScheduler *scheduler);

void pf_scheduler_add_job(PfScheduler *scheduler, PfClaimant *job);

/** Ends its leases. Their holders still answer them. */
void pf_scheduler_remove_job(PfScheduler *scheduler, PfClaimant *job);

void pf_scheduler_add_worker(PfScheduler *scheduler, PfHand *worker);

/** Frees its leases for others. If it was @lost, they come under suspicion of killing it. */
void pf_scheduler_remove_worker(PfScheduler *scheduler, PfHand *worker, bool lost);

/** Returns a lease for @worker to start now or, with @ahead, to hold ready; or NULL. */
const PfLease *pf_scheduler_lease(PfScheduler *scheduler, PfHand *worker, bool ahead, double now);

/** Returns the lease that @worker may still answer under @id, or NULL. */
PfLease *pf_scheduler_find(const PfScheduler *scheduler, const PfHand *worker, uint64_t id);

/** @worker is rid of lease @id without having done any of it. Unknown ids are ignored. */
void pf_scheduler_release(PfScheduler *scheduler, PfHand *worker, uint64_t id);

/**
 * Ends @lease with @worker's report, and frees what that leaves undone. Returns true if the cell
 * now waits for pf_backlog_decide.
 */
bool pf_scheduler_settle(PfScheduler *scheduler, PfHand *worker, PfLease *lease,
                         const PfReport *report);

/** Queues finished @work to be done again. The lease owns @check, and frees it with g_free. */
PfLease *pf_scheduler_repeat(PfScheduler *scheduler, PfClaimant *job, PfWork work, void *check);

/** Ends a repeat that nobody is able to take. */
void pf_scheduler_withdraw(PfScheduler *scheduler, PfLease *lease);

bool pf_hand_may_take(const PfHand *worker, const PfLease *lease);
bool pf_claimant_is_finished(const PfClaimant *job);
uint64_t pf_scheduler_threads(const PfScheduler *scheduler);
