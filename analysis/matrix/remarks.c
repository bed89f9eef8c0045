#include "analysis/matrix/remarks.h"

#include "analysis/phrase.h"

#include <math.h>

static bool is_spelt_out(const PfResultView *view, const PfResultColumn *dimension)
{
    for (size_t side = 0; side < PF_SIDES; side++) {
        const PfGrouping *grouping = &view->sides[side];
        if (grouping->column && grouping->column->dimension == dimension && !grouping->is_merged)
            return true;
    }
    return pf_selection_count(view->selection, dimension) == 1;
}

GPtrArray *pf_remarks_averaged(const PfResultView *view)
{
    const PfResultColumn *dimensions[PF_RESULT_MAX_RANK];
    const size_t count = pf_view_dimensions(view, dimensions);
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        if (!is_spelt_out(view, dimensions[i]))
            g_ptr_array_add(names, dimensions[i]->name);
    }
    return names;
}

static void remark_on_averaging(GString *text, const PfResultView *view)
{
    const PfResultColumn *dimensions[PF_RESULT_MAX_RANK];
    const size_t count = pf_view_dimensions(view, dimensions);
    g_autoptr(GPtrArray) hidden = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) merged = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        const PfNumberText kept = pf_count_text(pf_selection_count(view->selection, dimensions[i]));
        if (is_spelt_out(view, dimensions[i]))
            continue;
        if (pf_view_shows(view, dimensions[i]))
            g_ptr_array_add(merged, dimensions[i]->name);
        else
            g_ptr_array_add(hidden,
                            g_strdup_printf("%s (%s values)", dimensions[i]->name, kept.text));
    }
    g_autofree char *hidden_list = pf_phrase_list(hidden);
    g_autofree char *merged_list = pf_phrase_list(merged);
    if (hidden->len > 0)
        g_string_append_printf(text, "Averaged over %s. ", hidden_list);
    if (merged->len > 0)
        g_string_append_printf(text, "Values of %s that fall together are averaged. ", merged_list);
}

char *pf_remarks_on_layout(const PfResultView *view)
{
    GString *text = g_string_new("");
    remark_on_averaging(text, view);
    for (size_t side = 0; side < PF_SIDES; side++) {
        const PfGrouping *grouping = &view->sides[side];
        if (grouping->bin_width > 0)
            g_string_append_printf(text, "Bins of %s are %s wide. ", grouping->column->name,
                                   pf_phrase_number(grouping->bin_width).text);
        else if (grouping->is_binned)
            g_string_append_printf(text, "Bins of %s grow with its value. ",
                                   grouping->column->name);
        if (grouping->n_cut > 0)
            g_string_append_printf(
                text, "Only the first %s values of %s fit; choose others with --where. ",
                pf_count_text(grouping->count).text, grouping->column->name);
        if (grouping->n_left_out > 0) {
            g_autofree char *cases = pf_phrase_count(grouping->n_left_out, "case");
            g_string_append_printf(text, "Left out: %s with no %s. ", cases,
                                   grouping->column->name);
        }
    }
    return g_strchomp(g_string_free(text, FALSE));
}

char *pf_remarks_on_intervals(const PfMatrix *matrix)
{
    double narrowest = INFINITY;
    double widest = 0;
    bool is_any_unknown = false;
    for (size_t i = 0; i < matrix->n_entries; i++) {
        narrowest = fmin(narrowest, matrix->ci95s[i]);
        widest = fmax(widest, matrix->ci95s[i]);
        is_any_unknown |= isfinite(matrix->means[i]) && isnan(matrix->ci95s[i]);
    }
    if (!matrix->has_intervals)
        return g_strdup("");
    if (!isfinite(narrowest))
        return g_strdup(
            pf_matrix_is_approximate(matrix)
                ? "There are no intervals: the measure has no range, and its runs agree."
                : "There are too few runs for 95% intervals.");
    const PfNumberText from = pf_phrase_rounded(narrowest, narrowest / 10);
    const PfNumberText to = pf_phrase_rounded(widest, widest / 10);
    const char *rest = is_any_unknown ? "; some values have none" : "";
    const char *kind = pf_matrix_is_approximate(matrix) ? "Approximate 95%" : "95%";
    if (g_str_equal(from.text, to.text))
        return g_strdup_printf("%s intervals are ±%s%s.", kind, to.text, rest);
    return g_strdup_printf("%s intervals run from ±%s to ±%s%s.", kind, from.text, to.text, rest);
}

