/*
 * Writes the runs that a result keeps. Which those are follows from the runs alone, and not from
 * how they were cut into tasks.
 */
#pragma once

#include "common/job/failures.h"
#include "common/result/write/store.h"

typedef struct PfEvidenceWriter PfEvidenceWriter;

PfEvidenceWriter *pf_evidence_writer_new(PfStore *store, uint64_t n_cells);

/** Copies @run. Runs come in order of cell and run, each before its cell is put. */
void pf_evidence_writer_add(PfEvidenceWriter *writer, const PfKeptRun *run);

/** Returns how many of the runs of @cell failed, and sets @is_given_up if those were its first. */
uint32_t pf_evidence_writer_put_cell(PfEvidenceWriter *writer, uint64_t cell, bool *is_given_up);

/** Writes a run that has been chosen already. Runs come in order of cell and run. */
void pf_evidence_writer_put(PfEvidenceWriter *writer, const PfKeptRun *run);

/** Writes the list of failures, and frees @writer. */
void pf_evidence_writer_close(PfEvidenceWriter *writer);
