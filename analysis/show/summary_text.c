#include "analysis/matrix/remarks.h"
#include "analysis/phrase.h"
#include "analysis/show/summary.h"
#include "analysis/show/terminal_matrix.h"
#include "analysis/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { MOST_LISTED_VALUES = 6, WIDEST_VALUE = 28 };

static void print_heading(FILE *out, const PfResultSummary *summary)
{
    const PfResult *result = summary->view->result;
    const char *conditions = pf_selection_text(summary->view->selection);
    g_autofree char *runs = pf_remarks_on_runs(&summary->runs);
    pf_say(out, "%s: %s (version %s), seed %" PRId64, result->path, result->model,
           result->model_version, result->seed);
    pf_say(out, "%s%s%s", runs, *conditions != '\0' ? " where " : "", conditions);
    if (!result->complete)
        pf_say(out, "This result is partial: some cells lack runs.");
    if (summary->runs.n_failed_runs > 0)
        pf_say(out, "Means leave the failed runs out; `playfarm findings` says why they failed.");
    if (!result->repeatable)
        pf_say(out, "Its simulator does not repeat: the same job may give other numbers.");
}

static char *sample_of_values(const PfResultColumn *axis)
{
    GString *text = g_string_new("");
    const bool is_cut = axis->length > MOST_LISTED_VALUES;
    for (size_t i = 0; i < axis->length; i++) {
        const bool skips = is_cut && i == (axis->is_text ? 1 : 2);
        if (skips)
            i = axis->length - 1;
        PfNumberText buffer;
        g_autofree char *value =
            pf_phrase_line(pf_result_column_text(axis, i, &buffer), WIDEST_VALUE);
        g_string_append_printf(text, "%s%s", skips ? " … " : i > 0 ? ", " : "", value);
    }
    return g_string_free(text, FALSE);
}

static void print_descriptors(FILE *out, const PfResult *result, const PfResultColumn *axis)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    size_t n_parameters = 0;
    for (guint i = 0; i < result->descriptors->len; i++) {
        const PfResultColumn *column = result->descriptors->pdata[i];
        if (column->dimension == axis &&
            (column->role != PF_COLUMN_PARAMETER || n_parameters++ < 2))
            g_ptr_array_add(names, g_strdup(column->name));
    }
    if (n_parameters > 2)
        g_ptr_array_add(names, pf_phrase_count(n_parameters - 2, "more parameter"));
    g_autofree char *list = pf_phrase_list(names);
    if (names->len > 0)
        pf_say(out, "Cases of %s have %s.", axis->name, list);
}

static void print_axes(FILE *out, const PfResult *result)
{
    if (result->n_axes == 0)
        return;
    g_autoptr(PfTable) table = pf_table_new("lrl");
    pf_table_add(table, "axis");
    pf_table_add(table, "length");
    pf_table_add(table, "values");
    for (size_t i = 0; i < result->n_axes; i++) {
        const PfResultColumn *axis = result->axes[i];
        pf_table_take(table, pf_phrase_caption(axis->name, axis->units));
        pf_table_add(table, pf_count_text(axis->length).text);
        pf_table_take(table, sample_of_values(axis));
    }
    fputc('\n', out);
    pf_table_print(out, table);
    if (result->descriptors->len > 0)
        fputc('\n', out);
    for (size_t i = 0; i < result->n_axes; i++)
        print_descriptors(out, result, result->axes[i]);
}

static char *describe_shape(const PfResultMeasure *measure)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < measure->n_dimensions; i++)
        g_ptr_array_add(names, measure->dimensions[i]->name);
    g_autofree char *list = pf_phrase_list(names);
    if (measure->kind == PF_RESULT_SCALAR)
        return g_strdup(measure->bins != NULL ? "has a histogram" : "");
    return g_strdup_printf("%s %s", measure->kind == PF_RESULT_GRID ? "a grid by" : "averaged over",
                           list);
}

