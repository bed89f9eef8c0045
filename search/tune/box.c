#include "search/tune/box.h"

#include <math.h>

enum { STEPS_ON_A_LINE = 16, POINTS_PER_KNOB = 32 };

PfTuneBox pf_tune_box_whole(const PfTuneProblem *problem)
{
    PfTuneBox box = {0};
    for (size_t k = 0; k < problem->knobs->len; k++) {
        box.low.values[k] = pf_tune_knob(problem, k)->low;
        box.high.values[k] = pf_tune_knob(problem, k)->high;
    }
    return box;
}

/* Rounds to a number that a designer could type, finely enough for a box of @width. */
static double tidy(const PfKnob *knob, double value, double width)
{
    double scale = 1;
    while (!knob->whole && width * scale < 100 && scale < 1e15)
        scale *= 10;
    return fmin(fmax(round(value * scale) / scale, knob->low), knob->high) + 0.0;
}

static void add_point(const PfTuneProblem *problem, GArray *points, const PfTunePoint *point)
{
    for (size_t i = 0; i < points->len; i++) {
        size_t same = 0;
        for (size_t k = 0; k < problem->knobs->len; k++)
            same += g_array_index(points, PfTunePoint, i).values[k] == point->values[k];
        if (same == problem->knobs->len)
            return;
    }
    g_array_append_vals(points, point, 1);
}

static int compare_first_values(const void *a, const void *b)
{
    const double first = ((const PfTunePoint *)a)->values[0];
    const double second = ((const PfTunePoint *)b)->values[0];
    return (first > second) - (first < second);
}

/* Where point @index of @count lies along a side, from 0 to 1. The first few are corners. */
static double share_of_side(size_t n_knobs, size_t knob, size_t index, PfRandom *random)
{
    if (n_knobs == 1)
        return (double)index / STEPS_ON_A_LINE;
    if (index < 1U << MIN(n_knobs, 4))
        return (double)(index >> knob % 4 & 1);
    return pf_random_unit(random);
}

GArray *pf_tune_box_fill(const PfTuneProblem *problem, const PfTuneBox *box,
                         const PfTunePoint *keep, PfRandom *random)
{
    const size_t n_knobs = problem->knobs->len;
    const size_t count = n_knobs == 1 ? STEPS_ON_A_LINE + 1 : POINTS_PER_KNOB * n_knobs;
    GArray *points = g_array_new(FALSE, FALSE, sizeof(PfTunePoint));
    if (keep != NULL)
        add_point(problem, points, keep);
    for (size_t i = 0; i < count; i++) {
        PfTunePoint point = {{0}};
        for (size_t k = 0; k < n_knobs; k++) {
            const double width = box->high.values[k] - box->low.values[k];
            const double value = box->low.values[k] + width * share_of_side(n_knobs, k, i, random);
            point.values[k] = tidy(pf_tune_knob(problem, k), value, width);
        }
        add_point(problem, points, &point);
    }
    g_array_sort(points, compare_first_values);
    return points;
}

static bool is_beside_crossing(const PfTuneProblem *problem, const PfTuneRound *round, size_t index)
{
    const double goal = pf_tune_goal(problem, 0)->value;
    const double miss = round->candidates[index].means[0] - goal;
    const double before = round->candidates[index > 0 ? index - 1 : index].means[0] - goal;
    const double after = round->candidates[MIN(index + 1, round->count - 1)].means[0] - goal;
    return problem->knobs->len == 1 && problem->goals->len == 1 &&
           (miss * before <= 0 || miss * after <= 0);
}

const PfTuneCandidate *pf_tune_best(const PfTuneProblem *problem, const PfTuneRound *round)
{
    size_t best = 0;
    for (size_t i = 1; i < round->count; i++) {
        const bool crosses = is_beside_crossing(problem, round, i);
        if (crosses != is_beside_crossing(problem, round, best)
                ? crosses
                : round->candidates[i].misfit < round->candidates[best].misfit)
            best = i;
    }
    return &round->candidates[best];
}

/*
 * The misfit up to which a candidate is as good as the best: about the 95% point of chi-squared.
 * Figures from the same players err together, so many goals get more room: between none for
 * independent ones and their number for identical ones. So do misses that chance cannot explain.
 */
static double tolerated_misfit(const PfTuneProblem *problem, const PfTuneCandidate *best)
{
    const double n_goals = problem->goals->len, n_knobs = problem->knobs->len;
    const double room = n_goals > n_knobs ? sqrt(n_goals) * fmax(1, best->misfit / n_goals) : 1;
    return best->misfit + (2 * n_knobs + 2) * room;
}

static PfTuneBox narrow_line(const PfTuneProblem *problem, const PfTuneRound *round)
{
    const PfTuneCandidate *best = pf_tune_best(problem, round), *low = best, *high = best;
    const PfTuneCandidate *last = round->candidates + round->count - 1;
    /* Beside a jump that nothing fits, the flat ground on either side is of no interest. */
    const bool is_jump =
        is_beside_crossing(problem, round, (size_t)(best - round->candidates)) && best->misfit > 16;
    const double limit = is_jump ? -1 : tolerated_misfit(problem, best);
    while (low > round->candidates && (--low)->misfit <= limit)
        continue;
    while (high < last && (++high)->misfit <= limit)
        continue;
    return (PfTuneBox){low->point, high->point};
}

static size_t rank_of(const PfTuneRound *round, const PfTuneCandidate *candidate)
{
    size_t rank = 0;
    for (size_t i = 0; i < round->count; i++)
        rank += round->candidates[i].misfit < candidate->misfit;
    return rank;
}

PfTuneBox pf_tune_box_narrow(const PfTuneProblem *problem, const PfTuneBox *box,
                             const PfTuneRound *round, size_t at_least)
{
    if (problem->knobs->len == 1)
        return narrow_line(problem, round);
    const PfTuneCandidate *best = pf_tune_best(problem, round);
    PfTuneBox narrow = {best->point, best->point};
    for (const PfTuneCandidate *one = round->candidates; one < round->candidates + round->count;
         one++) {
        if (one->misfit > tolerated_misfit(problem, best) && rank_of(round, one) >= at_least)
            continue;
        for (size_t k = 0; k < problem->knobs->len; k++) {
            const PfKnob *knob = pf_tune_knob(problem, k);
            const double width = box->high.values[k] - box->low.values[k];
            const double margin = fmax(width / 10, knob->whole), value = one->point.values[k];
            narrow.low.values[k] = fmin(narrow.low.values[k], tidy(knob, value - margin, width));
            narrow.high.values[k] = fmax(narrow.high.values[k], tidy(knob, value + margin, width));
        }
    }
    return narrow;
}

bool pf_tune_box_widen(const PfTuneProblem *problem, PfTuneBox *box, const PfTuneBox *inner)
{
    bool grew = false;
    for (size_t k = 0; k < problem->knobs->len; k++) {
        const PfKnob *knob = pf_tune_knob(problem, k);
        double *low = &box->low.values[k], *high = &box->high.values[k];
        const double width = *high - *low, slack = knob->whole ? 0 : width / 100;
        if (*low > knob->low && inner->low.values[k] <= *low + slack) {
            *low = fmax(*low - width, knob->low);
            grew = true;
        }
        if (*high < knob->high && inner->high.values[k] >= *high - slack) {
            *high = fmin(*high + width, knob->high);
            grew = true;
        }
    }
    return grew;
}