char *pf_remarks_on_drawn_intervals(const PfMatrix *matrix, const char *marks)
{
    if (!matrix->has_intervals)
        return g_strdup("");
    return g_strdup_printf("%s are %s95%% intervals.", marks,
                           pf_matrix_is_approximate(matrix) ? "approximate " : "");
}

char *pf_remarks_on_approximate(const GPtrArray *names)
{
    g_autofree char *list = pf_phrase_list(names);
    if (names->len == 0)
        return g_strdup("");
    return g_strdup_printf("Intervals of %s are approximate: with no range to go by, they may miss "
                           "rare outcomes. A job can give `ranges`.",
                           list);
}

char *pf_remarks_on_approximate_measures(const PfResult *result, bool only_scalars)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < result->n_measures; i++) {
        const PfResultMeasure *measure = &result->measures[i];
        if (measure->is_approximate && (!only_scalars || measure->kind == PF_RESULT_SCALAR))
            g_ptr_array_add(names, measure->name);
    }
    return pf_remarks_on_approximate(names);
}

char *pf_remarks_on_range(double low, double high)
{
    const double step = fmax(high - low, 1e-4 * fabs(high)) / 10;
    return isnan(low) ? g_strdup("")
                      : g_strdup_printf("%s to %s", pf_phrase_rounded(low, step).text,
                                        pf_phrase_rounded(high, step).text);
}

static char *name_entry(const PfMatrix *matrix, size_t entry)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (size_t side = 0; side < PF_SIDES; entry /= matrix->view->sides[side++].count) {
        const PfGrouping *grouping = &matrix->view->sides[side];
        if (grouping->column != NULL)
            g_string_append_printf(name, "%s%s = %s", name->len > 0 ? ", " : " at ",
                                   grouping->column->name,
                                   grouping->labels[entry % grouping->count]);
    }
    return g_strdup(name->str);
}

/* Where all failed, the range is only the measure's own, so those come last. */
static int most_failed_first(const void *a, const void *b, void *shares)
{
    const double first = fmod(((double *)shares)[*(const size_t *)a], 1);
    const double second = fmod(((double *)shares)[*(const size_t *)b], 1);
    return (first < second) - (first > second);
}

char *pf_remarks_on_failures(const PfMatrix *matrix, const char *marks, size_t most_listed)
{
    const PfFailures *failures = &matrix->failures;
    const PfQuantity *quantity = &matrix->view->quantity;
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < matrix->n_entries; i++)
        if (pf_matrix_has_failed(matrix, i))
            g_array_append_val(entries, i);
    if (entries->len == 0 || pf_view_is_map(matrix->view))
        return g_strdup("");
    g_array_sort_with_data(entries, most_failed_first, failures->shares);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s mark where runs failed.", marks);
    if (quantity->kind != PF_QUANTITY_MEAN || pf_quantity_is_grid(quantity))
        return g_string_free(text, FALSE);
    if (isnan(quantity->measure->low))
        g_string_append(text, " With those, the mean could be anything; a job can give `ranges`.");
    for (size_t i = 0; !isnan(quantity->measure->low) && i < MIN(entries->len, most_listed); i++) {
        const size_t entry = g_array_index(entries, size_t, i);
        g_autofree char *range = pf_remarks_on_range(failures->lows[entry], failures->highs[entry]);
        g_autofree char *place = name_entry(matrix, entry);
        const char *end = i + 1 == entries->len ? "." : i + 1 == most_listed ? "; and so on." : ";";
        g_string_append_printf(text, "%s %s%s%s", i == 0 ? " With those, the mean could be" : "",
                               range, place, end);
    }
    return g_string_free(text, FALSE);
}

char *pf_remarks_on_runs(const PfOverall *runs)
{
    g_autofree char *cells = pf_phrase_count(runs->count, "cell");
    g_autofree char *total = pf_phrase_count(pf_total_runs(runs), "run");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s, %s", cells, total);
    if (runs->count != 1 && runs->low == runs->high)
        g_string_append_printf(text, " (%s each)", pf_phrase_number(runs->low).text);
    else if (runs->count != 1)
        g_string_append_printf(text, " (%s to %s each)", pf_phrase_number(runs->low).text,
                               pf_phrase_number(runs->high).text);
    if (runs->n_failed_runs > 0)
        g_string_append_printf(text, ", of which %s failed",
                               pf_count_text(runs->n_failed_runs).text);
    return g_string_free(text, FALSE);
}
