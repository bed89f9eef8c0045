/*
 * Adds up one cell's scalars and vectors, from runs or from records, in the order of their run
 * numbers. Each round is merged along one binary tree, and rounds from first to last, so the sums
 * do not depend on how the runs were sliced.
 */
#pragma once

#include "common/sums/moment.h"
#include "common/sums/record.h"

enum { PF_TALLY_DEPTH = 34 };

typedef struct {
    const PfLayout *layout;
    uint32_t first_run, n_runs;
    uint32_t *bins;
    PfBounds *bounds; /* Whoever adds runs fills these in first; records bring their own. */
    GArray *kept;     /* Of double: each run's scalars, with keep_runs. */

    uint32_t round_end;
    size_t n_closed, depth; /* Of the stack, whose bottom holds all closed rounds if any. */
    PfMoment *stack[PF_TALLY_DEPTH];
    uint32_t spans[PF_TALLY_DEPTH];

    uint32_t promised_end, n_waiting;
    double *block; /* The values of runs that wait to be summed together. NULL where none may. */
} PfTally;

PfTally *pf_tally_new(const PfLayout *layout);
void pf_tally_free(PfTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTally, pf_tally_free)

void pf_tally_start(PfTally *tally, uint32_t first_run);

/** Promises that the runs up to @end will be added before the tally is read, which is faster. */
void pf_tally_expect(PfTally *tally, uint32_t end);

/** @values are in the layout's order, with NaN for those that the run left out. */
void pf_tally_add_run(PfTally *tally, const double *values);
void pf_tally_add_record(PfTally *tally, const PfSumRecord *record);

/** One for each value. Call it only at the end of a round, or when there is nothing to add. */
const PfMoment *pf_tally_moments(PfTally *tally);

/** The statistics of @field's value number @index, from the @moments that the tally gave. */
PfSummary pf_tally_summary(const PfTally *tally, const PfMoment *moments, const PfField *field,
                           size_t index);

/** At the end of a round: whether the cell needs no more runs. */
bool pf_tally_is_done(PfTally *tally);

/** Appends a record up to its grids. @last_values are those of the last run. */
void pf_tally_encode(PfTally *tally, const double *last_values, GByteArray *records);
