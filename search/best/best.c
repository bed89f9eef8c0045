#include "search/best/best.h"

#include "common/base/suggest.h"
#include "search/best/race.h"
#include "search/samples.h"

/* Runs for one candidate, over all its cells. */
enum { FIRST_RUNS = 16, MOST_RUNS = 65536, FEWEST_FRESH_RUNS = 1024 };
enum {
    FEWEST_FIRST_RUNS_PER_CELL = 8,
    FEWEST_FRESH_RUNS_PER_CELL = 64,
    MOST_RIVALS = 4,
    MOST_CANDIDATES = 1000000,
    MOST_TOP = 1000
};

typedef struct {
    PfSearch *search;
    PfBest *best;
    PfSubset *subset; /* Of the latest round, as is the result. */
    PfResult *result;
} Player;

static void clear_player(Player *player)
{
    g_clear_pointer(&player->subset, pf_subset_free);
    g_clear_pointer(&player->result, pf_result_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Player, clear_player)

static double *play(void *data, const size_t *chosen, size_t count, uint32_t runs, GError **error)
{
    Player *player = data;
    const PfBest *best = player->best;
    clear_player(player);
    const PfSubset *subset = player->subset = pf_subset_new(&best->candidates, chosen, count);
    player->result = pf_search_play(player->search, subset->compiled, runs, true, error);
    g_autofree double *all =
        player->result == NULL
            ? NULL
            : pf_samples_read(player->result, best->measure->name, subset->are_candidates, error);
    if (all == NULL)
        return NULL;
    double *rows = g_new(double, count *runs);
    for (size_t i = 0; i < count; i++) {
        const double *row = all + pf_subset_row(subset, i) * runs;
        for (size_t run = 0; run < runs; run++)
            rows[i * runs + run] = best->maximizes ? row[run] : -row[run];
    }
    return rows;
}

/* The order stays that of the search: ranking by the fresh figures would make them lucky too. */
static bool measure_afresh(Player *player, const PfRaceOutcome *outcome, GError **error)
{
    PfBest *best = player->best;
    const size_t count = MIN(outcome->leaders->len, best->n_top + MOST_RIVALS);
    const size_t *chosen = (const void *)outcome->leaders->data, runs = best->fresh_runs;
    g_autofree double *rows = play(player, chosen, count, best->fresh_runs, error);
    g_autoptr(PfRoundMeans) means =
        rows != NULL ? pf_round_means_read(player->result, best->measure->name, error) : NULL;
    if (means == NULL)
        return false;
    best->is_approximate =
        pf_result_measure(player->result, best->measure->name, PF_NOWHERE, NULL)->is_approximate;
    for (size_t i = 0; i < count; i++) {
        const PfCellBlock block = pf_subset_block(player->subset, i);
        const PfBlockMean average = pf_round_means_average(means, &block, 0);
        const PfEstimate gap = pf_sample_estimate(
            pf_samples_difference(rows, rows + i * runs, runs), outcome->range, (double)runs);
        const PfLeader leader = {chosen[i], average.estimate, i > 0 && !pf_surely_above(gap, 0)};
        if (i < best->n_top || leader.is_tied)
            g_array_append_val(best->leaders, leader);
    }
    return true;
}

static bool choose_candidates(PfBest *best, const char *axis, GError **error)
{
    const PfRecipe *recipe = best->compiled->job->recipe;
    const PfPlace job = pf_place(best->search->options.name, 0);
    if (recipe->n_axes == 0)
        return pf_refuse(error, job,
                         "is one cell, so there is nothing to choose from; add a sweep");
    const char *names[PF_MAX_AXES + 1] = {0};
    for (size_t a = 0; a < recipe->n_axes; a++)
        names[a] = recipe->axes[a]->name;
    const int chosen = axis != NULL ? pf_name_index(axis, names) : -1;
    if (axis != NULL && chosen < 0)
        return pf_refuse_unknown(error, pf_place("--axis", 0), "axis", axis, names);
    best->candidates.compiled = best->compiled;
    for (int a = 0; a < (int)recipe->n_axes; a++)
        best->candidates.axes[a] = axis == NULL || a == chosen;
    return pf_candidates_count(&best->candidates) <= MOST_CANDIDATES ||
           pf_refuse(error, job, "has more than %s candidates; sample them, or choose an --axis",
                     pf_count_text(MOST_CANDIDATES).text);
}

static bool read_request(PfBest *best, const PfBestRequest *request, GError **error)
{
    if ((request->maximize == NULL) == (request->minimize == NULL))
        return pf_refuse(error, PF_NOWHERE, "give either --maximize MEASURE or --minimize MEASURE");
    if (request->top < 1 || request->top > MOST_TOP)
        return pf_refuse(error, pf_place("--top", 0), "must be from 1 to %d", MOST_TOP);
    if (request->tolerance <= 0)
        return pf_refuse(error, pf_place("--tolerance", 0), "must be above 0");
    if (pf_search_runs(best->search, 2, 2) < 2)
        return pf_refuse(error, pf_place("--runs", 0), "must be at least 2");
    best->maximizes = request->maximize != NULL;
    best->measure = best->maximizes
                        ? pf_search_scalar(best->search, request->maximize, "--maximize", error)
                        : pf_search_scalar(best->search, request->minimize, "--minimize", error);
    if (best->measure != NULL)
        best->compiled = pf_search_compile(best->search, NULL,
                                           (const char *[]){best->measure->name, NULL}, error);
    return best->compiled != NULL && choose_candidates(best, request->axis, error);
}

PfBest *pf_best_find(PfSearch *search, const PfBestRequest *request, GError **error)
{
    g_autoptr(PfBest) best = g_new(PfBest, 1);
    *best = (PfBest){search, .leaders = g_array_new(FALSE, FALSE, sizeof(PfLeader))};
    if (!read_request(best, request, error))
        return NULL;
    const size_t count = pf_candidates_count(&best->candidates);
    const double cells_each = (double)best->compiled->layout->n_cells / (double)count;
    g_auto(Player) player = {search, .best = best};
    const PfRace race = {count,
                         MIN((size_t)request->top, count),
                         (uint32_t)fmax(FIRST_RUNS / cells_each, FEWEST_FIRST_RUNS_PER_CELL),
                         pf_search_runs(search, MOST_RUNS / cells_each, 1024),
                         request->tolerance,
                         play,
                         &player};
    PfRaceOutcome outcome;
    if (!pf_race(&race, &outcome, error))
        return NULL;
    g_autoptr(GArray) leaders = outcome.leaders;
    if (leaders->len == 0) {
        pf_fail(error, "hardly any run has a value of '%s'", best->measure->name);
        return NULL;
    }
    best->n_top = MIN(race.top, leaders->len);
    best->tolerance = outcome.tolerance;
    best->fresh_runs = (uint32_t)fmin(
        fmax(fmax(outcome.runs / 2.0, FEWEST_FRESH_RUNS / cells_each), FEWEST_FRESH_RUNS_PER_CELL),
        race.most_runs);
    return measure_afresh(&player, &outcome, error) ? g_steal_pointer(&best) : NULL;
}

void pf_best_free(PfBest *best)
{
    pf_compiled_free(best->compiled);
    g_array_unref(best->leaders);
    g_free(best);
}
