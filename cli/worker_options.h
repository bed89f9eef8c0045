/* The options of every command that runs simulations in its own process. */
#pragma once

#include "common/model/model.h"

extern const GOptionEntry pf_thread_options[];

/** The --threads given, which must be @least or more; or else the CPUs that the process may use. */
bool pf_chosen_threads(unsigned least, unsigned *threads, GError **error);

/** The models that this process may run, NULL-terminated. */
const PfModel *const *pf_offered_models(GError **error);
