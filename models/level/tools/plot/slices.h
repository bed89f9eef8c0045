/* Which part of a result each panel of a map shows. */
#pragma once

#include "models/level/tools/plot/map_plot.h"

/** For each dimension of a PfSlicing, the positions that are kept, as an array of size_t. */
typedef struct {
    GArray *kept[2 * PF_RESULT_MAX_RANK + 1]; /* Ended by NULL. */
} PfSlice;

typedef struct {
    char *title;
    PfSlice shown;
    PfSlice subtracted; /* Filled only for a difference. */
} PfPanelSlices;

typedef struct {
    const PfResult *result;

    /* The axes, which are averaged; then the measure's own but for place, which are added up. */
    const PfResultColumn *dimensions[2 * PF_RESULT_MAX_RANK];
    size_t n_dimensions;
    bool is_panelled[2 * PF_RESULT_MAX_RANK];

    GArray *panels;             /* Of PfPanelSlices. */
    PfSelection *where, *minus; /* The second is NULL unless this is a difference. */
} PfSlicing;

/** The measure, if there is one, has the @n_own dimensions @own before those of place. */
PfSlicing *pf_slicing_new(const PfResult *result, const PfPlotRequest *request,
                          const PfResultColumn *const *own, size_t n_own, GError **error);
void pf_slicing_free(PfSlicing *slicing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSlicing, pf_slicing_free)

/** Returns the row-major numbers of what @slice keeps over @count dimensions from @first. */
GArray *pf_slice_list(const PfSlicing *slicing, const PfSlice *slice, size_t first, size_t count);

/** Says what is averaged or added up; "" if nothing is. */
char *pf_slicing_remarks(const PfSlicing *slicing);
