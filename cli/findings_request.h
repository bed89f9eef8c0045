/* What `findings` and `report` hand down about a result's model. */
#pragma once

#include "analysis/findings/findings.h"

/** The PfThreshold of all models. */
const GPtrArray *pf_known_thresholds(void);

/** Starts the simulators that are on offer. */
bool pf_findings_request(const PfResult *result, char **thresholds, PfFindingsRequest *request,
                         GError **error);
