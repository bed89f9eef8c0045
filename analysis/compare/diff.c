#include "analysis/compare/diff.h"

#include "analysis/compare/settings.h"
#include "analysis/compare/significance.h"
#include "analysis/matrix/matrix.h"
#include "analysis/phrase.h"
#include "common/result/evidence.h"

#include <math.h>

static bool applies_to(const PfResult *result, char *condition, GError **error)
{
    g_autoptr(PfSelection) selection =
        pf_selection_parse(result, (char *[]){condition, NULL}, "--where", error);
    return selection != NULL;
}

/** A condition may name an axis that only one side has. */
static bool select_cells(PfDiff *diff, const PfResult *before, const PfResult *after,
                         GError **error)
{
    g_autoptr(GStrvBuilder) earlier = g_strv_builder_new();
    g_autoptr(GStrvBuilder) later = g_strv_builder_new();
    for (char **text = diff->request->view.where; text != NULL && *text != NULL; text++) {
        const bool suits_after = applies_to(after, *text, NULL);
        if (suits_after)
            g_strv_builder_add(later, *text);
        if (applies_to(before, *text, suits_after ? NULL : error))
            g_strv_builder_add(earlier, *text);
        else if (!suits_after)
            return false;
    }
    diff->conditions = g_strv_builder_end(earlier);
    g_auto(GStrv) conditions = g_strv_builder_end(later);
    diff->selections[0] = pf_selection_parse(before, diff->conditions, "--where", error);
    if (diff->selections[0] != NULL)
        diff->selections[1] = pf_selection_parse(after, conditions, "--where", error);
    return diff->selections[1] != NULL;
}

static bool line_up(PfDiff *diff, const PfResult *before, const PfResult *after, GError **error)
{
    PfPairing *pairing = &diff->pairing;
    pairing->before = (PfSpace){before, diff->selections[0], before->axes, before->n_axes};
    pairing->after = (PfSpace){after, diff->selections[1], after->axes, after->n_axes};
    pairing->cells = diff->alignment = pf_alignment_new(pairing->before, pairing->after, error);
    return diff->alignment != NULL &&
           (diff->alignment->disjoint == NULL ||
            pf_refuse(error, pf_place(after->path, 0),
                      "has no cell in common with %s, since they share no value of the axis '%s'",
                      before->path, diff->alignment->disjoint));
}

/** Compares the measure called @name, if that is not planned yet, and sets its @limit. */
static bool add_measure(PfDiff *diff, const char *name, double limit, PfPlace place, GError **error)
{
    const PfResultMeasure *before =
        pf_result_measure(diff->pairing.before.result, name, place, error);
    if (before == NULL)
        return false;
    for (guint i = 0; i < diff->measures->len; i++) {
        PfMeasureDiff *planned = &g_array_index(diff->measures, PfMeasureDiff, i);
        if (planned->before == before) {
            planned->limit = fmin(planned->limit, limit);
            return true;
        }
    }
    const PfResultMeasure *after = pf_result_measure(diff->pairing.after.result, name, place, NULL);
    if (after == NULL || after->kind != before->kind || after->size == 0 || before->size == 0)
        return pf_refuse(error, place, "only one of the results has '%s'", name);
    const PfMeasureDiff added = {before, after, .limit = limit,
                                 .largest = g_array_new(FALSE, FALSE, sizeof(PfCellChange))};
    g_array_append_val(diff->measures, added);
    return true;
}

static bool choose_measures(PfDiff *diff, GError **error)
{
    const PfResult *results[] = {diff->pairing.before.result, diff->pairing.after.result};
    const char *wanted = diff->request->view.measure;
    if (wanted != NULL)
        return add_measure(diff, wanted, NAN, pf_place("--measure", 0), error);
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < results[side]->n_measures; i++) {
            char *name = results[side]->measures[i].name;
            if ((results[side]->measures[i].kind == PF_RESULT_GRID ||
                 !add_measure(diff, name, NAN, PF_NOWHERE, NULL)) &&
                !g_ptr_array_find_with_equal_func(diff->skipped, name, g_str_equal, NULL))
                g_ptr_array_add(diff->skipped, name);
        }
    }
    return diff->measures->len > 0 ||
           pf_refuse(error, pf_place(results[1]->path, 0),
                     "has no scalar or vector measure in common with %s", results[0]->path);
}

static bool read_limit(PfDiff *diff, const char *text, GError **error)
{
    const PfPlace place = pf_place("--fail-over", 0);
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    double limit = 0;
    if (g_strv_length(parts) != 2 || !pf_number_parse(g_strstrip(parts[1]), &limit) || limit < 0)
        return pf_refuse(error, place, "expected MEASURE=DELTA, such as difficulty=0.2, not '%s'",
                         text);
    return add_measure(diff, g_strstrip(parts[0]), limit, place, error);
}

static void count_scores(const PfPair *pair, void *scores)
{
    for (size_t i = 0; i < pair->width; i++) {
        if (!isnan(pair->change[i]) && pair->noise[i] > 0)
            pf_scores_add(scores, pair->change[i] / pair->noise[i]);
    }
}

