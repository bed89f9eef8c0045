/* The built-in simulations, which are all that a worker links of the models. */
#pragma once

#include "common/model/model.h"

/** NULL-terminated. */
extern const PfModel *const pf_builtin_models[];
