/* A recipe with its model and its files: all that threads share while they run one job. */
#pragma once

#include "worker/job_scenario.h"

typedef struct PfLoadedJob PfLoadedJob;

/** Copies @recipe, and takes @inputs, which are sealed. */
PfLoadedJob *pf_loaded_job_new(const PfModel *model, const PfRecipe *recipe, PfInputs *inputs,
                               GError **error);

/** Makes a loaded job from a whole job, on the machine that compiled it. */
PfLoadedJob *pf_loaded_job_of(const PfModel *model, const PfJob *job, GError **error);

/* Every function below may be called from any thread. */
PfLoadedJob *pf_loaded_job_ref(PfLoadedJob *loaded);
void pf_loaded_job_unref(PfLoadedJob *loaded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLoadedJob, pf_loaded_job_unref)

const PfLayout *pf_loaded_job_layout(const PfLoadedJob *loaded);

/** The number of structural columns, over all axes. */
size_t pf_loaded_job_key_size(const PfLoadedJob *loaded);

/** Lends the scenario for @key, the values of the structural columns. A few stay cached. */
const PfJobScenario *pf_loaded_job_borrow(PfLoadedJob *loaded, const double *key, GError **error);
void pf_loaded_job_return(PfLoadedJob *loaded, const PfJobScenario *cached);

/** Lets the model prepare a borrowed @scenario, unless it already has. */
bool pf_loaded_job_prepare(PfLoadedJob *loaded, const PfJobScenario *cached, GError **error);
