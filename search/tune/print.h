/* The outcome of tuning, for people and for scripts. */
#pragma once

#include "search/tune/search.h"

#include <stdio.h>

void pf_tuning_print(FILE *out, const PfTuneProblem *problem, const PfTuning *tuning);
void pf_tuning_print_json(FILE *out, const PfTuneProblem *problem, const PfTuning *tuning);

/** Fails, saying why, unless the targets were reached or the logs fitted. */
bool pf_tuning_succeeded(const PfTuning *tuning, GError **error);
