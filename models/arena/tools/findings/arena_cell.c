#include "models/arena/tools/findings/arena_cell.h"

double *pf_arena_cell_read(const PfArenaCell *arena_cell, const char *measure, const char *suffix)
{
    double *values = g_new(double, pf_findings_measure(arena_cell->context, measure)->size);
    pf_findings_read(arena_cell->context, measure, suffix, arena_cell->cell, 1, values);
    return values;
}

PfEstimate *pf_arena_cell_estimates(const PfArenaCell *arena_cell, const char *measure)
{
    const size_t count = pf_findings_measure(arena_cell->context, measure)->size;
    g_autofree double *means = pf_arena_cell_read(arena_cell, measure, "");
    g_autofree double *intervals = pf_arena_cell_read(arena_cell, measure, "_ci95");
    PfEstimate *estimates = g_new0(PfEstimate, count);
    for (size_t i = 0; i < count; i++)
        estimates[i] = (PfEstimate){means[i], intervals[i]};
    return estimates;
}
