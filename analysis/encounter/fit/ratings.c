/*
 * Damped Gauss-Newton steps on the cross-entropy. A sum of ratings misjudges whole groups, not
 * single fights, so the intervals come from a jackknife that leaves out whole groups.
 */
#include "analysis/encounter/fit/ratings.h"

#include "common/base/portable_math.h"
#include "models/encounter/network.h"

#include <math.h>

enum { FOLDS = 20, FIRST_STEPS = 40, REFIT_STEPS = 4 };

static const double STUDENT_95 = 2.093; /* For FOLDS - 1 degrees of freedom. */
static const double DAMPING = 1e-2, LONGEST_STEP = 0.7, SETTLED = 1e-4;

/* The unknowns are the logarithm of each rating, then these, then one for each party input. */
enum { INTERCEPT, SLOPE, FIRST_PARTY_INPUT };

typedef struct {
    const PfEncounterModel *model;
    const PfFights *matrix;
    size_t n_types, n_unknowns;
    float *party_inputs; /* Scaled, fight by fight. */
    uint8_t *folds;      /* FOLDS for a fight with no monsters. */
    double *curvature, *step;
} Problem;

static void add_fight(const Problem *problem, size_t fight, const double *unknowns,
                      const double *ratings)
{
    const uint16_t *group = pf_fight_group(problem->matrix, fight);
    const size_t n_types = problem->n_types, n_inputs = problem->model->at.group;
    const double *own = unknowns + n_types;
    double total = 0, slopes[PF_MAX_INPUTS];
    size_t at[PF_MAX_INPUTS], count = 0;
    for (size_t type = 0; type < n_types; type++)
        total += group[type] * ratings[type];
    for (size_t type = 0; type < n_types; type++)
        if (group[type] > 0) {
            at[count] = type;
            slopes[count++] = own[SLOPE] * group[type] * ratings[type] / total;
        }
    double log_odds = 0;
    for (size_t i = 0; i < FIRST_PARTY_INPUT + n_inputs; i++) {
        const double input = i == INTERCEPT ? 1
                             : i == SLOPE   ? pf_log(total)
                                            : problem->party_inputs[fight * n_inputs + i - 2];
        log_odds += own[i] * input;
        at[count] = n_types + i;
        slopes[count] = input;
        count += input != 0;
    }
    const double chance = pf_logistic(log_odds);
    const double share = pf_fight_facts(problem->matrix, fight)->difficulty /
                         (double)pf_fight_party_size(problem->matrix, fight);
    for (size_t i = 0; i < count; i++) {
        double *row = problem->curvature + at[i] * problem->n_unknowns;
        problem->step[at[i]] += (share - chance) * slopes[i];
        for (size_t j = 0; j <= i; j++)
            row[at[j]] += chance * (1 - chance) * slopes[i] * slopes[j];
    }
}

/** Cholesky's method, in place, on the lower triangle. */
static void solve(double *matrix, double *vector, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        double *row = matrix + i * n;
        for (size_t j = 0; j <= i; j++) {
            double sum = row[j];
            for (size_t k = 0; k < j; k++)
                sum -= row[k] * matrix[j * n + k];
            row[j] = j < i ? sum / matrix[j * n + j] : sqrt(fmax(sum, DAMPING));
        }
        for (size_t k = 0; k < i; k++)
            vector[i] -= row[k] * vector[k];
        vector[i] /= row[i];
    }
    for (size_t i = n; i-- > 0;) {
        for (size_t k = i + 1; k < n; k++)
            vector[i] -= matrix[k * n + i] * vector[k];
        vector[i] /= matrix[i * n + i];
    }
}

static void improve(const Problem *problem, double *unknowns, int left_out, int n_steps)
{
    const size_t n = problem->n_unknowns;
    double ratings[PF_ENCOUNTER_MAX_TYPES], longest = INFINITY;
    while (n_steps-- > 0 && longest > SETTLED) {
        memset(problem->curvature, 0, n * n * sizeof(double));
        memset(problem->step, 0, n * sizeof(double));
        for (size_t type = 0; type < problem->n_types; type++)
            ratings[type] = pf_exp(unknowns[type]);
        for (size_t fight = 0; fight < problem->matrix->length; fight++)
            if (problem->folds[fight] != left_out && problem->folds[fight] != FOLDS)
                add_fight(problem, fight, unknowns, ratings);
        for (size_t i = 0; i < n; i++)
            problem->curvature[i * n + i] += DAMPING;
        solve(problem->curvature, problem->step, n);
        longest = 0;
        for (size_t i = 0; i < n; i++)
            longest = fmax(longest, fabs(problem->step[i]));
        for (size_t i = 0; i < n; i++)
            unknowns[i] += problem->step[i] * (longest > LONGEST_STEP ? LONGEST_STEP / longest : 1);
    }
}

