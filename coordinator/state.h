/* What the parts of the server share: its jobs (roster), workers (crew) and clients (desk). */
#pragma once

#include "coordinator/active_job.h"
#include "coordinator/server.h"
#include "coordinator/storage/catalog.h"

/** Runs a second, smoothed. */
typedef struct {
    uint64_t total, total_at_mark;
    double marked_at, per_second;
} PfRate;

void pf_rate_update(PfRate *rate, double now);

/** A job that has not ended, or whose end is not yet in the catalog. */
typedef struct {
    PfJobStatus *status;
    PfActiveJob *active; /* NULL once it has ended, and while its journal cannot be written. */
    bool adopted;
    PfJob *job; /* These two are its own unless it is adopted. */
    PfJournal *journal;
    char *replay;
    PfRate rate;
    GArray *crashes;
} PfRosterJob;

typedef struct {
    PfPeer peer; /* First, as the key in the crew. */
    PfHand hand;
    char *name;
    double heard_at, spoke_at;
    bool unreachable;
    PfRate rate;
} PfCrewMember;

typedef struct {
    uint64_t tasks, runs, workers_lost, bad_messages, spot_checks;
} PfCounters;

struct PfServer {
    const PfServerOptions *options;
    PfGate *gate;
    PfCatalog *catalog; /* NULL without a state folder. */
    PfScheduler *scheduler;
    GPtrArray *roster; /* Of PfRosterJob. */
    GHashTable *crew;  /* A set of PfCrewMember. */
    GArray *banned;    /* Of uint64_t: processes that failed a spot check. */
    GHashTable *uploads;
    struct PfMetrics *metrics;

    double now, ticked_at, committed_at;
    bool has_fresh_work; /* Idle workers should be offered it before the next tick. */
    PfCounters counters;
};

/** Refuses a @model whose version differs from the server's own. @whose is "worker" or "job". */
bool pf_server_check_version(const PfServer *server, const char *whose, const char *model,
                             const char *version, GError **error);
