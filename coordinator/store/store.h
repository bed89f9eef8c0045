/*
 * Finished runs, kept so that no later job plays them again. Cells are known by the keys that a job
 * brings. The store is only a folder of files: whatever is wrong with it costs time and nothing
 * else.
 */
#pragma once

#include "common/job/layout.h"
#include "coordinator/storage/journal.h"

typedef struct {
    const char *folder;
    uint64_t most_bytes; /* 0 for no store. */
} PfRunStore;

typedef struct {
    uint64_t runs;
    uint64_t whole_cells, runs_in_whole_cells; /* Cells that surely need no more. */
} PfReuse;

/** Adds what @job can use to its new @journal, or with NULL only counts it. Only the journal can
 * fail. */
bool pf_run_store_reuse(const PfRunStore *store, const PfJob *job, PfJournal *journal,
                        PfReuse *reuse, GError **error);

/** Keeps what is new in the @journal of a job that is done, and drops what was used longest ago. */
void pf_run_store_keep(const PfRunStore *store, const PfJob *job, PfJournal *journal);

/** The layout of a job that has a key for each cell; NULL for any other, or if there is no store.
 */
PfLayout *pf_run_store_layout(const PfRunStore *store, const PfJob *job);
