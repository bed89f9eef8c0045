/* `playfarm merge`: results of one job over different cells, joined into one. */
#pragma once

#include "common/model/model.h"

typedef struct {
    size_t n_cells;
    size_t n_unfinished; /* Cells of the joined axes that no part is known to have finished. */
} PfMergeCount;

/** Joins the NULL-terminated @paths into @output, or refuses results that do not belong together.
 */
bool pf_merge(char *const *paths, const PfModel *const *models, const char *output,
              PfMergeCount *count, GError **error);
