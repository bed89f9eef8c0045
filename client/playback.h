/* Plays single runs of a result again, exactly as the farm played them. */
#pragma once

#include "client/compile/compile.h"
#include "common/model/scenario.h"
#include "common/result/reader.h"

typedef struct PfPlayback PfPlayback;

/** Rebuilds the job from what @result holds. Refuses a result of another version of its model. */
PfPlayback *pf_playback_open(const PfResult *result, const PfModel *const *models, GError **error);

/** Likewise for any version of the model: its cells are the result's, but its runs may not be. */
PfPlayback *pf_playback_open_cells(const PfResult *result, const PfModel *const *models,
                                   GError **error);

void pf_playback_free(PfPlayback *playback);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPlayback, pf_playback_free)

const PfCompiled *pf_playback_job(const PfPlayback *playback);

/**
 * Moves to @cell, and returns its scenario. That, and the cell's parameter values in @values unless
 * it is NULL, last until the next move.
 */
const PfScenario *pf_playback_seek(PfPlayback *playback, uint64_t cell, const double **values,
                                   GError **error);

/** Plays a run of that cell. Returns its values as the job's layout orders them, NaN if absent. */
const double *pf_playback_run(PfPlayback *playback, uint32_t run, PfTrace *trace, GError **error);

/** In a job that lets runs fail, such a run gives only NaN. This says why the latest did, or NULL.
 */
const GError *pf_playback_failure(const PfPlayback *playback);

/** Copies out what the latest run gave for a @field of the job's layout, which may be a grid. */
void pf_playback_values(const PfPlayback *playback, const PfField *field, double *values);
