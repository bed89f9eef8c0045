#include "analysis/findings/failed_runs.h"

#include "analysis/matrix/walk.h"
#include "analysis/phrase.h"
#include "common/job/failures.h"
#include "common/result/evidence.h"

enum { MOST_GROUPS = 20, WIDEST_WORDS = 200, MOST_POSITIONS_NAMED = 4, LEAST_FOR_A_TREND = 5 };
#define BY_CHANCE 0.02 /* A pattern that is likelier than this by chance is not mentioned. */
#define TREND_DEVIATIONS 4.0

/** The runs at each position of each axis. */
typedef struct {
    double *at[PF_RESULT_MAX_RANK];
    size_t n_axes;
    double total;
} Runs;

static const char *last_line(const PfKeptRun *run)
{
    const char *newline = strrchr(run->last_words, '\n');
    return newline != NULL ? newline + 1 : run->last_words;
}

/* One bug's runs differ in their numbers and addresses. Returns arrays of runs, in order. */
static GPtrArray *group_by_last_words(const GPtrArray *kept)
{
    g_autoptr(GRegex) numbers = g_regex_new("0x[0-9a-fA-F]+|[0-9]+", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (size_t i = 0; i < kept->len; i++) {
        const PfKeptRun *run = kept->pdata[i];
        if (!pf_run_has_failed(run))
            continue;
        g_autofree char *words =
            g_regex_replace_literal(numbers, last_line(run), -1, 0, "0", 0, NULL);
        g_autofree char *cause = g_regex_replace_literal(numbers, run->cause, -1, 0, "0", 0, NULL);
        g_autofree char *key = g_strdup_printf("%s\n%.100s", cause, words);
        GPtrArray *group = g_hash_table_lookup(known, key);
        if (group == NULL) {
            g_ptr_array_add(groups, group = g_ptr_array_new());
            g_hash_table_insert(known, g_steal_pointer(&key), group);
        }
        g_ptr_array_add(group, (void *)run);
    }
    return groups;
}

static int largest_first(const void *first, const void *second)
{
    const guint a = (*(GPtrArray *const *)first)->len, b = (*(GPtrArray *const *)second)->len;
    return (a < b) - (a > b);
}

static Runs count_runs(PfFindingsContext *context)
{
    const PfResult *result = context->result;
    Runs runs = {.n_axes = result->n_axes};
    for (size_t axis = 0; axis < runs.n_axes; axis++)
        runs.at[axis] = g_new0(double, result->axes[axis]->length);
    g_autoptr(PfCursor) cursor = pf_cursor_new(result, "runs", "", PF_CURSOR_IN_ORDER);
    for (size_t cell = 0; cell < result->n_cells && context->error == NULL; cell++) {
        const double *count = pf_cursor_at(cursor, cell, &context->error);
        size_t indices[PF_RESULT_MAX_RANK];
        pf_result_locate(result, cell, indices);
        for (size_t axis = 0; count != NULL && axis < runs.n_axes; axis++)
            runs.at[axis][indices[axis]] += *count;
        runs.total += count != NULL ? *count : 0;
    }
    return runs;
}

/** One group's failures along one axis. */
typedef struct {
    PfFindingsContext *context;
    size_t axis, length;
    const double *runs, *failed;
    double all_runs, all_failed;
} Spread;

/* Any few failures lie at a few positions; only the further ones that fall there too are a sign. */
static const char *name_only_positions(const Spread *spread)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    double runs = 0;
    for (size_t i = 0; i < spread->length && names->len <= MOST_POSITIONS_NAMED; i++) {
        if (spread->failed[i] == 0)
            continue;
        g_ptr_array_add(names, (char *)pf_findings_position(spread->context, spread->axis, i));
        runs += spread->runs[i];
    }
    if (names->len > MOST_POSITIONS_NAMED ||
        pow(runs / spread->all_runs, spread->all_failed - names->len) > BY_CHANCE)
        return NULL;
    g_ptr_array_add(names, NULL);
    return pf_findings_keep(spread->context, g_strjoinv(" or ", (char **)names->pdata));
}

