/* Choosing the run that a finding offers for replay. */
#pragma once

#include "analysis/findings/inquiry.h"

/**
 * Plays the first runs of the finding's cell again, and keeps those nearest to its witness. Of
 * these it takes the median by the scalar @pace, such as the duration.
 */
void pf_finding_choose_run(PfInquiry *inquiry, PfFinding *finding, const char *pace);
