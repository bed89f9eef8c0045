/* Streaming through a result: a walk over the selected cells, and cursors that read as it goes. */
#pragma once

#include "analysis/selection.h"

/** for (PfCellWalk walk = pf_walk_start(result, selection); !walk.is_done; pf_walk_next(&walk)) */
typedef struct {
    size_t cell;
    size_t indices[PF_RESULT_MAX_RANK];
    bool is_done;

    size_t rank;
    struct {
        const bool *mask;
        size_t first, length, stride;
    } dimensions[PF_RESULT_MAX_RANK];
} PfCellWalk;

PfCellWalk pf_walk_start(const PfResult *result, const PfSelection *selection);

/** Walks any dimensions, such as a measure's own; `cell` then counts values within one cell. */
PfCellWalk pf_walk_over(const PfResultColumn *const *dimensions, size_t rank,
                        const PfSelection *selection);

void pf_walk_next(PfCellWalk *walk);

/** Reads one dataset through a few windows of cells. Cheapest when cells are asked for in order. */
typedef struct PfCursor PfCursor;

enum { PF_CURSOR_IN_ORDER = 1, PF_CURSOR_ANY_ORDER = 251 };

/** Returns NULL if the result has no dataset @name + @suffix. @n_windows is one of the above. */
PfCursor *pf_cursor_new(const PfResult *result, const char *name, const char *suffix,
                        size_t n_windows);

/** The values of @cell, which last until the next call. */
const double *pf_cursor_at(PfCursor *cursor, size_t cell, GError **error);

void pf_cursor_free(PfCursor *cursor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCursor, pf_cursor_free)
