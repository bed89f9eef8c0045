/* The table of built-in models. */
#pragma once

#include "common/model/model.h"

/** Ended by NULL. */
extern const PfModel *const pf_builtin_models[];
