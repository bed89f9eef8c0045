/* Turns a job's finished work into its result file, holding one cell and a few chunks at a time. */
#pragma once

#include "common/base/atomic_file.h"
#include "common/job/layout.h"

typedef struct PfWriter PfWriter;

/** Starts writing @file's temporary file. All three arguments are borrowed. */
PfWriter *pf_writer_new(const PfJob *job, const PfLayout *layout, PfAtomicFile *file);

/** Work must come in order of cell and run. Cells that never come stay empty. */
bool pf_writer_add(PfWriter *writer, PfWork work, ProtobufCBinaryData sums, GError **error);

/** Likewise, with the runs that @piece keeps. */
bool pf_writer_add_piece(PfWriter *writer, const PfPiece *piece, GError **error);

/** Closes the file and gives it its name. A result that is said to be @complete must be. */
bool pf_writer_finish(PfWriter *writer, bool complete, GError **error);

void pf_writer_free(PfWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfWriter, pf_writer_free)
