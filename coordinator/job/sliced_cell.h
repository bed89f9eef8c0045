/* What the coordinator holds of a cell while it is being done in slices. */
#pragma once

#include "common/job/failures.h"
#include "common/sums/tally.h"

typedef struct {
    uint64_t cell; /* First, as a key. */
    PfExtremes *extremes;

    /* Only where the cell may stop early. */
    PfTally *tally;    /* Of its runs from 0 on, as far as they have come without a gap. */
    GHashTable *early; /* From the first run of each slice beyond the gap, to its PfPiece. */
} PfSlicedCell;

PfSlicedCell *pf_sliced_cell_new(const PfLayout *layout, uint64_t cell);
void pf_sliced_cell_free(void *sliced);

/** Returns false if the sums of @piece are damaged. */
bool pf_sliced_cell_add(PfSlicedCell *sliced, PfPacker *packer, const PfPiece *piece);
