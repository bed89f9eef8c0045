/* What `check` says about a job before it is run. */
#pragma once

#include "client/forecast.h"

void pf_outlook_print(const PfCompiled *compiled, const PfForecast *forecast, unsigned threads);
void pf_outlook_print_json(const PfCompiled *compiled, const PfForecast *forecast,
                           unsigned threads);
