/* Tries whether a simulator's runs can be trusted. */
#pragma once

#include "client/compile/compile.h"

/**
 * Plays some seeds of the job's first cell twice. Warns on standard error if the simulator does not
 * repeat, ignores its seed or never gives a measure. Does nothing for a built-in model.
 */
bool pf_probe_simulator(const PfCompiled *compiled, GError **error);
