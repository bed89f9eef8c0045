/* Cases spread evenly over a box, such that a sample of N is the start of any larger one. */
#pragma once

#include "common/model/scenario.h"

/** Expands {sample: N, ranges: {PATH: [lo, hi]}}. @scenario says which parameters are whole. */
bool pf_sample_expand(const PfNode *spec, const PfScenario *scenario, PfCases *cases,
                      GError **error);
