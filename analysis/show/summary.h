/* All that `show` reports, gathered before any of it is printed. */
#pragma once

#include "analysis/compare/observed.h"
#include "analysis/matrix/matrix.h"

#include <stdio.h>

typedef struct {
    const PfResultView *view;
    PfOverall runs;
    PfOverall *measures;   /* One for each of the result's; a grid's has a count of 0. */
    GPtrArray *agreements; /* Of PfAgreement, for the measures that have observations. */
    PfMatrix *matrix;
} PfResultSummary;

PfResultSummary *pf_summary_compute(const PfResultView *view, GError **error);

void pf_summary_free(PfResultSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfResultSummary, pf_summary_free)

void pf_summary_print(FILE *out, const PfResultSummary *summary);
void pf_summary_print_json(FILE *out, const PfResultSummary *summary);
