#include "cli/simulations.h"

#include "cli/model_table.h"

#define NOTHING(name)
#define DECLARE(name) extern const PfModel pf_##name##_model;
#define LIST(name) &pf_##name##_model,

PF_MODEL_TABLE(DECLARE, NOTHING)
const PfModel *const pf_builtin_models[] = {PF_MODEL_TABLE(LIST, NOTHING) NULL};
