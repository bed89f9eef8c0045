/* The server's workers: joining, being fed, and leaving. */
#pragma once

#include "coordinator/answers.h"
#include "coordinator/builds.h"

typedef struct {
    PfListener *listener;
    PfJobs *jobs;
    PfBuilds *builds;
    GHashTable *connected;
    GPtrArray *held_tasks; /* Those that are about to share a message. */
    PfAnswerTotals totals;
    uint64_t n_lost;
    double ticked_at;
    double trusts_losses_from; /* Before this the coordinator itself stood still, so losses were its
                                  doing. */
} PfWorkers;

PfWorkers *pf_workers_new(PfListener *listener, PfJobs *jobs, PfBuilds *builds);

/** Says goodbye to everyone. */
void pf_workers_free(PfWorkers *workers);

/** Handles any message that a worker sends. */
void pf_workers_receive(PfWorkers *workers, const PfPeer *from, PfEnvelope *envelope);

/** Passes on the jobs' news: drops stopped tasks, and feeds workers, those with idle threads first.
 */
void pf_workers_feed(PfWorkers *workers);

/** Sends heartbeats, and drops workers that are silent or no longer allowed. */
void pf_workers_tick(PfWorkers *workers);

/**
 * The offer of the simulator @name, of @version unless that is empty. Returns NULL if there is
 * none, with @error set if that is because workers disagree.
 */
const PfOffer *pf_workers_find_simulator(const PfWorkers *workers, const char *name,
                                         const char *version, GError **error);

/** Appends every worker to @status, by name. */
void pf_workers_list(const PfWorkers *workers, PfStatus *status);
