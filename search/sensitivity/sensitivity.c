#include "search/sensitivity/sensitivity.h"

#include "common/base/process.h"
#include "search/samples.h"
#include "search/sensitivity/steps.h"

enum { USUAL_RUNS = 4096, FEWEST_RUNS_PER_CELL = 16, MOST_PARTNERS = 10 };

/* Shares of an effect, by which it must surely differ to be marked. */
static const double least_curve = 0.25, least_dependence = 0.05;

/** A round's samples. The first candidate is the job as it is. */
typedef struct {
    double *rows;
    size_t runs;
    double range, runs_each;
} Round;

static void clear_round(Round *round)
{
    g_free(round->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Round, clear_round)

static bool read_baseline(PfSensitivity *sensitivity, const PfResult *result, GError **error)
{
    g_autoptr(PfRoundMeans) means = pf_round_means_read(result, sensitivity->measure->name, error);
    if (means == NULL)
        return false;
    PfCellBlock block = {0};
    block.positions[result->n_axes - 1] = &(size_t){0};
    block.counts[result->n_axes - 1] = 1;
    sensitivity->baseline = pf_round_means_average(means, &block, 0).estimate;
    sensitivity->is_approximate =
        pf_result_measure(result, sensitivity->measure->name, PF_NOWHERE, NULL)->is_approximate;
    return !isnan(sensitivity->baseline.value) ||
           pf_fail(error, "no run has a value of '%s'", sensitivity->measure->name);
}

/** The declared range of single runs, or else the one that they showed. */
static bool read_range(const PfResult *result, const char *name, double *range, GError **error)
{
    const PfResultMeasure *measure = pf_result_measure(result, name, PF_NOWHERE, NULL);
    double low = measure->low, high = measure->high;
    g_autofree double *ends = g_new(double, 2 * result->n_cells);
    if (!pf_result_read(result, name, "_min", 0, result->n_cells, ends, error) ||
        !pf_result_read(result, name, "_max", 0, result->n_cells, ends + result->n_cells, error))
        return false;
    for (size_t i = 0; i < 2 * result->n_cells; i++) {
        low = fmin(low, ends[i]);
        high = fmax(high, ends[i]);
    }
    *range = high - low;
    return true;
}

static bool play(PfSensitivity *sensitivity, const PfNode *candidates, Round *round, GError **error)
{
    PfSearch *search = sensitivity->search;
    const char *name = sensitivity->measure->name;
    g_autoptr(PfCompiled) compiled =
        pf_search_compile(search, candidates, (const char *[]){name, NULL}, error);
    g_autoptr(PfResult) result =
        compiled != NULL ? pf_search_play(search, compiled, sensitivity->runs, true, error) : NULL;
    if (result == NULL || !read_baseline(sensitivity, result, error) ||
        !read_range(result, name, &round->range, error))
        return false;
    bool are_candidates[PF_RESULT_MAX_RANK] = {0};
    are_candidates[result->n_axes - 1] = true;
    round->runs = sensitivity->runs;
    round->runs_each = (double)search->compiled->layout->n_cells * sensitivity->runs;
    round->rows = pf_samples_read(result, name, are_candidates, error);
    return round->rows != NULL;
}

/** The sum of @count @candidates, each times its weight, run for run. */
static PfEstimate contrast(const Round *round, const size_t *candidates, const double *weights,
                           size_t count)
{
    const double *rows[4];
    for (size_t i = 0; i < count; i++)
        rows[i] = round->rows + candidates[i] * round->runs;
    return pf_sample_estimate(pf_samples_mean(rows, weights, count, round->runs), round->range,
                              round->runs_each);
}

static bool surely_exceeds(PfEstimate estimate, size_t n_tried, double least)
{
    return pf_surely_above(
        pf_picked_from((PfEstimate){fabs(estimate.value), estimate.ci95}, n_tried), least);
}

static int by_falling_size(const void *first, const void *second)
{
    const double a = fmax(fabs(((const PfSensitivityEffect *)first)->effect.value), -1);
    const double b = fmax(fabs(((const PfSensitivityEffect *)second)->effect.value), -1);
    return (a < b) - (a > b);
}

static bool measure_effects(PfSensitivity *sensitivity, GError **error)
{
    const size_t count = sensitivity->effects->len;
    g_autoptr(PfNode) candidates = pf_candidates_new();
    pf_candidates_add(candidates);
    for (size_t i = 0; i < 2 * count; i++) {
        const PfSensitivityEffect *effect = pf_sensitivity_effect(sensitivity, i / 2);
        if (effect->steps[i % 2] != NULL)
            pf_candidate_set(pf_candidates_add(candidates), effect->path, effect->steps[i % 2]);
    }
    g_auto(Round) round = {0};
    if (!play(sensitivity, candidates, &round, error))
        return false;
    for (size_t i = 0, next = 1; i < count; i++) {
        PfSensitivityEffect *effect = pf_sensitivity_effect(sensitivity, i);
        const size_t up = next++, down = effect->steps[1] != NULL ? next++ : 0;
        effect->effect = contrast(&round, (size_t[]){up, 0}, (double[]){1, -1}, 2);
        effect->is_clear = surely_exceeds(effect->effect, count, 0);
        if (down == 0)
            continue;
        effect->opposite = contrast(&round, (size_t[]){down, 0}, (double[]){1, -1}, 2);
        effect->is_curved = surely_exceeds(
            contrast(&round, (size_t[]){up, down, 0}, (double[]){1, 1, -2}, 3), count,
            least_curve * fmax(fabs(effect->effect.value), fabs(effect->opposite.value)));
    }
    g_array_sort(sensitivity->effects, by_falling_size);
    return true;
}

static PfNode *pairs_of_steps(const PfSensitivity *sensitivity, size_t count)
{
    PfNode *candidates = pf_candidates_new();
    pf_candidates_add(candidates);
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b <= a; b++) {
            PfNode *both = pf_candidates_add(candidates);
            const PfSensitivityEffect *first = pf_sensitivity_effect(sensitivity, a);
            const PfSensitivityEffect *second = pf_sensitivity_effect(sensitivity, b);
            pf_candidate_set(both, first->path, first->steps[0]);
            pf_candidate_set(both, second->path, second->steps[0]);
        }
    }
    return candidates;
}

