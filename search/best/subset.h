/* A job cut down to some of its candidates, which share their random streams. */
#pragma once

#include "analysis/matrix/block.h"
#include "client/compile/compile.h"

/** The product of some axes of a job, numbered in row-major order. */
typedef struct {
    const PfCompiled *compiled;
    bool axes[PF_MAX_AXES]; /* One of them, or all. */
} PfCandidates;

size_t pf_candidates_count(const PfCandidates *candidates);

/** Where candidate number @index lies along @axis, which is one of theirs. */
size_t pf_candidate_position(const PfCandidates *candidates, size_t index, size_t axis);

typedef struct {
    PfCompiled *compiled;
    bool are_candidates[PF_RESULT_MAX_RANK]; /* By its own axes. */
    size_t *positions;                       /* For each chosen candidate, along each of them. */
} PfSubset;

/** Has at least the @count @chosen candidates, and hardly more. It has no layout yet. */
PfSubset *pf_subset_new(const PfCandidates *candidates, const size_t *chosen, size_t count);
void pf_subset_free(PfSubset *subset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSubset, pf_subset_free)

/** The cells of the @index-th chosen candidate. */
PfCellBlock pf_subset_block(const PfSubset *subset, size_t index);

/** Its row among the samples of the subset's result. */
size_t pf_subset_row(const PfSubset *subset, size_t index);
