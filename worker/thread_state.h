/* One thread's memory for one scenario: the model's scratch, the bound values and the grids. */
#pragma once

#include "worker/loaded_job.h"

typedef struct {
    PfLoadedJob *loaded;
    const PfJobScenario *cached;
    double *key; /* The structural values that chose the scenario. */
    void *scratch;

    double *values; /* Of the parameters, for the bound cell. */
    double *bound;  /* Of the swept ones, as the model last saw them. */
    uint32_t *changed;
    bool is_bound, is_prepared;

    double *outputs;  /* In the scenario's order. */
    PfBounds *bounds; /* Likewise. */
    int64_t **grids;  /* Likewise; NULL for those that are not wanted. */
} PfThreadState;

PfThreadState *pf_thread_state_new(PfLoadedJob *loaded, const double *key, GError **error);
void pf_thread_state_free(PfThreadState *state);

/** Binds the cell that has these @rows, one for each axis. */
bool pf_thread_state_bind(PfThreadState *state, const double *const *rows, GError **error);

/** Has the scenario prepared and makes room for its grids. */
bool pf_thread_state_prepare(PfThreadState *state, GError **error);

/** Appends the grids' part of a record to @records, unless that is NULL, and zeroes the grids. */
void pf_thread_state_flush_grids(PfThreadState *state, GByteArray *records);
