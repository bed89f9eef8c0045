/* Which step each parameter takes, and the opposite one. */
#pragma once

#include "search/sensitivity/sensitivity.h"

/** Adds an effect, yet to be measured, for each parameter of @request that the model lets move. */
bool pf_sensitivity_plan(PfSensitivity *sensitivity, const PfSensitivityRequest *request,
                         GError **error);