static const char *name_only_stretch(const Spread *spread)
{
    const PfResultColumn *axis = spread->context->result->axes[spread->axis];
    double low = INFINITY, high = -INFINITY, runs = 0;
    if (axis->is_text || axis->lists_cases)
        return NULL;
    for (size_t i = 0; i < spread->length; i++) {
        low = spread->failed[i] > 0 ? fmin(low, axis->numbers[i]) : low;
        high = spread->failed[i] > 0 ? fmax(high, axis->numbers[i]) : high;
    }
    for (size_t i = 0; i < spread->length; i++)
        runs += axis->numbers[i] >= low && axis->numbers[i] <= high ? spread->runs[i] : 0;
    if (pow(runs / spread->all_runs, spread->all_failed - 2) * spread->all_failed > BY_CHANCE)
        return NULL;
    return pf_findings_keep(spread->context,
                            g_strdup_printf("%s from %s to %s", axis->name,
                                            pf_number_text(low).text, pf_number_text(high).text));
}

static const char *name_likeliest_position(const Spread *spread)
{
    const char *name = NULL;
    double most = TREND_DEVIATIONS;
    for (size_t i = 0; i < spread->length; i++) {
        const double share = spread->runs[i] / spread->all_runs,
                     expected = share * spread->all_failed;
        /* Roots, as rare events are far from normal. */
        const double deviations = 2 * (sqrt(spread->failed[i]) - sqrt(expected)) / sqrt(1 - share);
        if (spread->failed[i] >= LEAST_FOR_A_TREND && share < 1 && deviations > most) {
            name = pf_findings_position(spread->context, spread->axis, i);
            most = deviations;
        }
    }
    return name;
}

static void name_parameters(PfFindingsContext *context, PfFinding *finding, const GPtrArray *group,
                            const Runs *runs)
{
    for (size_t axis = 0; axis < runs->n_axes; axis++) {
        const size_t length = context->result->axes[axis]->length;
        const size_t stride = pf_axis_stride(context->result, axis);
        g_autofree double *failed = g_new0(double, length);
        for (size_t i = 0; i < group->len; i++)
            failed[((const PfKeptRun *)group->pdata[i])->cell / stride % length]++;
        const Spread spread = {context, axis,        length,    runs->at[axis],
                               failed,  runs->total, group->len};
        const char *only = name_only_positions(&spread) ?: name_only_stretch(&spread);
        const char *name = only ?: name_likeliest_position(&spread);
        if (name != NULL)
            pf_finding_say(finding, " It happens %s with %s.", only ? "only" : "most often", name);
    }
}

static void raise_group(PfFindingsContext *context, const GPtrArray *group, const Runs *runs)
{
    const PfKeptRun *example = group->pdata[0];
    for (size_t i = 1; i < group->len && example->n_files == 0; i++)
        if (((const PfKeptRun *)group->pdata[i])->n_files > 0)
            example = group->pdata[i];
    g_autofree char *count = pf_phrase_count(group->len, "run");
    g_autofree char *words = pf_phrase_line(last_line(example), WIDEST_WORDS);
    const double share = group->len / runs->total;
    PfFinding *finding = pf_finding_raise(context, "failed-runs", PF_SEVERITY_HIGH, share,
                                          "In %s the simulator %s", count, example->cause);
    if (words[0] != '\0')
        pf_finding_say(finding, ", and its last words were \"%s\"", g_strstrip(words));
    pf_finding_say(finding, ".");
    name_parameters(context, finding, group, runs);
    pf_finding_figure(finding, "failed", pf_exactly(share), "share");
    finding->cell = example->cell;
    finding->run = example->run;
}

void pf_find_failed_runs(PfFindingsContext *context)
{
    if (context->error != NULL || pf_result_width(context->result, PF_FAILED_RUNS, "") == 0)
        return;
    g_autoptr(GPtrArray) kept = pf_result_kept_runs(context->result, &context->error);
    g_autoptr(GPtrArray) groups = kept != NULL ? group_by_last_words(kept) : NULL;
    context->findings->is_checked |= strstr(context->result->job, "\nmax_failures:") != NULL;
    if (groups == NULL || groups->len == 0)
        return;
    context->findings->is_checked = true;
    g_ptr_array_sort(groups, largest_first);
    const Runs runs = count_runs(context);
    for (size_t i = 0; i < MIN(groups->len, MOST_GROUPS); i++)
        raise_group(context, groups->pdata[i], &runs);
    if (groups->len > MOST_GROUPS)
        pf_findings_remark(context,
                           "Rarer kinds of failure are left out: %u. The result lists "
                           "every failed run in " PF_EVIDENCE_GROUP "/" PF_EVIDENCE_LIST ".",
                           groups->len - MOST_GROUPS);
    for (size_t axis = 0; axis < runs.n_axes; axis++)
        g_free(runs.at[axis]);
}
