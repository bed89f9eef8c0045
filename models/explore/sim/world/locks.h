/*
 * An exact search of what keys, resources and one-way links allow. It knows nothing of health,
 * time or what players have seen.
 */
#pragma once

#include "models/explore/sim/world/world.h"

/** A search that would need more states than this gives no answer. */
enum { PF_LOCKS_MOST_STATES = 100000 };

typedef enum { PF_SURELY_NOT, PF_SURELY, PF_TOO_MANY_STATES } PfVerdict;

/** Remembers its answers, so it serves one thread. The arguments outlive it. */
typedef struct PfLocks PfLocks;

PfLocks *pf_locks_new(const PfExploreWorld *world, const PfExploreRules *rules,
                      const PfExploreSettings *settings);
void pf_locks_free(PfLocks *locks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLocks, pf_locks_free)

/** How far a player has come. */
typedef struct {
    PfVector at;
    const double *carried;
    bool (*has_visited)(const void *player, uint32_t entity);
    const void *player;
} PfProgress;

/** @progress is NULL for the start. */
PfVerdict pf_locks_can_finish(PfLocks *locks, const PfProgress *progress);

/** False if nothing is lost for good, or if the level cannot be finished in the first place. */
bool pf_locks_can_trap(PfLocks *locks);

/** Whether a visit to @entity may use up something that is needed. */
bool pf_locks_is_risky(const PfLocks *locks, uint32_t entity);

/**
 * Whether a level that can be finished has a soft-lock. If so, appends to @steps the fewest
 * entities (uint32_t) to use for one; of those that end with @last, unless that is UINT32_MAX.
 */
PfVerdict pf_locks_find_trap(PfLocks *locks, uint32_t last, GArray *steps);
