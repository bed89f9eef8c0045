#include "analysis/json.h"
#include "analysis/matrix/remarks.h"
#include "analysis/show/summary.h"

enum { MOST_LISTED_VALUES = 10000 };

static json_t *axis_json(const PfResult *result, const PfResultColumn *axis)
{
    json_t *values = axis->length <= MOST_LISTED_VALUES ? json_array() : json_null();
    for (size_t i = 0; json_is_array(values) && i < axis->length; i++)
        json_array_append_new(values, pf_json_entry(axis, i));
    json_t *descriptors = json_array();
    for (guint i = 0; i < result->descriptors->len; i++) {
        const PfResultColumn *column = result->descriptors->pdata[i];
        if (column->dimension == axis)
            json_array_append_new(descriptors, pf_json_text(column->name));
    }
    return json_pack("{ss so ss? so so}", "name", axis->name, "length", pf_json_count(axis->length),
                     "units", axis->units, "values", values, "descriptors", descriptors);
}

static json_t *measure_json(const PfResultMeasure *measure, const PfOverall *overall)
{
    static const char *const kinds[] = {
        [PF_RESULT_SCALAR] = "scalar", [PF_RESULT_VECTOR] = "vector", [PF_RESULT_GRID] = "grid"};
    json_t *dimensions = json_array();
    for (size_t i = 0; i < measure->n_dimensions; i++)
        json_array_append_new(dimensions, pf_json_text(measure->dimensions[i]->name));
    json_t *could_be = overall->n_failed_runs == 0
                           ? NULL
                           : json_pack("[oo]", pf_json_number(overall->could_be[0]),
                                       pf_json_number(overall->could_be[1]));
    return json_pack("{ss ss ss? ss so so so sb so so so*}", "name", measure->name, "long_name",
                     measure->long_name, "units", measure->units, "kind", kinds[measure->kind],
                     "dimensions", dimensions, "mean", pf_json_number(overall->mean), "ci95",
                     pf_json_number(overall->ci95), "approximate", measure->is_approximate,
                     "lowest", pf_json_number(overall->low), "highest",
                     pf_json_number(overall->high), "could_be", could_be);
}

static json_t *agreement_json(const PfAgreement *agreement)
{
    json_t *bands = json_array();
    for (size_t i = 0; i < agreement->n_bands; i++) {
        const PfCalibrationBand *band = &agreement->bands[i];
        json_array_append_new(bands,
                              json_pack("{so so so so}", "cases", pf_json_count(band->n_cases),
                                        "simulated", pf_json_number(band->simulated), "observed",
                                        pf_json_number(band->observed), "observed_ci95",
                                        pf_json_number(band->observed_ci95)));
    }
    return json_pack("{ss so so so so so so so}", "measure", agreement->measure->name, "cases",
                     pf_json_count(agreement->n_cases), "rmse", pf_json_number(agreement->rmse),
                     "mae", pf_json_number(agreement->mean_absolute_error), "bias",
                     pf_json_number(agreement->bias), "bias_ci95",
                     pf_json_number(agreement->bias_ci95), "spearman",
                     pf_json_number(agreement->spearman), "calibration", bands);
}

static json_t *side_json(const PfGrouping *side)
{
    if (side->column == NULL)
        return json_null();
    json_t *values = json_array();
    for (size_t i = 0; i < side->count; i++)
        json_array_append_new(values, side->starts != NULL ? pf_json_number(side->starts[i])
                                                           : pf_json_text(side->labels[i]));
    return json_pack("{ss so so so}", "name", side->column->name, "values", values, "cut_off",
                     pf_json_count(side->n_cut), "bin_width",
                     side->bin_width > 0 ? pf_json_number(side->bin_width) : json_null());
}

/** Nests one list for each side in use, with x innermost. */
static json_t *entries_json(const PfMatrix *matrix, const double *values)
{
    json_t *items = json_array();
    for (size_t i = 0; i < matrix->n_entries; i++)
        json_array_append_new(items, pf_json_number(values[i]));
    for (size_t side = 0; side < PF_SIDES; side++) {
        const PfGrouping *grouping = &matrix->view->sides[side];
        if (grouping->column == NULL)
            continue;
        json_t *lists = json_array();
        for (size_t i = 0; i < json_array_size(items); i++) {
            if (i % grouping->count == 0)
                json_array_append_new(lists, json_array());
            json_array_append(json_array_get(lists, i / grouping->count), json_array_get(items, i));
        }
        json_decref(items);
        items = lists;
    }
    json_t *outermost = json_incref(json_array_get(items, 0));
    json_decref(items);
    return outermost;
}

static json_t *failures_json(const PfMatrix *matrix)
{
    const PfFailures *failures = &matrix->failures;
    return failures->n_runs == 0
               ? NULL
               : json_pack("{so so so}", "share", entries_json(matrix, failures->shares), "low",
                           entries_json(matrix, failures->lows), "high",
                           entries_json(matrix, failures->highs));
}

static json_t *matrix_json(const PfMatrix *matrix)
{
    const PfResultView *view = matrix->view;
    g_autofree char *name = pf_quantity_name(&view->quantity);
    g_autoptr(GPtrArray) names = pf_remarks_averaged(view);
    json_t *averaged = json_array();
    for (guint i = 0; i < names->len; i++)
        json_array_append_new(averaged, pf_json_text(names->pdata[i]));
    g_autofree double *counts = g_new(double, matrix->n_entries);
    for (size_t i = 0; i < matrix->n_entries; i++)
        counts[i] = (double)matrix->averages[i].count;
    return json_pack("{ss sb so so so so so so so so*}", "measure", name, "approximate",
                     pf_matrix_is_approximate(matrix), "x", side_json(&view->sides[PF_SIDE_X]), "y",
                     side_json(&view->sides[PF_SIDE_Y]), "panels",
                     side_json(&view->sides[PF_SIDE_PANELS]), "averaged_over", averaged, "mean",
                     entries_json(matrix, matrix->means), "ci95",
                     entries_json(matrix, matrix->ci95s), "cells", entries_json(matrix, counts),
                     "failed", failures_json(matrix));
}

void pf_summary_print_json(FILE *out, const PfResultSummary *summary)
{
    const PfResult *result = summary->view->result;
    json_t *axes = json_array();
    for (size_t i = 0; i < result->n_axes; i++)
        json_array_append_new(axes, axis_json(result, result->axes[i]));
    json_t *measures = json_array();
    for (size_t i = 0; i < result->n_measures; i++)
        json_array_append_new(measures, measure_json(&result->measures[i], &summary->measures[i]));
    json_t *observed = json_array();
    for (guint i = 0; i < summary->agreements->len; i++)
        json_array_append_new(observed, agreement_json(summary->agreements->pdata[i]));

    pf_json_print(
        out,
        json_pack("{so ss ss sI sb sb so so so so so so so}", "file", pf_json_text(result->path),
                  "model", result->model, "model_version", result->model_version, "seed",
                  (json_int_t)result->seed, "complete", result->complete, "repeatable",
                  result->repeatable, "cells", pf_json_count(summary->runs.count), "runs",
                  pf_json_count(pf_total_runs(&summary->runs)), "failed_runs",
                  pf_json_count(summary->runs.n_failed_runs), "axes", axes, "measures", measures,
                  "observed", observed, "matrix", matrix_json(summary->matrix)));
}