static bool is_seen(const PfEncounterModel *model, size_t type)
{
    return model->covers[model->at.counts + type].high > 0;
}

static double log_rating(const PfEncounterModel *model, size_t type)
{
    return model->monsters[type].rating > 0 ? pf_log(model->monsters[type].rating) : 0;
}

/** What to add to the fitted logarithms, to give them the mean of the rules' own. */
static double offset_of(const PfEncounterModel *model, const double *unknowns)
{
    double sum = 0, count = 0;
    for (size_t type = 0; type < model->shape.n_types; type++)
        if (is_seen(model, type)) {
            sum += log_rating(model, type) - unknowns[type];
            count++;
        }
    return sum / count;
}

/** Fills the inputs and folds, and marks for each type the folds that hold it. */
static void describe_fights(const Problem *problem, uint32_t *folds_of_types)
{
    const PfEncounterModel *model = problem->model;
    for (size_t fight = 0; fight < problem->matrix->length; fight++) {
        const uint16_t *group = pf_fight_group(problem->matrix, fight);
        float inputs[PF_MAX_INPUTS], unused[PF_FIRST_LAYER] = {0};
        pf_fight_inputs(model, problem->matrix, fight, inputs);
        pf_network_feed(model, inputs, 0, model->at.group, unused);
        memcpy(problem->party_inputs + fight * model->at.group, inputs,
               model->at.group * sizeof *inputs);
        const uint64_t hash = pf_hash_pair(pf_checksum(group, problem->n_types * sizeof *group), 0);
        problem->folds[fight] =
            pf_group_size(group, problem->n_types) > 0 ? (uint8_t)(hash % FOLDS) : FOLDS;
        for (size_t type = 0; type < problem->n_types; type++)
            folds_of_types[type] |= group[type] > 0 ? 1U << problem->folds[fight] : 0;
    }
}

void pf_fit_ratings(const PfEncounterModel *outline, const PfFights *matrix, PfRating *ratings)
{
    const size_t n_types = outline->shape.n_types;
    const size_t n = n_types + FIRST_PARTY_INPUT + outline->at.group;
    g_autofree float *party_inputs = g_new(float, matrix->length * outline->at.group);
    g_autofree uint8_t *folds = g_new(uint8_t, matrix->length);
    g_autofree double *memory = g_new0(double, (n + 3) * n);
    double *unknowns = memory, *refit = memory + n;
    const Problem problem = {outline,      matrix, n_types,        n,
                             party_inputs, folds,  memory + 3 * n, memory + 2 * n};
    uint32_t folds_of_types[PF_ENCOUNTER_MAX_TYPES] = {0};
    describe_fights(&problem, folds_of_types);

    /* All start equal, so the rules' ratings give only the scale. */
    unknowns[n_types + SLOPE] = 1;
    improve(&problem, unknowns, -1, FIRST_STEPS);
    const double offset = offset_of(outline, unknowns);
    double squares[PF_ENCOUNTER_MAX_TYPES] = {0};
    for (int fold = 0; fold < FOLDS; fold++) {
        memcpy(refit, unknowns, n * sizeof *refit);
        improve(&problem, refit, fold, REFIT_STEPS);
        const double own_offset = offset_of(outline, refit);
        for (size_t type = 0; type < n_types; type++) {
            const double change = refit[type] + own_offset - unknowns[type] - offset;
            squares[type] += change * change;
        }
    }
    for (size_t type = 0; type < n_types; type++) {
        const double centre = is_seen(outline, type) ? unknowns[type] + offset : NAN;
        const double reach = __builtin_popcount(folds_of_types[type]) < 3
                                 ? NAN
                                 : STUDENT_95 * sqrt(squares[type] * (FOLDS - 1) / FOLDS);
        ratings[type] = (PfRating){pf_exp(centre), pf_exp(centre - reach), pf_exp(centre + reach)};
    }
}