static size_t candidate_of(size_t later, size_t earlier)
{
    return 1 + later * (later + 1) / 2 + earlier;
}

static void note_partner(PfSensitivityEffect *effect, const char *path, PfEstimate extra,
                         size_t n_pairs)
{
    if (surely_exceeds(extra, n_pairs, least_dependence * fabs(effect->effect.value)))
        g_ptr_array_add(effect->partners, (char *)path);
}

/* Among the largest effects: whether two steps together do what they do one by one. */
static bool find_partners(PfSensitivity *sensitivity, GError **error)
{
    const size_t count = MIN(sensitivity->effects->len, MOST_PARTNERS),
                 n_pairs = count * (count - 1) / 2;
    g_autoptr(PfNode) candidates = pairs_of_steps(sensitivity, count);
    g_auto(Round) round = {0};
    g_autoptr(GError) trouble = NULL;
    if (n_pairs > 0 && !play(sensitivity, candidates, &round, &trouble)) {
        if (trouble->code != PF_ERROR_INPUT)
            return pf_fail(error, "%s", trouble->message);
        pf_caution("steps were not tried in pairs, since the model refuses one: %s",
                   trouble->message);
        return true;
    }
    for (size_t a = 1; a < count; a++) {
        for (size_t b = 0; b < a; b++) {
            const size_t corners[] = {candidate_of(a, b), candidate_of(a, a), candidate_of(b, b),
                                      0};
            const PfEstimate extra = contrast(&round, corners, (double[]){1, -1, -1, 1}, 4);
            PfSensitivityEffect *first = pf_sensitivity_effect(sensitivity, a);
            PfSensitivityEffect *second = pf_sensitivity_effect(sensitivity, b);
            note_partner(first, second->path, extra, n_pairs);
            note_partner(second, first->path, extra, n_pairs);
        }
    }
    return true;
}

static void clear_effect(void *data)
{
    PfSensitivityEffect *effect = data;
    g_free(effect->steps[0]);
    g_free(effect->steps[1]);
    g_ptr_array_unref(effect->partners);
}

static bool read_request(PfSensitivity *sensitivity, const PfSensitivityRequest *request,
                         GError **error)
{
    if (request->patterns == NULL || request->measure == NULL)
        return pf_refuse(error, PF_NOWHERE, "give --vary PATTERN and --measure MEASURE");
    if (!(request->percent > 0 && request->percent <= 100))
        return pf_refuse(error, pf_place("--by", 0), "must be above 0%% and at most 100%%");
    if (sensitivity->runs < 2)
        return pf_refuse(error, pf_place("--runs", 0), "must be at least 2");
    sensitivity->measure =
        pf_search_scalar(sensitivity->search, request->measure, "--measure", error);
    return sensitivity->measure != NULL;
}

PfSensitivity *pf_sensitivity_measure(PfSearch *search, const PfSensitivityRequest *request,
                                      GError **error)
{
    const double usual = USUAL_RUNS / (double)search->compiled->layout->n_cells;
    g_autoptr(PfSensitivity) sensitivity = g_new(PfSensitivity, 1);
    *sensitivity =
        (PfSensitivity){search, .runs = pf_search_runs(search, usual, FEWEST_RUNS_PER_CELL),
                        .effects = g_array_new(FALSE, FALSE, sizeof(PfSensitivityEffect))};
    g_array_set_clear_func(sensitivity->effects, clear_effect);
    return read_request(sensitivity, request, error) &&
                   pf_sensitivity_plan(sensitivity, request, error) &&
                   measure_effects(sensitivity, error) && find_partners(sensitivity, error)
               ? g_steal_pointer(&sensitivity)
               : NULL;
}

void pf_sensitivity_free(PfSensitivity *sensitivity)
{
    g_array_unref(sensitivity->effects);
    g_free(sensitivity);
}
