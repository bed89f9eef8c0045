/* What a store has that one job can use: runs that it would play, summed in the order that it
 * would. */
#pragma once

#include "coordinator/store/pack.h"

typedef struct {
    const PfPack *pack;
    const PfPackEntry *entry;
} PfStoredRuns;

typedef struct {
    PfFingerprint kind; /* Of the job, but for its cells and their numbers of runs. */
    char *prefix;       /* Starts the names of the files of that kind. */
    GPtrArray *packs;
    GHashTable *items; /* For a cell's fingerprint, an array of PfStoredRuns. */
} PfStoreIndex;

PfStoreIndex *pf_store_index_read(const char *folder, const PfJob *job, const PfLayout *layout);
void pf_store_index_free(PfStoreIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfStoreIndex, pf_store_index_free)

/** The item that has the most runs of @cell from @first_run on, or NULL. */
const PfStoredRuns *pf_store_index_find(const PfStoreIndex *index, PfFingerprint cell,
                                        uint32_t first_run);

static inline PfFingerprint pf_job_cell_key(const PfJob *job, uint64_t cell)
{
    PfFingerprint key;
    memcpy(&key, job->cell_keys.data + cell * sizeof key, sizeof key);
    return key;
}
