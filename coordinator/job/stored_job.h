/* A job's side on the disk. All of this may wait, and belongs to the disk's thread. */
#pragma once

#include "coordinator/job/active_job.h"
#include "coordinator/options.h"
#include "coordinator/storage/catalog.h"

typedef struct {
    PfCatalog *catalog; /* NULL for a local job, whose journal is its caller's. */
    uint64_t id;
    PfJournal *journal; /* NULL while it is closed. */
} PfStoredJob;

/** A job as it is read from the disk, ready to be worked on. */
typedef struct {
    PfJob *job;
    PfActiveJob *active;
} PfOpenedJob;

/** Returns the job in @packed, which may be anything that a client sent. */
PfJob *pf_job_unpack(GBytes *packed, GError **error);

/**
 * Makes a journal that holds @packed, which is @job, unless its work would not fit beside the
 * @promised bytes of other jobs. Leaves nothing behind if it fails.
 */
bool pf_stored_job_create(PfStoredJob *stored, const PfJob *job, GBytes *packed, double promised,
                          GError **error);

/** Opens the journal if it is closed, and reads it. The caller frees @opened, even on failure. */
bool pf_stored_job_open(PfStoredJob *stored, PfOpenedJob *opened, GError **error);

/** Adds and commits @pieces. A failure closes the journal, so that no later piece leaves a gap. */
bool pf_stored_job_save(PfStoredJob *stored, const GPtrArray *pieces, GError **error);

void pf_stored_job_close(PfStoredJob *stored);
uint64_t pf_stored_job_bytes(const PfStoredJob *stored);

/* These read the journal whether or not it is open. */
PfChunk *pf_stored_job_chunk(PfStoredJob *stored, uint64_t offset, GError **error);
PfPieces *pf_stored_job_pieces(PfStoredJob *stored, PfWork start, GError **error);
