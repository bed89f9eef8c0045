#include "analysis/compare/diff.h"

#include "analysis/compare/settings.h"
#include "analysis/phrase.h"
#include "analysis/plot/chart.h"

#include <math.h>

enum { MOST_SETTINGS = 3, WIDEST_VALUE = 24 };

typedef struct {
    const PfDiff *diff;
    PfMatrix *changes;
    PfMatrix *marks; /* The share of each entry's cells that really changed. */
    double *flags;
} Gatherer;

static void gather(const PfPair *pair, void *data)
{
    const Gatherer *gatherer = data;
    for (size_t i = 0; i < pair->width; i++)
        gatherer->flags[i] = pf_diff_is_real(gatherer->diff, pair, i);
    pf_matrix_add(gatherer->changes, pair->walk, pair->change, pair->ci95);
    pf_matrix_add(gatherer->marks, pair->walk, gatherer->flags, NULL);
}

static const PfMeasureDiff *measure_to_draw(const PfDiff *diff)
{
    for (guint i = 0; diff->request->view.measure == NULL && i < diff->measures->len; i++) {
        if (g_array_index(diff->measures, PfMeasureDiff, i).n_changed > 0)
            return &g_array_index(diff->measures, PfMeasureDiff, i);
    }
    return &g_array_index(diff->measures, PfMeasureDiff, 0);
}

static char *describe_settings(const GPtrArray *settings)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < MIN(settings->len, MOST_SETTINGS); i++) {
        const PfSettingChange *change = settings->pdata[i];
        g_autofree char *before =
            pf_phrase_line(change->before ? change->before : "not set", WIDEST_VALUE);
        g_autofree char *after =
            pf_phrase_line(change->after ? change->after : "not set", WIDEST_VALUE);
        g_ptr_array_add(parts, g_strdup_printf("%s: %s → %s", change->name, before, after));
    }
    if (settings->len > MOST_SETTINGS)
        g_ptr_array_add(parts, pf_phrase_count(settings->len - MOST_SETTINGS, "more difference"));
    return settings->len > 0 ? pf_phrase_list(parts) : g_strdup("The jobs are the same");
}

static void replace(char **text, char *replacement)
{
    g_free(*text);
    *text = replacement;
}

static void reword(PfChart *chart, const PfDiff *diff, const PfMeasureDiff *measure)
{
    g_autofree char *before = g_filename_display_basename(diff->pairing.before.result->path);
    g_autofree char *after = g_filename_display_basename(diff->pairing.after.result->path);
    g_autofree char *compared = pf_phrase_count(
        measure->n_compared, measure->before->kind == PF_RESULT_SCALAR ? "cell" : "value");
    const char *conditions = pf_selection_text(diff->pairing.before.selection);
    chart->title[0] = measure->before->name[0];
    replace(&chart->title, g_strconcat("Change in ", chart->title, NULL));
    replace(&chart->subtitle, describe_settings(diff->settings));
    replace(&chart->value_caption, pf_phrase_caption("change", measure->before->units));
    replace(&chart->footnote,
            g_strdup_printf("From %s to %s%s%s: %s of %s changed by more than noise.", before,
                            after, *conditions != '\0' ? " where " : "", conditions,
                            pf_count_text(measure->n_changed).text, compared));
}

bool pf_diff_plot(const PfDiff *diff, const char *path, GError **error)
{
    const PfMeasureDiff *measure = measure_to_draw(diff);
    PfViewRequest request = diff->request->view;
    request.measure = measure->before->name;
    request.where = diff->conditions;
    g_autoptr(PfResultView) view =
        pf_view_new(diff->pairing.before.result, &request, PF_CHART_ROOM, error);
    if (view == NULL)
        return false;

    g_autoptr(PfMatrix) changes = pf_matrix_new(view, true);
    g_autoptr(PfMatrix) marks = pf_matrix_new(view, false);
    g_autofree double *flags = g_new(double, measure->before->size);
    if (!pf_visit_pairs(&diff->pairing, measure->before, measure->after, gather,
                        &(Gatherer){diff, changes, marks, flags}, error))
        return false;
    pf_matrix_finish(changes);
    pf_matrix_finish(marks);

    g_autoptr(PfChart) chart = pf_chart_new(changes, error);
    if (chart == NULL)
        return false;
    chart->shows_change = true;
    chart->marks = marks->means;
    reword(chart, diff, measure);
    return pf_plot_matrix(chart, path, error);
}
