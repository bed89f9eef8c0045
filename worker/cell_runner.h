/* Plays the runs of a loaded job's cells. Each thread has its own. */
#pragma once

#include "worker/thread_state.h"

typedef struct PfCellRunner PfCellRunner;

PfCellRunner *pf_cell_runner_new(PfLoadedJob *loaded);
void pf_cell_runner_free(PfCellRunner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCellRunner, pf_cell_runner_free)

PfLoadedJob *pf_cell_runner_job(const PfCellRunner *runner);

/** Gives @control, which may be NULL, to all later runs. */
void pf_cell_runner_set_control(PfCellRunner *runner, struct PfRunControl *control);

/** What the random streams of the current cell are made from. */
uint64_t pf_cell_runner_key(const PfCellRunner *runner);

/** Moves to the cell that has these @rows, one for each axis. The state lasts until the next move.
 */
PfThreadState *pf_cell_runner_seek(PfCellRunner *runner, const double *const *rows, GError **error);

/** Likewise, to @cell of the whole @job that the loaded job was made from. */
PfThreadState *pf_cell_runner_seek_cell(PfCellRunner *runner, const PfJob *job, uint64_t cell,
                                        GError **error);

/** Fills in the layout's n_bounds @bounds for the cell. */
bool pf_cell_runner_bounds(PfCellRunner *runner, PfBounds *bounds, GError **error);

/**
 * Plays run number @run, and returns its values in the layout's order, with NaN for those left out.
 * Grids add up in the thread state. @n_following and @trace are as in PfRun.
 */
const double *pf_cell_runner_run(PfCellRunner *runner, uint32_t run, uint32_t n_following,
                                 PfTrace *trace, GError **error);

/** Tells a simulator that can foresee of the cell's first runs. Returns whether it took note. */
bool pf_cell_runner_foresee(PfCellRunner *runner);
