/*
 * Damped Gauss-Newton steps on the cross-entropy. A sum of ratings misjudges whole groups, not
 * single fights, so the intervals come from a jackknife that leaves out whole groups.
 */
#include "models/combat/tools/encounter/fit/ratings.h"

#include "common/base/portable_math.h"
#include "models/combat/sim/encounter/network.h"

#include <math.h>

enum { FOLDS = 20, FIRST_STEPS = 40, REFIT_STEPS = 4, MOST_ROUNDS = 200 };

static const double STUDENT_95 = 2.093; /* For FOLDS - 1 degrees of freedom. */
static const double DAMPING = 1e-2, LONGEST_STEP = 0.7, SETTLED = 1e-4, SOLVED = 1e-12;

/* The unknowns are the logarithm of each rating, then these, then one for each party input. */
enum { INTERCEPT, SLOPE, FIRST_PARTY_INPUT };

/** One unknown that bears on a fight: a type with its count, or an input with its value. */
typedef struct {
    uint32_t unknown;
    float value;
} Term;

/** An entry below the curvature's diagonal that some fight adds to. */
typedef struct {
    uint32_t row, column;
} Entry;

typedef struct {
    const PfEncounterModel *model;
    const PfEncounterFights *matrix;
    size_t n_types, n_unknowns;
    GArray *terms;  /* Of Term, fight by fight, in the order of their unknowns. */
    guint *starts;  /* Of each fight's terms, with one more at the end. */
    uint8_t *folds; /* FOLDS for a fight with no monsters. */
    GArray *entries;
    double *curvature, *step;
} Problem;

static void add_fight(const Problem *problem, size_t fight, const double *unknowns,
                      const double *ratings)
{
    const Term *terms = &g_array_index(problem->terms, Term, problem->starts[fight]);
    const size_t count = problem->starts[fight + 1] - problem->starts[fight];
    const size_t slope_at = problem->n_types + SLOPE;
    double total = 0, log_odds = 0, slopes[PF_MAX_INPUTS];
    size_t n_members = 0;
    for (; terms[n_members].unknown < problem->n_types; n_members++)
        total += slopes[n_members] = terms[n_members].value * ratings[terms[n_members].unknown];
    for (size_t i = 0; i < n_members; i++)
        slopes[i] *= unknowns[slope_at] / total;
    for (size_t i = n_members; i < count; i++) {
        slopes[i] = terms[i].unknown == slope_at ? pf_log(total) : terms[i].value;
        log_odds += unknowns[terms[i].unknown] * slopes[i];
    }
    const double chance = pf_logistic(log_odds);
    const double share = pf_fight_facts(problem->matrix, fight)->difficulty /
                         (double)pf_fight_party_size(problem->matrix, fight);
    for (size_t i = 0; i < count; i++) {
        double *row = problem->curvature + terms[i].unknown * problem->n_unknowns;
        problem->step[terms[i].unknown] += (share - chance) * slopes[i];
        for (size_t j = 0; j <= i; j++)
            row[terms[j].unknown] += chance * (1 - chance) * slopes[i] * slopes[j];
    }
}

static double dot(const double *a, const double *b, size_t n)
{
    double sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

/** Moves the entries out of the curvature, which is left zero, and damps them. */
static void take_entries(const Problem *problem, double *values, double *diagonal)
{
    const size_t n = problem->n_unknowns;
    for (size_t i = 0; i < n; i++) {
        diagonal[i] = problem->curvature[i * n + i] + DAMPING;
        problem->curvature[i * n + i] = 0;
    }
    for (guint i = 0; i < problem->entries->len; i++) {
        const Entry entry = g_array_index(problem->entries, Entry, i);
        values[i] = problem->curvature[entry.row * n + entry.column];
        problem->curvature[entry.row * n + entry.column] = 0;
    }
}

/** Conjugate gradients, scaled by the diagonal: few monsters ever meet, so most entries are 0. */
static void solve(const Problem *problem)
{
    const size_t n = problem->n_unknowns;
    g_autofree double *memory = g_new0(double, 5 * n + problem->entries->len);
    double *diagonal = memory, *rest = memory + n, *scaled = memory + 2 * n, *way = memory + 3 * n;
    double *image = memory + 4 * n, *values = memory + 5 * n, first = 0, last = INFINITY;
    take_entries(problem, values, diagonal);
    memcpy(rest, problem->step, n * sizeof *rest);
    memset(problem->step, 0, n * sizeof *rest);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        for (size_t i = 0; i < n; i++)
            scaled[i] = rest[i] / diagonal[i];
        const double size = dot(rest, scaled, n);
        first = round == 0 ? size : first;
        if (size <= first * SOLVED)
            return;
        for (size_t i = 0; i < n; i++) {
            way[i] = scaled[i] + size / last * way[i];
            image[i] = diagonal[i] * way[i];
        }
        for (guint i = 0; i < problem->entries->len; i++) {
            const Entry entry = g_array_index(problem->entries, Entry, i);
            image[entry.row] += values[i] * way[entry.column];
            image[entry.column] += values[i] * way[entry.row];
        }
        const double length = size / dot(way, image, n);
        for (size_t i = 0; i < n; i++) {
            problem->step[i] += length * way[i];
            rest[i] -= length * image[i];
        }
        last = size;
    }
}

