/* Averages over any block of a result's cells, for those who hold a scalar's values in memory. */
#pragma once

#include "analysis/matrix/average.h"
#include "analysis/matrix/streams.h"

/** The cells at some positions along each axis. */
typedef struct {
    const size_t *positions[PF_RESULT_MAX_RANK]; /* NULL for all of them. */
    size_t counts[PF_RESULT_MAX_RANK];           /* Where there are positions. */
} PfCellBlock;

/** Averages @block as a matrix's entry would. @means and @ci95s have a value for every cell. */
PfAverage pf_block_average(const PfResult *result, const PfStreams *streams,
                           const PfCellBlock *block, const float *means, const float *ci95s);
