/* All that `show` reports, gathered before any of it is printed. */
#pragma once

#include "analysis/compare/observed.h"
#include "analysis/matrix/matrix.h"

typedef struct {
    const PfView *view;
    PfOverall runs;
    PfOverall *measures;   /* One for each of the result's; a grid's has a count of 0. */
    GPtrArray *agreements; /* Of PfAgreement, for the measures that have observations. */
    PfMatrix *matrix;
} PfSummary;

PfSummary *pf_summary_compute(const PfView *view, GError **error);

void pf_summary_free(PfSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSummary, pf_summary_free)

void pf_summary_print(const PfSummary *summary);
void pf_summary_print_json(const PfSummary *summary);
