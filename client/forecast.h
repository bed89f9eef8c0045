/* What a job will cost, from a short trial of it. */
#pragma once

#include "client/compile/compile.h"
#include "coordinator/store/store.h"

typedef struct {
    double seconds_per_run;       /* On one thread. */
    double least_runs, most_runs; /* That are left to play. */
    uint64_t reused_runs;
    double bytes;
} PfForecast;

/** Plays runs of cells from all over the job for a moment. A run that fails is an error. */
bool pf_forecast(const PfCompiled *compiled, const PfRunStore *store, PfForecast *forecast,
                 GError **error);
