/* What `check` says about a job before it is run. */
#pragma once

#include "client/forecast.h"

#include <stdio.h>

void pf_check_summary_print(FILE *out, const PfCompiled *compiled, const PfForecast *forecast,
                            unsigned threads);
void pf_check_summary_print_json(FILE *out, const PfCompiled *compiled, const PfForecast *forecast,
                                 unsigned threads);