bool pf_diff_is_real(const PfDiff *diff, const PfPair *pair, size_t value)
{
    return pair->noise[value] > 0 &&
           fabs(pair->change[value] / pair->noise[value]) >= diff->threshold;
}

static int compare_sizes(const void *first, const void *second)
{
    const double a = fabs(((const PfCellChange *)first)->change);
    const double b = fabs(((const PfCellChange *)second)->change);
    return (a < b) - (a > b);
}

static void keep_largest(GArray *changes, size_t count)
{
    g_array_sort(changes, compare_sizes);
    g_array_set_size(changes, (guint)MIN(changes->len, count));
}

typedef struct {
    const PfDiff *diff;
    PfMeasureDiff *measure;
    PfMatrix *overall;
    double noise_squares;
} Collector;

static void collect_changes(const PfPair *pair, void *data)
{
    Collector *collector = data;
    PfMeasureDiff *measure = collector->measure;
    pf_matrix_add(collector->overall, pair->walk, pair->change, pair->ci95);
    measure->n_one_sided += pair->n_one_sided;
    for (size_t i = 0; i < pair->width; i++) {
        if (isnan(pair->change[i]))
            continue;
        const bool is_over = fabs(pair->change[i]) > measure->limit;
        measure->n_compared++;
        collector->noise_squares += pair->noise[i] * pair->noise[i];
        if (!pf_diff_is_real(collector->diff, pair, i)) {
            measure->n_perhaps_over += is_over;
            measure->n_too_few_runs +=
                is_over &&
                fabs(pair->change[i]) < collector->diff->threshold * pair->least_noise[i];
            continue;
        }
        const PfCellChange change = {pair->walk->cell, i, pair->before[i], pair->change[i],
                                     pair->ci95[i]};
        g_array_append_val(measure->largest, change);
        measure->n_changed++;
        measure->n_over += is_over;
    }
    if (measure->largest->len > 2 * collector->diff->request->most_listed)
        keep_largest(measure->largest, collector->diff->request->most_listed);
}

static bool list_changes(PfDiff *diff, PfMeasureDiff *measure, GError **error)
{
    const PfResultView base = {diff->pairing.before.result, diff->selections[0],
                               .streams = diff->streams};
    const PfResultView view = pf_view_overall(&base, pf_quantity_of(measure->before));
    g_autoptr(PfMatrix) overall = pf_matrix_new(&view, true);
    Collector collector = {diff, measure, .overall = overall};
    if (!pf_visit_pairs(&diff->pairing, measure->before, measure->after, collect_changes,
                        &collector, error))
        return false;
    keep_largest(measure->largest, diff->request->most_listed);
    pf_matrix_finish(overall);
    measure->mean_change = overall->means[0];
    measure->mean_change_ci95 = overall->ci95s[0];
    measure->resolution =
        diff->threshold * sqrt(collector.noise_squares / (double)measure->n_compared);
    diff->n_changed += measure->n_changed;
    return true;
}

/* A grid keeps no spread, so it needs its runs again. Any other measure gains by them. */
static bool replay(PfDiff *diff, GError **error)
{
    const PfPairing *pairing = &diff->pairing;
    const bool shares_streams = pairing->before.result->seed == pairing->after.result->seed &&
                                pairing->before.result->repeatable &&
                                pairing->after.result->repeatable;
    g_autofree PfMeasurePair *wanted = g_new(PfMeasurePair, diff->measures->len);
    size_t count = 0;
    const char *grid = NULL;
    for (guint i = 0; i < diff->measures->len; i++) {
        const PfMeasureDiff *measure = &g_array_index(diff->measures, PfMeasureDiff, i);
        const bool is_grid = measure->before->kind == PF_RESULT_GRID;
        grid = is_grid ? measure->before->name : grid;
        if (is_grid || (shares_streams && diff->request->most_replay_seconds > 0 &&
                        !pf_has_kept_pairs(pairing, measure->before, measure->after)))
            wanted[count++] = (PfMeasurePair){measure->before, measure->after};
    }
    g_autoptr(GError) obstacle = NULL;
    if (count > 0)
        diff->pairing.replayed = pf_replayed_new(
            pairing, wanted, count, diff->request->models,
            grid != NULL ? INFINITY : diff->request->most_replay_seconds, &obstacle);
    if (obstacle != NULL && grid != NULL)
        return pf_refuse(
            error, PF_NOWHERE,
            "to tell change from noise in the grid '%s', its runs must be played again: %s", grid,
            obstacle->message);
    diff->why_unpaired = obstacle != NULL ? g_strdup(obstacle->message) : NULL;
    return true;
}

/** The first pass finds what counts as real among so many comparisons; the second lists it. */
static bool find_changes(PfDiff *diff, GError **error)
{
    PfScores scores = {0};
    for (guint i = 0; i < diff->measures->len; i++) {
        const PfMeasureDiff *measure = &g_array_index(diff->measures, PfMeasureDiff, i);
        if (!pf_visit_pairs(&diff->pairing, measure->before, measure->after, count_scores, &scores,
                            error))
            return false;
    }
    diff->threshold = pf_scores_threshold(&scores);
    for (guint i = 0; i < diff->measures->len; i++) {
        if (!list_changes(diff, &g_array_index(diff->measures, PfMeasureDiff, i), error))
            return false;
    }
    return true;
}

