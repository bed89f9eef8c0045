#include "models/models.h"

#include "models/combat/combat.h"

const PfModel *const pf_builtin_models[] = {
    &pf_combat_model,
    NULL,
};
