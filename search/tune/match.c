/*
 * A player's figures err together, so they are not counted as independent. To first order the fit
 * is a weighted sum of the goals; each player gives a value of that sum, and those are independent.
 */
#include "search/tune/match.h"

#include <math.h>

enum { FEWEST_PLAYERS = 5 };

/** For each parameter and goal, the effect of going over the parameter's whole range. */
static double *slopes_of(const PfSurrogate *surrogate)
{
    double *slopes = g_new0(double, surrogate->n_parameters * surrogate->n_goals);
    for (size_t k = 0; k < surrogate->n_parameters; k++) {
        const PfSurrogateLine *line = &surrogate->lines[k];
        const double range = surrogate->parameters[k].high - surrogate->parameters[k].low;
        double middle = 0, squares = 0;
        for (size_t i = 0; i < line->count; i++)
            middle += line->at[i] / (double)line->count;
        for (size_t i = 0; i < line->count; i++)
            squares += pow(line->at[i] - middle, 2);
        for (size_t i = 0; squares > 0 && i < line->count * surrogate->n_goals; i++)
            slopes[k * surrogate->n_goals + i % surrogate->n_goals] +=
                range * (line->at[i / surrogate->n_goals] - middle) / squares * line->effects[i];
    }
    return slopes;
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/** How far, as a share of its range, @misses move the fit of one parameter. */
static double shift_by(const PfSurrogate *surrogate, const double *slopes,
                       const double *inverse_row, const double *misses)
{
    double shift = 0;
    for (size_t j = 0; j < surrogate->n_parameters; j++)
        shift -= inverse_row[j] * dot(&slopes[j * surrogate->n_goals], misses, surrogate->n_goals);
    return shift;
}

bool pf_match_errors(const PfTuneProblem *problem, const PfSurrogate *surrogate,
                     const double *errors, PfTunePoint *best, PfTunePoint *spread)
{
    const size_t n_goals = surrogate->n_goals, count = surrogate->n_parameters,
                 n_players = pf_tune_goal(problem, 0)->n_observed;
    for (size_t g = 0; g < n_goals; g++)
        if (pf_tune_goal(problem, g)->n_observed != n_players || n_players < FEWEST_PLAYERS)
            return false;
    /* What the logs say nothing of is held by a weak spring, and stays as unsure as its range. */
    static const double SPRING = 0.25;
    g_autofree double *slopes = slopes_of(surrogate), *misses = g_new(double, n_goals);
    PfTuneMatrix inverse;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            inverse[i][j] =
                dot(&slopes[i * n_goals], &slopes[j * n_goals], n_goals) + (i == j ? SPRING : 0);
    pf_tune_invert(inverse, count);
    for (size_t k = 0; k < count; k++) {
        double squares = 0;
        for (size_t player = 0; player < n_players; player++) {
            for (size_t g = 0; g < n_goals; g++) {
                const PfTuneGoal *goal = pf_tune_goal(problem, g);
                misses[g] = isnan(goal->observed[player])
                                ? 0
                                : (goal->value - goal->observed[player]) / errors[g];
            }
            squares += pow(shift_by(surrogate, slopes, inverse[k], misses), 2);
        }
        const PfTuneParameter *parameter = &surrogate->parameters[k];
        const double range = parameter->high - parameter->low, n = (double)n_players;
        const double variance =
            squares / (n - 2) * (1 / n + 1.0 / problem->runs) + pow(SPRING * inverse[k][k], 2);
        const double value = surrogate->centre.values[k] +
                             range * shift_by(surrogate, slopes, inverse[k], surrogate->misses);
        best->values[k] = CLAMP(value, parameter->low, parameter->high);
        spread->values[k] = range * sqrt(variance);
    }
    return true;
}
