/* A recipe with its model and its files: all that threads share while they run one job. */
#pragma once

#include "worker/scene.h"

typedef struct PfProgram PfProgram;

/** Copies @recipe, and takes @inputs, which are sealed. */
PfProgram *pf_program_new(const PfModel *model, const PfRecipe *recipe, PfInputs *inputs,
                          GError **error);

/** Makes a program from a whole job, on the machine that compiled it. */
PfProgram *pf_program_of_job(const PfModel *model, const PfJob *job, GError **error);

/* Every function below may be called from any thread. */
PfProgram *pf_program_ref(PfProgram *program);
void pf_program_unref(PfProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfProgram, pf_program_unref)

const PfLayout *pf_program_layout(const PfProgram *program);

/** The number of structural columns, over all axes. */
size_t pf_program_key_size(const PfProgram *program);

/** Lends the scene for @key, the values of the structural columns. A few stay cached. */
const PfScene *pf_program_borrow(PfProgram *program, const double *key, GError **error);
void pf_program_return(PfProgram *program, const PfScene *scene);

/** Lets the model prepare a borrowed @scene, unless it already has. */
bool pf_program_prepare(PfProgram *program, const PfScene *scene, GError **error);
