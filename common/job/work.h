/* The units that a job is cut into: cells, rounds of a cell's runs, and slices of a round. */
#pragma once

#include "proto/wire.pb-c.h"

#include <stdbool.h>

/** A cell may stop after min, 2 min, 4 min ... runs, and must at max. */
typedef struct {
    uint32_t min, max;
} PfRuns;

/** Where the round that holds @run ends. */
static inline uint32_t pf_round_end(PfRuns runs, uint32_t run)
{
    uint64_t end = runs.min;
    while (end <= run)
        end *= 2;
    return end < runs.max ? (uint32_t)end : runs.max;
}

/** Whole cells; or, when n_cells is 0, a slice of one cell that is a node of its round's tree. */
typedef struct {
    uint64_t cell;
    uint32_t n_cells;
    uint32_t first_run, n_runs;
} PfWork;

static inline bool pf_work_is_slice(PfWork work)
{
    return work.n_cells == 0;
}

static inline bool pf_work_is_empty(PfWork work)
{
    return work.n_cells == 0 && work.n_runs == 0;
}

/** The number of cells that it touches. */
static inline uint32_t pf_work_cells(PfWork work)
{
    return pf_work_is_slice(work) ? 1 : work.n_cells;
}

/** A missing span is empty work. */
static inline PfWork pf_work_of(const PfWorkSpan *span)
{
    return span == NULL ? (PfWork){0}
                        : (PfWork){span->cell, span->n_cells, span->first_run, span->n_runs};
}

static inline PfWorkSpan pf_span_of(PfWork work)
{
    return (PfWorkSpan){PROTOBUF_C_MESSAGE_INIT(&pf_work_span__descriptor), work.cell, work.n_cells,
                        work.first_run, work.n_runs};
}
