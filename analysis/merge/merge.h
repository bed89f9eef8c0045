/* `playfarm merge`: results of one job over different cells, joined into one. */
#pragma once

#include "common/base/error.h"

typedef struct {
    size_t n_cells;
    size_t n_missing; /* Cells of the joined axes that no part has run. */
} PfMergeCount;

/** Joins the NULL-terminated @paths into @output, or refuses results that do not belong together. */
bool pf_merge(char *const *paths, const char *output, PfMergeCount *count, GError **error);
