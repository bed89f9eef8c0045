/* A model's parameters, measures and generators, for people and for scripts. */
#pragma once

#include "common/model/scenario.h"

#include <stdio.h>

/** Lists the NULL-terminated @models. */
void pf_describe_models(FILE *out, const PfModel *const *models, bool json);

void pf_describe_scenario(FILE *out, const PfScenario *scenario, bool json);
