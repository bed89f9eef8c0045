#include "search/tune/surrogate.h"

#include <math.h>

enum { N_PENALTIES = 28, MOST_SWEEPS = 200, REACH_STEPS = 400 };

/* In squared standard errors: what a smaller change may cost in all, and no change for one goal. */
static const double slack = 0.1, slack_to_stay = 0.7;

void pf_surrogate_clear(PfSurrogate *surrogate)
{
    g_clear_pointer(&surrogate->misses, g_free);
    for (size_t k = 0; k < surrogate->n_parameters; k++)
        g_clear_pointer(&surrogate->lines[k].effects, g_free);
}

/** Adds the effects of parameter @k at @value to @misses, @times over. */
static void add_effects(const PfSurrogate *surrogate, size_t k, double value, double times,
                        double *misses)
{
    const PfSurrogateLine *line = &surrogate->lines[k];
    size_t i = 0;
    while (i + 2 < line->count && value > line->at[i + 1])
        i++;
    const double share = (value - line->at[i]) / (line->at[i + 1] - line->at[i]);
    const double *from = line->effects + i * surrogate->n_goals, *to = from + surrogate->n_goals;
    for (size_t g = 0; g < surrogate->n_goals; g++)
        misses[g] += times * (from[g] + share * (to[g] - from[g]));
}

static double sum_of_squares(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i] * values[i];
    return sum;
}

static double *misses_at(const PfSurrogate *surrogate, const PfTunePoint *point)
{
    double *misses = g_memdup2(surrogate->misses, surrogate->n_goals * sizeof *misses);
    for (size_t k = 0; k < surrogate->n_parameters; k++)
        add_effects(surrogate, k, point->values[k], 1, misses);
    return misses;
}

double pf_surrogate_misfit(const PfSurrogate *surrogate, const PfTunePoint *point)
{
    g_autofree double *misses = misses_at(surrogate, point);
    return sum_of_squares(misses, surrogate->n_goals);
}

/** Changes count in proportion to the value that they start from. */
static double weight_of(const PfTuneParameter *parameter)
{
    const double size = fmax(fabs(parameter->start), (parameter->high - parameter->low) / 20);
    return 1 / (size * size);
}

/** The value of parameter @k that costs least, where @rest are the misses without its effects. */
static double best_value(const PfSurrogate *surrogate, size_t k, const double *rest, double penalty,
                         bool whole)
{
    const PfSurrogateLine *line = &surrogate->lines[k];
    const double weight = penalty * weight_of(&surrogate->parameters[k]);
    double best = NAN, least = INFINITY;
    for (size_t i = 0; i + 1 < line->count; i++) {
        /* At x past the segment's start, the cost is a x x + 2 b x + c. */
        const double length = line->at[i + 1] - line->at[i],
                     offset = line->at[i] - surrogate->parameters[k].start;
        double a = weight, b = weight * offset, c = weight * offset * offset;
        const double *from = line->effects + i * surrogate->n_goals,
                     *to = from + surrogate->n_goals;
        for (size_t g = 0; g < surrogate->n_goals; g++) {
            const double slope = (to[g] - from[g]) / length, miss = rest[g] + from[g];
            a += slope * slope;
            b += slope * miss;
            c += miss * miss;
        }
        const double exact = fmin(fmax(-b / a, 0), length), x = whole ? round(exact) : exact;
        const double cost = (a * x + 2 * b) * x + c;
        best = cost < least ? line->at[i] + x : best;
        least = fmin(cost, least);
    }
    return best;
}

/** Moves one parameter at a time until none moves. */
static void descend(const PfSurrogate *surrogate, PfTunePoint *point, double penalty, bool rounds)
{
    g_autofree double *misses = misses_at(surrogate, point);
    bool moved = true;
    for (size_t sweep = 0; moved && sweep < MOST_SWEEPS; sweep++) {
        moved = false;
        for (size_t k = 0; k < surrogate->n_parameters; k++) {
            const PfSurrogateLine *line = &surrogate->lines[k];
            const double was = point->values[k];
            add_effects(surrogate, k, was, -1, misses);
            point->values[k] =
                best_value(surrogate, k, misses, penalty, rounds && surrogate->parameters[k].whole);
            add_effects(surrogate, k, point->values[k], 1, misses);
            moved |=
                fabs(point->values[k] - was) > 1e-5 * (line->at[line->count - 1] - line->at[0]);
        }
    }
}

/** Rounds to a number that a designer could type, finely enough for what was tried. */
static double tidy(const PfSurrogate *surrogate, size_t k, double value)
{
    const PfSurrogateLine *line = &surrogate->lines[k];
    const double step = fmin(fmin(pf_surrogate_reach(surrogate, k, value, 1, 0.2),
                                  pf_surrogate_reach(surrogate, k, value, -1, 0.2)),
                             (line->at[line->count - 1] - line->at[0]) / 50);
    double scale = 1;
    while (!surrogate->parameters[k].whole && step * scale < 1 && scale < 1e15)
        scale *= 10;
    return fmin(fmax(round(value * scale) / scale, line->at[0]), line->at[line->count - 1]) + 0.0;
}