static void print_measures(FILE *out, const PfResultSummary *summary)
{
    const PfResult *result = summary->view->result;
    const bool has_extremes = summary->runs.count > 1;
    const bool has_failures = summary->runs.n_failed_runs > 0;
    static const char *const columns[2][2] = {{"lrl", "lrrl"}, {"lrrrl", "lrrrrl"}};
    g_autoptr(PfTable) table = pf_table_new(columns[has_extremes][has_failures]);
    pf_table_add(table, "measure");
    pf_table_add(table, "mean ± 95%");
    if (has_failures)
        pf_table_add(table, "with failed runs");
    if (has_extremes) {
        pf_table_add(table, "lowest cell");
        pf_table_add(table, "highest cell");
    }
    pf_table_add(table, "");
    for (size_t i = 0; i < result->n_measures; i++) {
        const PfResultMeasure *measure = &result->measures[i];
        const PfOverall *overall = &summary->measures[i];
        pf_table_take(table, pf_phrase_caption(measure->name, measure->units));
        pf_table_take(table, pf_phrase_estimate(overall->mean, overall->ci95));
        if (has_failures)
            pf_table_take(table,
                          isnan(overall->could_be[0])
                              ? g_strdup("unbounded")
                              : pf_remarks_on_range(overall->could_be[0], overall->could_be[1]));
        if (has_extremes) {
            pf_table_add(table, pf_phrase_number(overall->low).text);
            pf_table_add(table, pf_phrase_number(overall->high).text);
        }
        pf_table_take(table, describe_shape(measure));
    }
    fputc('\n', out);
    pf_table_print(out, table);
    g_autofree char *approximate = pf_remarks_on_approximate_measures(result, false);
    pf_say(out, "%s", approximate);
}

static void print_calibration(FILE *out, const PfAgreement *agreement)
{
    g_autoptr(PfTable) table = pf_table_new("rrr");
    pf_table_add(table, "simulated");
    pf_table_add(table, "observed ± 95%");
    pf_table_add(table, "cases");
    for (size_t i = 0; i < agreement->n_bands; i++) {
        const PfCalibrationBand *band = &agreement->bands[i];
        pf_table_add(table, pf_phrase_number(band->simulated).text);
        pf_table_take(table, pf_phrase_estimate(band->observed, band->observed_ci95));
        pf_table_add(table, pf_count_text(band->n_cases).text);
    }
    fputc('\n', out);
    pf_say(out, "Calibration of %s, in bands of like simulated value", agreement->measure->name);
    pf_table_print(out, table);
}

static void print_agreements(FILE *out, const PfResultSummary *summary)
{
    static const char *const headings[] = {"measure",   "cases",      "RMSE",
                                           "mean miss", "bias ± 95%", "rank correlation"};
    if (summary->agreements->len == 0)
        return;
    g_autoptr(PfTable) table = pf_table_new("lrrrrr");
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        pf_table_add(table, headings[i]);
    const PfAgreement *chosen = summary->agreements->pdata[0];
    for (guint i = 0; i < summary->agreements->len; i++) {
        const PfAgreement *agreement = summary->agreements->pdata[i];
        pf_table_add(table, agreement->measure->name);
        pf_table_add(table, pf_count_text(agreement->n_cases).text);
        pf_table_add(table, pf_phrase_number(agreement->rmse).text);
        pf_table_add(table, pf_phrase_number(agreement->mean_absolute_error).text);
        pf_table_take(table, pf_phrase_estimate(agreement->bias, agreement->bias_ci95));
        pf_table_add(table, pf_phrase_rounded(agreement->spearman, 0.001).text);
        if (agreement->measure == summary->view->quantity.measure)
            chosen = agreement;
    }
    g_autofree char *remark = pf_agreement_remark(chosen, summary->view);
    fputc('\n', out);
    pf_say(out, "Simulated against observed (bias is simulated minus observed). %s", remark);
    pf_table_print(out, table);
    if (chosen->n_bands > 1)
        print_calibration(out, chosen);
}

void pf_summary_print(FILE *out, const PfResultSummary *summary)
{
    print_heading(out, summary);
    print_axes(out, summary->view->result);
    print_measures(out, summary);
    print_agreements(out, summary);
    const PfResultView *view = summary->view;
    if (summary->matrix->n_entries > 1 || view->sides[PF_SIDE_X].column != NULL ||
        view->quantity.kind != PF_QUANTITY_MEAN || view->quantity.n_dimensions > 0)
        pf_print_matrix(out, summary->matrix);
}
