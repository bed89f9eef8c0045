/* One cell of an arena result, and the families of findings that judge it. */
#pragma once

#include "analysis/findings/context.h"
#include "models/arena/sim/world/venue.h"

typedef struct {
    PfFindingsContext *context;
    const PfVenue *venue;
    size_t cell;
    double runs;
} PfBout;

/** The cell's values of a measure, which the caller frees. */
double *pf_bout_read(const PfBout *bout, const char *measure, const char *suffix);

/** The same with their intervals. Labels that only other cells have are unknown. */
PfEstimate *pf_bout_estimates(const PfBout *bout, const char *measure);

/** Widens an interval for having been the most extreme of @count in any of the cells. */
static inline PfEstimate pf_bout_picked(const PfBout *bout, PfEstimate estimate, size_t count)
{
    return pf_picked_from(estimate, count * bout->context->result->n_cells);
}

/* Each raises at most one finding. */
void pf_find_favoured_spawn(const PfBout *bout);
void pf_find_deadly_spawn(const PfBout *bout);
void pf_find_dominant_weapon(const PfBout *bout);
void pf_find_camping_spot(const PfBout *bout);
void pf_find_dead_space(const PfBout *bout);
