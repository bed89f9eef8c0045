/* The runs of one job that have failed, and how many of them count against its allowance. */
#pragma once

#include "coordinator/scheduler/backlog.h"

typedef struct {
    GTree *cells;
    uint64_t n_counted;
    uint64_t n_given_up; /* Cells. */
} PfFailedRuns;

PfFailedRuns pf_failed_runs_new(void);
void pf_failed_runs_clear(PfFailedRuns *failed);

/** Returns how many of the cell's failures come before this one. */
size_t pf_failed_runs_add(PfFailedRuns *failed, uint64_t cell, uint32_t run);

/** Brings the count up to date for the cells of @work, once @backlog knows what became of it. */
void pf_failed_runs_recount(PfFailedRuns *failed, const PfBacklog *backlog, PfWork work);

/** Appends a PfRunId to @ids for each failure that whoever plays @work must know of. */
void pf_failed_runs_list(const PfFailedRuns *failed, PfWork work, GArray *ids);
