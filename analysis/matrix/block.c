#include "analysis/matrix/block.h"

typedef struct {
    const PfResult *result;
    const PfCellBlock *block;
    PfCellReader read;
    const void *data;
    float *sharing[PF_RESULT_MAX_RANK];
    PfAverage average;
} Sum;

static size_t count_along(const Sum *sum, size_t axis)
{
    return sum->block->positions[axis] ? sum->block->counts[axis] : sum->result->axes[axis]->length;
}

static void add_cells(Sum *sum, size_t axis, size_t cell, double sharing)
{
    if (axis == sum->result->n_axes) {
        const PfEstimate one = sum->read(sum->data, cell);
        pf_average_add(&sum->average, one.value, one.ci95, sharing);
        return;
    }
    const size_t *positions = sum->block->positions[axis];
    for (size_t i = 0; i < count_along(sum, axis); i++)
        add_cells(sum, axis + 1,
                  cell * sum->result->axes[axis]->length + (positions ? positions[i] : i),
                  sum->sharing[axis] ? sharing * sum->sharing[axis][i] : sharing);
}

PfAverage pf_block_average(const PfResult *result, const PfStreams *streams,
                           const PfCellBlock *block, PfCellReader read, const void *data)
{
    Sum sum = {result, block, read, .data = data};
    for (size_t axis = 0; axis < result->n_axes; axis++)
        sum.sharing[axis] = pf_streams_sharing(streams, axis, block->positions[axis],
                                               count_along(&sum, axis), NULL);
    add_cells(&sum, 0, 0, 1);
    for (size_t axis = 0; axis < result->n_axes; axis++)
        g_free(sum.sharing[axis]);
    return sum.average;
}
