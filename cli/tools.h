/* The tools of the built-in models. */
#pragma once

#include "models/tools.h"

/** NULL-terminated. */
extern const PfModelTools *const pf_model_tools[];
