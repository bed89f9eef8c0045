/* An axis as steps from less to more. Cases of one budget, level or rating share a rung. */
#pragma once

#include "analysis/findings/combat/matchups.h"

typedef struct {
    const PfMatchups *fights;
    size_t axis;
    const char *name;   /* Of what orders it. */
    const double *keys; /* By position. */
    GArray *positions;  /* Of size_t, by rising key. */
    GArray *starts;     /* Of size_t: where each rung starts among them, and then their number. */
    size_t n_rungs;
} PfLadder;

/** Orders an axis of numbers by them, and cases by the first of @names that varies; else NULL. */
PfLadder *pf_ladder_new(const PfMatchups *fights, size_t axis, const char *const *names);
void pf_ladder_free(PfLadder *ladder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLadder, pf_ladder_free)

PfEstimate pf_ladder_mean(const PfLadder *ladder, size_t line, size_t rung);

/** The rung's first position. */
static inline size_t pf_ladder_position(const PfLadder *ladder, size_t rung)
{
    return g_array_index(ladder->positions, size_t, g_array_index(ladder->starts, size_t, rung));
}

static inline double pf_ladder_key(const PfLadder *ladder, size_t rung)
{
    return ladder->keys[pf_ladder_position(ladder, rung)];
}

/** The cell of @rung on @line that is nearest to their mean. */
size_t pf_ladder_typical_cell(const PfLadder *ladder, size_t line, size_t rung);
