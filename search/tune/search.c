#include "search/tune/search.h"

#include "common/base/process.h"

#include <math.h>

enum {
    ROUNDS = 6,
    MORE_ROUNDS_FOR_SEVERAL = 3,
    MOST_CONFIRMATIONS = 4,
    FEWEST_RUNS = 16,
    ELITE = 8
};

typedef struct {
    const PfTuneProblem *problem;
    PfRunner *runner;
    PfTuning *tuning;
    PfRandom random;
    PfTuneBox box;
    PfTunePoint best;
    unsigned n_rounds;
    bool quiet;
} Search;

/* Each round has a seed of its own. */
static PfTuneRound *play_round(Search *search, uint32_t runs, GError **error)
{
    const PfTuneProblem *problem = search->problem;
    g_autoptr(GArray) points = pf_tune_box_fill(
        problem, &search->box, search->n_rounds > 0 ? &search->best : NULL, &search->random);
    if (!search->quiet)
        pf_remark("round %u: %u candidates at %s runs a cell", search->n_rounds + 1, points->len,
                  pf_count_text(runs).text);
    const uint64_t seed = pf_hash_pair(problem->seed, search->n_rounds++) >> 16;
    PfTuneRound *round = pf_tune_round_run(problem, search->runner, points, runs, seed, error);
    PfTuning *tuning = search->tuning;
    for (size_t i = 0; round != NULL && i < round->count; i++, tuning->n_candidates++) {
        for (size_t g = 0; g < problem->goals->len; g++) {
            tuning->least[g] = fmin(tuning->least[g], round->candidates[i].means[g]);
            tuning->most[g] = fmax(tuning->most[g], round->candidates[i].means[g]);
        }
    }
    return round;
}

static bool narrow_down(Search *search, GError **error)
{
    const PfTuneProblem *problem = search->problem;
    const unsigned rounds = ROUNDS + (problem->knobs->len > 1 ? MORE_ROUNDS_FOR_SEVERAL : 0);
    for (unsigned left = rounds; left > 0; left--) {
        const uint32_t runs = MAX(problem->runs >> (left - 1), MIN(problem->runs, FEWEST_RUNS));
        g_autoptr(PfTuneRound) round = play_round(search, runs, error);
        if (round == NULL)
            return false;
        search->best = pf_tune_best(problem, round)->point;
        PfTuneBox narrow = pf_tune_box_narrow(problem, &search->box, round, ELITE);

        /* A best candidate on the edge means that an earlier, noisier round cut too close. */
        if (!pf_tune_box_widen(problem, &search->box, &(PfTuneBox){search->best, search->best}))
            search->box = narrow;
    }
    return true;
}

static bool confirm(Search *search, GError **error)
{
    const PfTuneProblem *problem = search->problem;
    PfTuning *tuning = search->tuning;
    pf_tune_box_widen(problem, &search->box, &(PfTuneBox){search->box.low, search->box.high});
    for (unsigned attempt = 1;; attempt++) {
        pf_tune_round_free(tuning->confirmation);
        tuning->confirmation = play_round(search, problem->runs, error);
        if (tuning->confirmation == NULL)
            return false;
        tuning->interval = pf_tune_box_narrow(problem, &search->box, tuning->confirmation, 1);
        if (!pf_tune_box_widen(problem, &search->box, &tuning->interval))
            return true;
        if (attempt == MOST_CONFIRMATIONS - 1)
            search->box = pf_tune_box_whole(problem);
    }
}

static const PfTuneCandidate *find_answer(const Search *search)
{
    const PfTuneCandidate *candidate = search->tuning->confirmation->candidates;
    for (size_t k = 0; k < search->problem->knobs->len;) {
        const bool same = candidate->point.values[k] == search->best.values[k];
        candidate += !same;
        k = same ? k + 1 : 0;
    }
    return candidate;
}

/* The search's own error is as large as the confirmation's, so the two add up. */
static PfTuneVerdict judge(const PfTuneProblem *problem, const PfTuning *tuning)
{
    PfTuneVerdict verdict = problem->request->match != NULL ? PF_TUNE_FITTED : PF_TUNE_REACHED;
    for (size_t g = 0; g < problem->goals->len; g++) {
        const PfGoal *goal = pf_tune_goal(problem, g);
        const double miss = fabs(tuning->answer->means[g] - goal->value);
        if (goal->ci95 > 0 || miss <= G_SQRT2 * tuning->answer->widths[g])
            continue;
        if (!(goal->value >= tuning->least[g] && goal->value <= tuning->most[g]))
            return PF_TUNE_OUT_OF_RANGE;
        verdict = PF_TUNE_MISSED;
    }
    return verdict;
}

PfTuning *pf_tune(const PfTuneProblem *problem, PfRunner *runner, bool quiet, GError **error)
{
    g_autoptr(PfTuning) tuning = g_new0(PfTuning, 1);
    tuning->least = g_new(double, problem->goals->len);
    tuning->most = g_new(double, problem->goals->len);
    for (size_t g = 0; g < problem->goals->len; g++)
        tuning->least[g] = tuning->most[g] = NAN;
    Search search = {problem,
                     runner,
                     tuning,
                     pf_random_stream(problem->seed, 0, 0),
                     pf_tune_box_whole(problem),
                     .quiet = quiet};
    if (!narrow_down(&search, error) || !confirm(&search, error))
        return NULL;

    tuning->answer = find_answer(&search);
    for (size_t k = 0; k < problem->knobs->len; k++) {
        tuning->interval.low.values[k] =
            fmin(tuning->interval.low.values[k], search.best.values[k]);
        tuning->interval.high.values[k] =
            fmax(tuning->interval.high.values[k], search.best.values[k]);
    }
    tuning->verdict = judge(problem, tuning);
    return g_steal_pointer(&tuning);
}

void pf_tuning_free(PfTuning *tuning)
{
    if (tuning == NULL)
        return;
    pf_tune_round_free(tuning->confirmation);
    g_free(tuning->least);
    g_free(tuning->most);
    g_free(tuning);
}