static void improve(const Problem *problem, double *unknowns, int left_out, int n_steps)
{
    const size_t n = problem->n_unknowns;
    double ratings[PF_ENCOUNTER_MAX_TYPES], longest = INFINITY;
    while (n_steps-- > 0 && longest > SETTLED) {
        memset(problem->step, 0, n * sizeof(double));
        for (size_t type = 0; type < problem->n_types; type++)
            ratings[type] = pf_exp(unknowns[type]);
        for (size_t fight = 0; fight < problem->matrix->length; fight++)
            if (problem->folds[fight] != left_out && problem->folds[fight] != FOLDS)
                add_fight(problem, fight, unknowns, ratings);
        solve(problem);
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

static void add_term(const Problem *problem, size_t unknown, float value)
{
    if (value != 0)
        g_array_append_vals(problem->terms, &(Term){(uint32_t)unknown, value}, 1);
}

/** Fills the terms and folds, and marks for each type the folds that hold it. */
static void describe_fights(const Problem *problem, uint32_t *folds_of_types)
{
    const PfEncounterModel *model = problem->model;
    const size_t n_types = problem->n_types;
    for (size_t fight = 0; fight < problem->matrix->length; fight++) {
        const uint16_t *group = pf_fight_group(problem->matrix, fight);
        float inputs[PF_MAX_INPUTS], unused[PF_FIRST_LAYER] = {0};
        pf_fight_inputs(model, problem->matrix, fight, inputs);
        pf_network_feed(model, inputs, 0, model->at.group, unused);
        const uint64_t hash = pf_hash_pair(pf_checksum(group, n_types * sizeof *group), 0);
        problem->folds[fight] = pf_group_size(group, n_types) > 0 ? (uint8_t)(hash % FOLDS) : FOLDS;
        for (size_t type = 0; type < n_types; type++) {
            folds_of_types[type] |= group[type] > 0 ? 1U << problem->folds[fight] : 0;
            add_term(problem, type, group[type]);
        }
        for (size_t i = 0; i < FIRST_PARTY_INPUT + model->at.group; i++)
            add_term(problem, n_types + i,
                     i < FIRST_PARTY_INPUT ? 1 : inputs[i - FIRST_PARTY_INPUT]);
        problem->starts[fight + 1] = problem->terms->len;
    }
}

static void list_entries(const Problem *problem)
{
    g_autofree bool *listed = g_new0(bool, problem->n_unknowns * problem->n_unknowns);
    const Term *terms = (const Term *)(void *)problem->terms->data;
    for (size_t fight = 0; fight < problem->matrix->length; fight++)
        for (guint i = problem->starts[fight]; i < problem->starts[fight + 1]; i++)
            for (guint j = problem->starts[fight]; j < i; j++) {
                const Entry entry = {terms[i].unknown, terms[j].unknown};
                bool *is_listed = &listed[entry.row * problem->n_unknowns + entry.column];
                if (!*is_listed)
                    g_array_append_val(problem->entries, entry);
                *is_listed = true;
            }
}

void pf_fit_ratings(const PfEncounterModel *outline, const PfEncounterFights *matrix,
                    PfEncounterRating *ratings)
{
    const size_t n_types = outline->shape.n_types;
    const size_t n = n_types + FIRST_PARTY_INPUT + outline->at.group;
    g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(Term));
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_autofree guint *starts = g_new0(guint, matrix->length + 1);
    g_autofree uint8_t *folds = g_new(uint8_t, matrix->length);
    g_autofree double *memory = g_new0(double, (n + 3) * n);
    double *unknowns = memory, *refit = memory + n;
    const Problem problem = {outline, matrix,         n_types,       n, terms, starts, folds,
                             entries, memory + 3 * n, memory + 2 * n};
    uint32_t folds_of_types[PF_ENCOUNTER_MAX_TYPES] = {0};
    describe_fights(&problem, folds_of_types);
    list_entries(&problem);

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
        ratings[type] =
            (PfEncounterRating){pf_exp(centre), pf_exp(centre - reach), pf_exp(centre + reach)};
    }
}
