/* The job that `init explore --level` writes. */
#pragma once

#include "models/level/tools/describe/inspection.h"

/**
 * Writes a commented job.yaml into @folder, unless there is one, and returns its path. What the map
 * makes plain is filled in; for the rest, the candidates stand ready in comments.
 */
char *pf_write_level_job(const PfInspection *inspection, const char *folder, GError **error);

/** Whether the mapping in that job does away with one of the @survey's problems. */
bool pf_level_job_settles(const PfSurvey *survey, const GError *problem);
