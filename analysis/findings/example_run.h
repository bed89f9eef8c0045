/* Choosing the run that a finding offers for replay. */
#pragma once

#include "analysis/findings/context.h"

/**
 * Plays the first runs of the finding's cell again, and keeps those nearest to its example. Of
 * these it takes the median by the scalar @pace, such as the duration.
 */
void pf_finding_choose_run(PfFindingsContext *context, PfFinding *finding, const char *pace);
