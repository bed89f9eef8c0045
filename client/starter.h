/* The commented job, and its files, that a new user starts from. */
#pragma once

#include "common/model/model.h"

/** Writes @model's starter into @folder, and returns the paths. It never replaces a file. */
GPtrArray *pf_starter_write(const PfModel *model, const char *folder, GError **error);

/** The same files as a sealed set; empty for a model with no starter. */
PfInputs *pf_starter_inputs(const PfModel *model);
