/* What a job will cost, from a short trial of it. */
#pragma once

#include "client/compile/compile.h"

typedef struct {
    double seconds_per_run; /* On one thread. */
    double least_runs, most_runs;
    double bytes;
} PfForecast;

/** Plays runs of cells from all over the job for a moment. A run that fails is an error. */
bool pf_forecast(const PfCompiled *compiled, PfForecast *forecast, GError **error);
