/* Names each cell of a job by all that its runs depend on, so that they can be reused. */
#pragma once

#include "client/compile/compile.h"

/**
 * Gives the job its cell_keys, unless its cells are too many or too slight for that to pay. A
 * user's simulator gets them only if it is a build, or with @trusts_simulator.
 */
void pf_add_cell_keys(PfCompiled *compiled, bool trusts_simulator);