static bool count_failed_runs(PfDiff *diff, size_t side, const PfResult *result, GError **error)
{
    g_autoptr(PfCursor) cursor = pf_cursor_new(result, PF_FAILED_RUNS, "", PF_CURSOR_IN_ORDER);
    for (PfCellWalk walk = pf_walk_start(result, diff->selections[side]);
         cursor != NULL && !walk.is_done; pf_walk_next(&walk)) {
        const double *count = pf_cursor_at(cursor, walk.cell, error);
        if (count == NULL)
            return false;
        diff->n_failed_runs[side] += *count > 0 ? (uint64_t)fmin(*count, UINT32_MAX) : 0;
    }
    return true;
}

PfDiff *pf_diff_compute(const PfResult *before, const PfResult *after, const PfDiffRequest *request,
                        GError **error)
{
    g_autoptr(PfDiff) diff = g_new0(PfDiff, 1);
    diff->request = request;
    diff->measures = g_array_new(FALSE, FALSE, sizeof(PfMeasureDiff));
    diff->skipped = g_ptr_array_new();
    if (!select_cells(diff, before, after, error) || !line_up(diff, before, after, error) ||
        !choose_measures(diff, error) || !count_failed_runs(diff, 0, before, error) ||
        !count_failed_runs(diff, 1, after, error))
        return NULL;
    for (char **limit = request->limits; limit != NULL && *limit != NULL; limit++) {
        if (!read_limit(diff, *limit, error))
            return NULL;
    }
    diff->settings = pf_settings_compare(before, after, error);
    diff->streams = diff->settings != NULL ? pf_streams_new(before, error) : NULL;
    return diff->streams != NULL && replay(diff, error) && find_changes(diff, error)
               ? g_steal_pointer(&diff)
               : NULL;
}

void pf_diff_free(PfDiff *diff)
{
    for (guint i = 0; i < diff->measures->len; i++)
        g_array_unref(g_array_index(diff->measures, PfMeasureDiff, i).largest);
    g_array_unref(diff->measures);
    g_ptr_array_unref(diff->skipped);
    g_clear_pointer(&diff->settings, g_ptr_array_unref);
    g_strfreev(diff->conditions);
    g_free(diff->why_unpaired);
    g_clear_pointer(&diff->pairing.replayed, pf_replayed_free);
    g_clear_pointer(&diff->selections[0], pf_selection_free);
    g_clear_pointer(&diff->selections[1], pf_selection_free);
    g_clear_pointer(&diff->alignment, pf_alignment_free);
    g_clear_pointer(&diff->streams, pf_streams_free);
    g_free(diff);
}

static void add_count(GPtrArray *reasons, size_t count, const char *noun, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/** Adds "@format in 3 cells", unless @count is 0. */
static void add_count(GPtrArray *reasons, size_t count, const char *noun, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *where = pf_phrase_count(count, noun);
    if (count > 0)
        g_ptr_array_add(reasons, g_strdup_printf("%s in %s", what, where));
}

bool pf_diff_check_limits(const PfDiff *diff, GError **error)
{
    g_autoptr(GPtrArray) breaches = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) gaps = g_ptr_array_new_with_free_func(g_free);
    if (diff->request->limits == NULL)
        return true;
    add_count(gaps, diff->alignment->n_only_before, "cell", "only %s has results",
              diff->pairing.before.result->path);
    add_count(gaps, diff->alignment->n_only_after, "cell", "only %s has results",
              diff->pairing.after.result->path);
    add_count(gaps, diff->n_failed_runs[0] + diff->n_failed_runs[1], "run", "the simulator failed");
    for (guint i = 0; i < diff->measures->len; i++) {
        const PfMeasureDiff *measure = &g_array_index(diff->measures, PfMeasureDiff, i);
        const char *name = measure->before->name;
        const char *noun = measure->before->kind == PF_RESULT_SCALAR ? "cell" : "value";
        if (isnan(measure->limit))
            continue;
        if (measure->n_compared == 0)
            return pf_refuse(error, pf_place("--fail-over", 0),
                             "no cell has '%s' in both results, so nothing was checked", name);
        add_count(breaches, measure->n_over, noun, "%s changed by more than %s", name,
                  pf_number_text(measure->limit).text);
        add_count(gaps, measure->n_one_sided, noun, "one side lacks %s", name);
        add_count(gaps, measure->n_too_few_runs, noun,
                  "%s differs by more than %s, with too few runs to tell why,", name,
                  pf_number_text(measure->limit).text);
    }
    g_autofree char *breached = pf_phrase_list(breaches), *unchecked = pf_phrase_list(gaps);
    if (breaches->len > 0)
        return pf_fail(error, "--fail-over: %s", breached);
    return gaps->len == 0 || diff->request->allows_partial ||
           pf_fail(error,
                   "--fail-over could not check everything: %s. --allow-partial accepts that",
                   unchecked);
}
