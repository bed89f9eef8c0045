/* The cells to play first, so that a partial result soon shows the whole picture. */
#pragma once

#include "common/job/job.h"

/** Returns an array of uint64_t: a coarse grid over all axes, in scattered order. */
GArray *pf_preview_cells(const PfJob *job, const PfLayout *layout);
