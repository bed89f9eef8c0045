/* The finished work of one job, a row for each task. The result file is a function of it. */
#pragma once

#include "common/base/error.h"
#include "common/job/work.h"

typedef struct PfJournal PfJournal;

/** Creates the file if need be, and keeps other processes out of it. */
PfJournal *pf_journal_open(const char *path, GError **error);

/** Loses what was not committed. */
void pf_journal_free(PfJournal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfJournal, pf_journal_free)

/** Removes the files of the journal at @path. */
void pf_journal_delete(const char *path);

/** Adds @piece with its kept runs. One with an empty span holds only runs that failed. */
bool pf_journal_add(PfJournal *journal, const PfPiece *piece, GError **error);
bool pf_journal_commit(PfJournal *journal, GError **error);

/** Returns false to end the visit, with or without an error. @piece is borrowed for the call. */
typedef bool PfJournalVisitor(void *data, const PfPiece *piece, GError **error);

/**
 * Visits the pieces in order of cell and run, from @start's on; unless @whole, without their sums
 * and kept runs. Returns false on an error.
 */
bool pf_journal_visit(PfJournal *journal, PfWork start, bool whole, PfJournalVisitor *visitor,
                      void *data, GError **error);

/** Returns a PfRunId for each run that failed, in order, whether or not a piece holds it. */
GArray *pf_journal_failures(PfJournal *journal, GError **error);

/* The service keeps the packed job in its journal too. */
bool pf_journal_store_job(PfJournal *journal, GBytes *packed, GError **error);
GBytes *pf_journal_load_job(PfJournal *journal, GError **error);

/** Returns the stored chunk that starts at @offset. */
PfChunk *pf_journal_job_chunk(PfJournal *journal, uint64_t offset, GError **error);
