/* failed-runs: the runs of a user's simulator that gave no numbers, grouped by their last words. */
#pragma once

#include "analysis/findings/context.h"

void pf_find_failed_runs(PfFindingsContext *context);
