/*
 * What is left of one job. Every run is free, out or done. Untouched cells are ranges, and only a
 * cell that is being done in slices has a record of its own, so size follows the work in flight.
 */
#pragma once

#include "common/job/work.h"

#include <glib.h>

typedef struct {
    uint64_t n_cells;
    PfRuns runs;
    uint64_t cells_done;
    uint64_t runs_done;
    uint64_t runs_in_open_cells; /* The part of runs_done in cells that are not done. */

    GArray *free_cells;
    GHashTable *open_cells;
    GQueue with_free_runs;

    /* Only where the work is spread. */
    GArray *preview; /* Of uint64_t: cells that each get a task before any other, last first. */
    double position; /* From 0 to 1: where among the cells the next task is cut. */
} PfBacklog;

PfBacklog *pf_backlog_new(uint64_t n_cells, PfRuns runs);
void pf_backlog_free(PfBacklog *backlog);

/** Spreads the work over all cells, so that any part of it is a fair sample. Takes @preview. */
void pf_backlog_spread(PfBacklog *backlog, GArray *preview);

bool pf_backlog_has_free_work(const PfBacklog *backlog);

/** Estimates, from the cells that are done. */
double pf_backlog_runs_per_cell(const PfBacklog *backlog);
double pf_backlog_runs_left(const PfBacklog *backlog);

/** Cuts off free work of about @n_runs runs and at most @max_cells cells. There must be some. */
PfWork pf_backlog_take(PfBacklog *backlog, uint32_t n_runs, uint32_t max_cells);

/** Takes exactly @work, as when a journal is read. Returns false unless it is all free. */
bool pf_backlog_claim(PfBacklog *backlog, PfWork work);

void pf_backlog_put_back(PfBacklog *backlog, PfWork work);

/** Has a free, untouched @cell done in slices. */
void pf_backlog_slice(PfBacklog *backlog, uint64_t cell);

/** Records @work, which was out. Returns true if its cell now waits for pf_backlog_decide. */
bool pf_backlog_finish(PfBacklog *backlog, PfWork work, uint64_t n_runs);

/** Ends a cell that has finished a round, or frees its next one. */
void pf_backlog_decide(PfBacklog *backlog, uint64_t cell, bool stop);

bool pf_backlog_is_sliced(const PfBacklog *backlog, uint64_t cell);

/** The runs done in a cell that is being done in slices; 0 for any other. */
uint32_t pf_backlog_runs_of(const PfBacklog *backlog, uint64_t cell);
