/*
 * The scenarios of one job, shared by its threads. It keeps as many as memory allows, since a sweep
 * whose last axis is a file comes back to each of them at every step of the other axes.
 */
#pragma once

#include "worker/job_scenario.h"

typedef struct PfScenarioCache PfScenarioCache;

/** Borrows all three. */
PfScenarioCache *pf_scenario_cache_new(const PfModel *model, const PfLayout *layout,
                                       PfInputs *inputs);
void pf_scenario_cache_free(PfScenarioCache *cache);

/* Every function below may be called from any thread. */

/** The number of structural columns, over all axes. */
size_t pf_scenario_cache_key_size(const PfScenarioCache *cache);

/** Lends the scenario for @key, the values of the structural columns. */
const PfJobScenario *pf_scenario_cache_borrow(PfScenarioCache *cache, const double *key,
                                              GError **error);
void pf_scenario_cache_return(PfScenarioCache *cache, const double *key);

/** Lets the model prepare a borrowed scenario, unless it already has. */
bool pf_scenario_cache_prepare(PfScenarioCache *cache, const double *key, GError **error);

/** Whether a thread that holds @count scenarios must give one up to take another. */
bool pf_scenario_cache_is_full(PfScenarioCache *cache, size_t count);
