/* A model's parameters, measures and generators, for people and for scripts. */
#pragma once

#include "common/model/scenario.h"

/** Lists the NULL-terminated @models. */
void pf_describe_models(const PfModel *const *models, bool json);

void pf_describe_scenario(const PfScenario *scenario, bool json);
