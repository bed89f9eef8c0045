#include "search/best/best.h"

#include "analysis/json.h"
#include "analysis/phrase.h"
#include "analysis/plot/estimates.h"
#include "analysis/table.h"

static const PfLeader *leader_at(const PfBest *best, size_t rank)
{
    return &g_array_index(best->leaders, PfLeader, rank);
}

static const char *label_of(const PfBest *best, size_t rank, size_t axis, PfNumberText *buffer)
{
    const PfJob *job = best->compiled->job;
    return pf_series_text(
        job, axis, job->tables[axis]->series[0],
        pf_candidate_position(&best->candidates, leader_at(best, rank)->candidate, axis), buffer);
}

static char *title_of(const PfBest *best)
{
    const PfRecipe *recipe = best->compiled->job->recipe;
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    const char *chosen = NULL;
    for (size_t a = 0; a < recipe->n_axes; a++) {
        if (best->candidates.axes[a])
            chosen = recipe->axes[a]->name;
        else
            g_ptr_array_add(others, recipe->axes[a]->name);
    }
    g_autofree char *list = pf_phrase_list(others);
    g_autofree char *among = others->len > 0
                                 ? g_strdup_printf("values of %s, averaged over %s", chosen, list)
                                 : g_strdup("cells");
    return g_strdup_printf("The %s %s among %s %s", best->maximizes ? "highest" : "lowest",
                           best->measure->name,
                           pf_count_text(pf_candidates_count(&best->candidates)).text, among);
}

static char *footnote_of(const PfBest *best)
{
    return g_strdup_printf(
        "No other is likely to be better by more than %s. The figures and their %s95%% "
        "intervals come from %s fresh runs a cell, and the order from the search. %s runs in all.",
        pf_phrase_number(best->tolerance).text, best->is_approximate ? "approximate " : "",
        pf_count_text(best->fresh_runs).text, pf_count_text(best->search->n_runs).text);
}

static void add_row(PfTable *table, const PfBest *best, size_t rank)
{
    const PfLeader *leader = leader_at(best, rank);
    pf_table_add(table, rank < best->n_top ? pf_count_text(rank + 1).text : "");
    pf_table_take(table, pf_phrase_estimate(leader->estimate.value, leader->estimate.ci95));
    for (size_t a = 0; a < best->compiled->job->n_tables; a++)
        if (best->candidates.axes[a])
            pf_table_add(table, label_of(best, rank, a, &(PfNumberText){{0}}));
    pf_table_add(table, leader->is_tied ? "cannot be told from the first" : "");
}

void pf_best_print(FILE *out, const PfBest *best)
{
    const PfRecipe *recipe = best->compiled->job->recipe;
    g_autoptr(GString) alignment = g_string_new("rrl");
    for (size_t a = 0; a < recipe->n_axes; a++)
        g_string_append(alignment, best->candidates.axes[a] ? "l" : "");
    g_autoptr(PfTable) table = pf_table_new(alignment->str);
    pf_table_add(table, "");
    pf_table_take(table, pf_phrase_caption(best->measure->name,
                                           *best->measure->unit ? best->measure->unit : NULL));
    for (size_t a = 0; a < recipe->n_axes; a++)
        if (best->candidates.axes[a])
            pf_table_add(table, recipe->axes[a]->name);
    pf_table_add(table, "");
    for (size_t rank = 0; rank < best->leaders->len; rank++)
        add_row(table, best, rank);

    g_autofree char *title = title_of(best), *footnote = footnote_of(best);
    pf_say(out, "%s:", title);
    fputc('\n', out);
    pf_table_print(out, table);
    fputc('\n', out);
    pf_say(out, "%s", footnote);
}

static json_t *leader_json(const PfBest *best, size_t rank)
{
    const PfJob *job = best->compiled->job;
    const PfLeader *leader = leader_at(best, rank);
    json_t *cell = json_object();
    for (size_t a = 0; a < job->n_tables; a++) {
        const PfSeries *series = job->tables[a]->series[0];
        if (best->candidates.axes[a])
            json_object_set_new(
                cell, job->recipe->axes[a]->name,
                pf_series_is_text(job, a, series)
                    ? pf_json_text(label_of(best, rank, a, NULL))
                    : pf_json_number(pf_series_number(
                          job, a, series,
                          pf_candidate_position(&best->candidates, leader->candidate, a))));
    }
    return json_pack("{so so so sb}", "cell", cell, "mean", pf_json_number(leader->estimate.value),
                     "ci95", pf_json_number(leader->estimate.ci95), "tied", leader->is_tied);
}

void pf_best_print_json(FILE *out, const PfBest *best)
{
    json_t *top = json_array(), *rivals = json_array();
    for (size_t rank = 0; rank < best->leaders->len; rank++)
        json_array_append_new(rank < best->n_top ? top : rivals, leader_json(best, rank));
    pf_json_print(out, json_pack("{ss so so so sb so}", "measure", best->measure->name, "best", top,
                                 "rivals", rivals, "tolerance", pf_json_number(best->tolerance),
                                 "approximate", best->is_approximate, "runs",
                                 pf_json_count(best->search->n_runs)));
}

bool pf_best_plot(const PfBest *best, const char *path, GError **error)
{
    const PfJob *job = best->compiled->job;
    g_autoptr(GArray) rows = pf_estimate_rows_new();
    for (size_t rank = 0; rank < best->leaders->len; rank++) {
        GString *label = g_string_new("");
        for (size_t a = 0; a < job->n_tables; a++) {
            const bool is_text = pf_series_is_text(job, a, job->tables[a]->series[0]);
            if (best->candidates.axes[a])
                g_string_append_printf(label, "%s%s%s%s", label->len > 0 ? ", " : "",
                                       is_text ? "" : job->recipe->axes[a]->name,
                                       is_text ? "" : " ",
                                       label_of(best, rank, a, &(PfNumberText){{0}}));
        }
        const PfLeader *leader = leader_at(best, rank);
        const PfEstimateRow row = {g_string_free(label, FALSE),
                                   leader->estimate.value,
                                   leader->estimate.ci95,
                                   NAN,
                                   NAN,
                                   NAN,
                                   rank > 0 && !leader->is_tied};
        g_array_append_val(rows, row);
    }
    g_autofree char *title = title_of(best), *footnote = footnote_of(best);
    const PfFigure words = {title, "In colour: the first, and those that cannot be told from it",
                            .footnote = footnote};
    return pf_plot_estimates(words, best->measure->name, rows, false, path, error);
}
