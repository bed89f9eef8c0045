/* One cell of an arena result, and the families of findings that judge it. */
#pragma once

#include "analysis/findings/context.h"
#include "models/arena/sim/world/arena_level.h"

typedef struct {
    PfFindingsContext *context;
    const PfArenaLevel *arena;
    size_t cell;
    double runs;
} PfArenaCell;

/** The cell's values of a measure, which the caller frees. */
double *pf_arena_cell_read(const PfArenaCell *arena_cell, const char *measure, const char *suffix);

/** The same with their intervals. Labels that only other cells have are unknown. */
PfEstimate *pf_arena_cell_estimates(const PfArenaCell *arena_cell, const char *measure);

/** Widens an interval for having been the most extreme of @count in any of the cells. */
static inline PfEstimate pf_arena_cell_picked(const PfArenaCell *arena_cell, PfEstimate estimate,
                                              size_t count)
{
    return pf_picked_from(estimate, count * arena_cell->context->result->n_cells);
}

/* Each raises at most one finding. */
void pf_find_favoured_spawn(const PfArenaCell *arena_cell);
void pf_find_deadly_spawn(const PfArenaCell *arena_cell);
void pf_find_dominant_weapon(const PfArenaCell *arena_cell);
void pf_find_camping_spot(const PfArenaCell *arena_cell);
void pf_find_dead_space(const PfArenaCell *arena_cell);
