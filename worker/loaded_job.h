/* A recipe with its model and its files: all that threads share while they run one job. */
#pragma once

#include "worker/scenario_cache.h"

#include <stdatomic.h>

typedef struct {
    const PfModel *model;
    PfRecipe *recipe;
    PfLayout *layout;
    PfInputs *inputs;
    PfScenarioCache *scenarios;

    void *origin; /* What the model came from, if that should last no longer than the job. */
    GDestroyNotify free_origin;
    atomic_bool has_ended; /* Whoever holds it for later tasks should let go. */
    atomic_uint references;
} PfLoadedJob;

/** Copies @recipe, and takes @inputs, which are sealed. */
PfLoadedJob *pf_loaded_job_new(const PfModel *model, const PfRecipe *recipe, PfInputs *inputs,
                               GError **error);

/** Makes a loaded job from a whole job, on the machine that compiled it. */
PfLoadedJob *pf_loaded_job_of(const PfModel *model, const PfJob *job, GError **error);

/* These may be called from any thread. */
PfLoadedJob *pf_loaded_job_ref(PfLoadedJob *loaded);
void pf_loaded_job_unref(PfLoadedJob *loaded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLoadedJob, pf_loaded_job_unref)

const PfLayout *pf_loaded_job_layout(const PfLoadedJob *loaded);
