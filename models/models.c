#include "models/models.h"

const PfModel *const pf_builtin_models[] = {
    NULL,
};
