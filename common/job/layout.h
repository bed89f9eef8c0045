/* The shape of a job's cells and measures, worked out once from its recipe. */
#pragma once

#include "common/base/error.h"
#include "common/job/work.h"
#include "proto/job.pb-c.h"

enum {
    PF_MAX_AXES = 16,
    PF_MAX_RUNS = 1000000000,
    PF_MAX_BINS = 10000,
    PF_MAX_CELL_BYTES = 64 << 20, /* Of one cell's sums, with every grid full. */
};
#define PF_MAX_CELLS UINT64_C(1000000000000)

typedef struct PfField {
    const PfMeasure *measure;
    uint32_t size;         /* Values in one run. */
    uint32_t slot;         /* Its first among a run's values; for a grid, its index among grids. */
    uint32_t first_bin;    /* With a histogram. */
    uint32_t first_bounds; /* If its measure is bounded by the cell. */
    uint32_t mask_size;    /* For a grid: the sum of its dimensions' lengths. */
    const struct PfField *ranking; /* What picks the best run, if that is kept; or NULL. */
} PfField;

typedef struct {
    const PfRecipe *recipe;
    PfRuns runs;
    uint64_t n_cells;
    uint64_t strides[PF_MAX_AXES]; /* Cells between neighbours along each axis. */

    PfField *fields; /* One for each measure. */
    size_t n_fields;
    uint32_t n_values, n_bins, n_bounds, n_grids;
    uint32_t n_kept; /* Scalars stored for every run. */
    bool keeps_best; /* Some field has a ranking. */
} PfLayout;

/** Checks every size and index in @recipe, which may come from a peer, and borrows it. */
PfLayout *pf_layout_new(const PfRecipe *recipe, GError **error);
void pf_layout_free(PfLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLayout, pf_layout_free)

static inline uint32_t pf_layout_position(const PfLayout *layout, uint64_t cell, size_t axis)
{
    return (uint32_t)(cell / layout->strides[axis] % layout->recipe->axes[axis]->length);
}

static inline const PfDimension *pf_field_dimension(const PfLayout *layout, const PfField *field,
                                                    size_t index)
{
    return layout->recipe->outputs->dimensions[field->measure->dimensions[index]];
}

/** Whether @work lies within the job, and a slice within one round or on the first few whole. */
bool pf_layout_holds(const PfLayout *layout, PfWork work);

/** How many rows of @axis @work touches. They start at its first cell's, and may wrap around. */
uint32_t pf_layout_rows_touched(const PfLayout *layout, PfWork work, size_t axis);
