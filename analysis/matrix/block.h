/* Averages over any block of a result's cells, for those who hold the values in memory. */
#pragma once

#include "analysis/findings/estimate.h"
#include "analysis/matrix/average.h"
#include "analysis/matrix/streams.h"

/** The cells at some positions along each axis. */
typedef struct {
    const size_t *positions[PF_RESULT_MAX_RANK]; /* NULL for all of them. */
    size_t counts[PF_RESULT_MAX_RANK];           /* Where there are positions. */
} PfCellBlock;

typedef PfEstimate (*PfCellReader)(const void *data, size_t cell);

/** Averages @block as a matrix's entry would. */
PfAverage pf_block_average(const PfResult *result, const PfStreams *streams,
                           const PfCellBlock *block, PfCellReader read, const void *data);
