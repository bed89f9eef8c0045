/* Asks a model what it has, for a given job or with no job at all. */
#pragma once

#include "client/job_file.h"
#include "worker/cell_runner.h"

/**
 * Returns a player at the first cell of @subject, a job file's path or a model's name, and that
 * cell's @thread state. A model that needs files is shown with those of its starter job.
 */
PfCellRunner *pf_introspect(const char *subject, const PfOverrides *overrides,
                            const PfModel *const *models, const PfThreadState **state,
                            GError **error);
