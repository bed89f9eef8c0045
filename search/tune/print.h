/* The outcome of tuning: for people, for scripts, as a picture, and as a file for jobs to include.
 */
#pragma once

#include "common/base/overwrite.h"
#include "search/tune/tune.h"

#include <stdio.h>

void pf_tuning_print(FILE *out, const PfTuning *tuning);
void pf_tuning_print_json(FILE *out, const PfTuning *tuning);
bool pf_tuning_plot(const PfTuning *tuning, const char *path, GError **error);

extern const PfOutputKind pf_tuned_values_kind;
bool pf_tuning_write(const PfTuning *tuning, const char *path, GError **error);

/** Fails, saying why, unless the targets were reached or the logs fitted. */
bool pf_tuning_succeeded(const PfTuning *tuning, GError **error);
