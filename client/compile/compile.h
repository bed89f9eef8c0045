/* From a job file to a checked job that needs nothing beside it. */
#pragma once

#include "client/job_file.h"
#include "common/job/job.h"
#include "common/model/model.h"

typedef struct {
    const PfModel *model;
    PfJob *job;
    PfLayout *layout;
    char *objection; /* That the model has to every cell, or NULL. See purpose.h. */
} PfCompiled;

/**
 * Compiles @document, as client/job_file.h gives it, for one of the NULL-terminated @models. Files
 * come from @inputs, and references to them in @document are rewritten to their names in the job.
 */
PfCompiled *pf_compile(PfNode *document, PfInputs *inputs, const PfModel *const *models,
                       GError **error);

/** Reads and compiles the job at @path, with its files from the disk. */
PfCompiled *pf_compile_file(const char *path, const PfOverrides *overrides,
                            const PfModel *const *models, GError **error);

void pf_compiled_free(PfCompiled *compiled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCompiled, pf_compiled_free)

/** Finds a model by @name in any letter case, or refuses with a suggestion. */
const PfModel *pf_model_find(const PfModel *const *models, const char *name, PfPlace place,
                             GError **error);
