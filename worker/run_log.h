/* Plays a task's runs of a user's simulator, and notes those that fail or are worth keeping. */
#pragma once

#include "worker/cell_runner.h"
#include "worker/run_control.h"

typedef struct {
    const PfTask *task;
    PfAnswer *answer; /* Gets the runs that are kept. */
    PfCellRunner *runner;
    PfRunControl control;
    double *absent; /* The values of a run that failed. */
    size_t next_known;
    uint64_t n_failed;
    size_t bytes;

    /* Of the cell in hand. */
    uint64_t cell;
    size_t first_kept;
    uint32_t n_first_failed, n_with_files;
    PfExtremes *extremes;
} PfRunLog;

/** Borrows all its arguments until pf_run_log_clear. */
void pf_run_log_init(PfRunLog *log, const PfTask *task, PfAnswer *answer, PfCellRunner *runner,
                     const _Atomic PfPace *pace);
void pf_run_log_clear(PfRunLog *log);

void pf_run_log_start_cell(PfRunLog *log, uint64_t cell);

/** Keeps the failures and, if the cell's runs @count, its extremes. */
void pf_run_log_end_cell(PfRunLog *log, bool count);

/**
 * Like pf_cell_runner_run, but a run that fails gives no values instead of an error. Returns NULL
 * without an error when the task should end: it was abandoned, or too many runs have failed.
 */
const double *pf_run_log_play(PfRunLog *log, uint32_t run, uint32_t n_following, GError **error);
