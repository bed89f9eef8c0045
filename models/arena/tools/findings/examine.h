/* The findings of the arena model. */
#pragma once

#include "analysis/findings/context.h"

/** Checks each cell. What several cells show is one finding, about the worst of them. */
void pf_examine_matches(PfFindingsContext *context);
