/* Whether a job reuses earlier runs, and where this user's are kept. */
#pragma once

#include "client/compile/compile.h"
#include "coordinator/store/store.h"

extern const GOptionEntry pf_reuse_options[];

/** Readies @compiled for reuse as the options say, and gives this user's @store. */
bool pf_chosen_reuse(PfCompiled *compiled, PfRunStore *store, GError **error);
