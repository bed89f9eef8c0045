#include "search/tune/round.h"

#include "search/samples.h"

static PfResult *play(const PfTuneProblem *problem, const GArray *points, uint32_t runs,
                      GError **error)
{
    g_autoptr(PfNode) candidates = pf_candidates_new();
    for (guint i = 0; i < points->len; i++) {
        PfNode *candidate = pf_candidates_add(candidates);
        for (size_t k = 0; k < problem->n_parameters; k++)
            pf_candidate_set(candidate, problem->parameters[k].path,
                             pf_number_text(g_array_index(points, PfTunePoint, i).values[k]).text);
    }
    g_autofree const char **measures = g_new0(const char *, problem->goals->len + 1);
    for (guint g = 0; g < problem->goals->len; g++)
        measures[g] = pf_tune_goal(problem, g)->measure;
    g_autoptr(PfCompiled) compiled =
        pf_search_compile(problem->search, candidates, measures, error);
    return compiled != NULL ? pf_search_play(problem->search, compiled, runs, false, error) : NULL;
}

static void read_goal(PfTuneRound *round, const PfTuneProblem *problem, size_t g,
                      const PfRoundMeans *means)
{
    const PfTuneGoal *goal = pf_tune_goal(problem, g);
    const size_t axis = problem->search->compiled->job->n_tables;
    size_t candidate = 0;
    PfCellBlock block = goal->cells;
    block.positions[axis] = &candidate;
    block.counts[axis] = 1;
    for (; candidate < round->count; candidate++) {
        const PfBlockMean average = pf_round_means_average(means, &block, goal->element);
        round->figures[candidate * problem->goals->len + g] = (PfTuneFigure){
            average.estimate.value, average.estimate.ci95, average.lowest, average.highest};
    }
}

PfTuneRound *pf_tune_round_play(const PfTuneProblem *problem, const GArray *points, uint32_t runs,
                                GError **error)
{
    g_autoptr(PfResult) result = play(problem, points, runs, error);
    if (result == NULL)
        return NULL;
    g_autoptr(PfTuneRound) round = g_new(PfTuneRound, 1);
    *round = (PfTuneRound){points->len,
                           g_new0(PfTuneFigure, (size_t)points->len * problem->goals->len), false};
    for (const PfResultMeasure *measure = result->measures;
         measure < result->measures + result->n_measures; measure++) {
        g_autoptr(PfRoundMeans) means = NULL;
        for (size_t g = 0; g < problem->goals->len; g++) {
            if (!g_str_equal(pf_tune_goal(problem, g)->measure, measure->name))
                continue;
            if (means == NULL &&
                (means = pf_round_means_read(result, measure->name, error)) == NULL)
                return NULL;
            round->is_approximate |= measure->is_approximate;
            read_goal(round, problem, g, means);
        }
    }
    return g_steal_pointer(&round);
}

void pf_tune_round_free(PfTuneRound *round)
{
    if (round != NULL)
        g_free(round->figures);
    g_free(round);
}
