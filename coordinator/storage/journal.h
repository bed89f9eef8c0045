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

bool pf_journal_add(PfJournal *journal, PfWork work, uint64_t n_runs, ProtobufCBinaryData sums,
                    GError **error);
bool pf_journal_commit(PfJournal *journal, GError **error);

typedef struct {
    PfWork work;
    uint64_t n_runs;
    ProtobufCBinaryData sums;
} PfJournalRow;

/** Returns false to end the visit, with or without an error. @row is borrowed for the call. */
typedef bool PfJournalVisitor(void *data, const PfJournalRow *row, GError **error);

/** Visits the rows in order of cell and run, from @start's on. Returns false on an error. */
bool pf_journal_visit(PfJournal *journal, PfWork start, bool with_sums, PfJournalVisitor *visitor,
                      void *data, GError **error);

/* The service keeps the packed job in its journal too. */
bool pf_journal_store_job(PfJournal *journal, GBytes *packed, GError **error);
GBytes *pf_journal_load_job(PfJournal *journal, GError **error);

/** Returns the stored chunk that starts at @offset. */
PfChunk *pf_journal_job_chunk(PfJournal *journal, uint64_t offset, GError **error);
