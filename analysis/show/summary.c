#include "analysis/show/summary.h"

#include <math.h>

static bool add_measure(PfResultSummary *summary, size_t index, GError **error)
{
    const PfResultView *view = summary->view;
    const PfResultMeasure *measure = &view->result->measures[index];
    summary->measures[index] = (PfOverall){NAN, NAN, NAN, NAN, .could_be = {NAN, NAN}};
    if (measure->kind == PF_RESULT_GRID)
        return true;
    if (!pf_overall_compute(view, pf_quantity_of(measure), &summary->measures[index], error))
        return false;
    if (pf_observed_column(view->result, measure) == NULL)
        return true;
    PfAgreement *agreement = pf_agreement_compute(view, measure, error);
    if (agreement != NULL)
        g_ptr_array_add(summary->agreements, agreement);
    return agreement != NULL;
}

PfResultSummary *pf_summary_compute(const PfResultView *view, GError **error)
{
    g_autoptr(PfResultSummary) summary = g_new0(PfResultSummary, 1);
    summary->view = view;
    summary->measures = g_new0(PfOverall, view->result->n_measures);
    summary->agreements = g_ptr_array_new_with_free_func((GDestroyNotify)pf_agreement_free);
    if (!pf_overall_compute(view, pf_quantity_of_runs(), &summary->runs, error))
        return NULL;
    for (size_t i = 0; i < view->result->n_measures; i++) {
        if (!add_measure(summary, i, error))
            return NULL;
    }
    summary->matrix = pf_matrix_compute(view, error);
    return summary->matrix != NULL ? g_steal_pointer(&summary) : NULL;
}

void pf_summary_free(PfResultSummary *summary)
{
    g_clear_pointer(&summary->matrix, pf_matrix_free);
    g_ptr_array_unref(summary->agreements);
    g_free(summary->measures);
    g_free(summary);
}
