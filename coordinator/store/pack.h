/*
 * One file of the store: pieces of one job's finished work, then an index of the runs in them. It
 * is written once, under another name, so nobody needs a lock; and all of it is under checksums.
 */
#pragma once

#include "common/base/fingerprint.h"
#include "common/job/layout.h"

/** Some runs of one cell. */
typedef struct {
    PfFingerprint cell;
    uint32_t first_run, n_runs;
    uint64_t offset, checksum; /* Of the piece that holds them. */
    uint32_t size;
    uint32_t position; /* Among that piece's cells. */
} PfPackEntry;

typedef struct {
    char *path;
    PfRuns runs;     /* Of the job that played them. */
    double *targets; /* Its ci95 for each measure. */
    PfPackEntry *entries;
    size_t n_entries;
} PfPack;

/** Reads the index. Returns NULL unless the file is intact, and for @kind of job. */
PfPack *pf_pack_open(const char *path, PfFingerprint kind, size_t n_measures);
void pf_pack_free(void *pack);

/** Returns NULL if the piece is damaged or gone. */
PfPiece *pf_pack_read(const PfPack *pack, const PfPackEntry *entry);

typedef struct PfPackWriter PfPackWriter;

/** Returns NULL if it cannot write in @folder. */
PfPackWriter *pf_pack_writer_new(const char *folder);

/** Adds @piece, and fills in where it is in its @count @entries. Returns the file's size so far. */
uint64_t pf_pack_writer_add(PfPackWriter *writer, const PfPiece *piece, PfPackEntry *entries,
                            size_t count);

/** Gives the file a name in its folder that starts with @prefix, unless it is empty. */
void pf_pack_writer_finish(PfPackWriter *writer, const char *prefix, PfFingerprint kind,
                           const PfLayout *layout);

/** Removes the file unless it was finished. */
void pf_pack_writer_free(PfPackWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPackWriter, pf_pack_writer_free)

/** Ends the name of every file of the store, finished or not. */
#define PF_PACK_SUFFIX ".runs"
