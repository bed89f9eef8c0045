/* Lining up the cells of two results by the labels on their axes. */
#pragma once

#include "analysis/matrix/walk.h"

#define PF_UNMATCHED SIZE_MAX

/** For each position of @from, the position of @to with the same label, or PF_UNMATCHED. */
size_t *pf_match_labels(const PfResultColumn *from, const PfResultColumn *to);

/** Leads from some dimensions of one result to those of the same names in another. */
typedef struct {
    size_t *offsets[PF_RESULT_MAX_RANK]; /* What each position adds to the other's cell number. */
    size_t base;                         /* From the dimensions that only the other has. */
    size_t n_shared, n_only_before, n_only_after; /* Selected cells. */
    const char *disjoint;                         /* A dimension that shares no label, or NULL. */
} PfAlignment;

/** Dimensions of a result, with what is selected of them. */
typedef struct {
    const PfResult *result;
    const PfSelection *selection;
    const PfResultColumn *const *dimensions;
    size_t rank;
} PfSpace;

/** Refuses a dimension that one side lacks, unless a single position of it is selected. */
PfAlignment *pf_alignment_new(PfSpace before, PfSpace after, GError **error);

void pf_alignment_free(PfAlignment *alignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfAlignment, pf_alignment_free)

/** The other side's cell for the one where @walk stands, or PF_UNMATCHED. */
size_t pf_alignment_follow(const PfAlignment *alignment, const PfCellWalk *walk);

/** Finds the column called @name among @count @columns, or returns NULL. */
const PfResultColumn *pf_column_named(const PfResultColumn *const *columns, size_t count,
                                      const char *name);