/** Leaves alone each parameter whose change no goal would miss. */
static void undo_needless_changes(const PfSurrogate *surrogate, PfTunePoint *point)
{
    g_autofree double *best = misses_at(surrogate, point);
    for (size_t k = 0; k < surrogate->n_parameters; k++) {
        const PfSurrogateLine *line = &surrogate->lines[k];
        PfTunePoint undone = *point;
        const double start = undone.values[k] = surrogate->parameters[k].start;
        g_autofree double *misses = misses_at(surrogate, &undone);
        bool is_needless = start >= line->at[0] && start <= line->at[line->count - 1];
        for (size_t g = 0; g < surrogate->n_goals; g++)
            is_needless &= misses[g] * misses[g] <= best[g] * best[g] + slack_to_stay;
        point->values[k] = is_needless ? start : tidy(surrogate, k, point->values[k]);
    }
}

/* A penalty on change that falls step by step spreads the change over all that can bear it. */
PfTunePoint pf_surrogate_solve(const PfSurrogate *surrogate)
{
    PfTunePoint path[N_PENALTIES], point = surrogate->centre;
    double penalties[N_PENALTIES], misfits[N_PENALTIES], least = INFINITY;
    for (size_t i = 0; i < N_PENALTIES; i++) {
        penalties[i] = i == 0 ? 1e10 : penalties[i - 1] / 3;
        descend(surrogate, &point, penalties[i], false);
        path[i] = point;
        least = fmin(least, misfits[i] = pf_surrogate_misfit(surrogate, &point));
    }
    size_t chosen = 0;
    while (misfits[chosen] > least + slack)
        chosen++;
    descend(surrogate, &path[chosen], penalties[chosen], true);
    undo_needless_changes(surrogate, &path[chosen]);
    return path[chosen];
}

double pf_surrogate_reach(const PfSurrogate *surrogate, size_t k, double from, double direction,
                          double size)
{
    const PfSurrogateLine *line = &surrogate->lines[k];
    const double most = fabs(line->at[direction > 0 ? line->count - 1 : 0] - from);
    g_autofree double *change = g_new(double, surrogate->n_goals);
    for (int step = -REACH_STEPS; step <= 0; step++) {
        const double distance = most * exp2(step / 16.0);
        memset(change, 0, surrogate->n_goals * sizeof *change);
        add_effects(surrogate, k, from, -1, change);
        add_effects(surrogate, k, from + direction * distance, 1, change);
        if (sum_of_squares(change, surrogate->n_goals) >= size * size)
            return distance;
    }
    return INFINITY;
}

/** The cosine between the effects of two parameters, each from its first value to its last. */
static double likeness(const PfSurrogate *surrogate, const PfSurrogateLine *a,
                       const PfSurrogateLine *b)
{
    const size_t n_goals = surrogate->n_goals;
    double ab = 0, aa = 0, bb = 0;
    for (size_t g = 0; g < n_goals; g++) {
        const double x = a->effects[(a->count - 1) * n_goals + g] - a->effects[g];
        const double y = b->effects[(b->count - 1) * n_goals + g] - b->effects[g];
        ab += x * y;
        aa += x * x;
        bb += y * y;
    }
    return aa * bb > 0 ? ab / sqrt(aa * bb) : 0;
}

/* Variance inflation: the diagonal of the inverse of the cosines' matrix, by Gauss and Jordan. */
PfTunePoint pf_surrogate_inflation(const PfSurrogate *surrogate)
{
    const size_t count = surrogate->n_parameters;
    PfTuneMatrix matrix;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            matrix[i][j] =
                i == j ? 1 + 1e-9 : likeness(surrogate, &surrogate->lines[i], &surrogate->lines[j]);
    pf_tune_invert(matrix, count);
    PfTunePoint inflation = {{0}};
    for (size_t k = 0; k < count; k++)
        inflation.values[k] = sqrt(matrix[k][k]);
    return inflation;
}

void pf_tune_invert(PfTuneMatrix matrix, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        const double pivot = matrix[k][k];
        matrix[k][k] = 1;
        for (size_t j = 0; j < count; j++)
            matrix[k][j] /= pivot;
        for (size_t i = 0; i < count; i++) {
            const double factor = i == k ? 0 : matrix[i][k];
            matrix[i][k] -= factor;
            for (size_t j = 0; j < count; j++)
                matrix[i][j] -= factor * matrix[k][j];
        }
    }
}
