#include "search/tune/tune.h"

#include "analysis/findings/estimate.h"
#include "search/tune/match.h"

enum {
    COARSE_ROUNDS = 5,
    MOST_ROUNDS = 12,
    FEWEST_RUNS = 16,
    STEPS_BETWEEN = 4,
    PRECISE_FACTOR = 4
};

/* In standard errors. A parameter is tried over a window in which its effects come to this much. */
static const double window_effect = 10, least_real_effect = 3, miss_of_no_value = 1000;

/* More than 2, as players are few and effects neither straight nor exactly known. */
static const double matched_errors = 3.3;

typedef struct {
    const PfTuneProblem *problem;
    PfTuning *tuning;
    size_t n_goals;
    PfTunePoint point, reach; /* Parameters are tried this far to either side of the point. */
    PfSurrogate surrogate;
    double *errors; /* For each goal, the standard error that the surrogate counts in. */
} Tuner;

static void clear_tuner(Tuner *tuner)
{
    pf_surrogate_clear(&tuner->surrogate);
    g_free(tuner->errors);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tuner, clear_tuner)

static PfTuneRound *play(Tuner *tuner, const GArray *points, uint32_t runs, GError **error)
{
    PfTuning *tuning = tuner->tuning;
    PfTuneRound *round = pf_tune_round_play(tuner->problem, points, runs, error);
    for (size_t i = 0; round != NULL && i < round->count * tuner->n_goals; i++) {
        const size_t g = i % tuner->n_goals;
        tuning->least[g] = fmin(tuning->least[g], round->figures[i].mean);
        tuning->most[g] = fmax(tuning->most[g], round->figures[i].mean);
    }
    tuning->n_candidates += points->len;
    return round;
}

/* Without noise, a goal is met to within a small share of what the parameters can do. */
static double finest_ci95(const PfTuning *tuning, size_t g)
{
    return fmax(2e-4 * (tuning->most[g] - tuning->least[g]),
                1e-9 * (fabs(pf_tune_goal(tuning->problem, g)->value) + 1e-9));
}

/* All candidates are judged by the first one's yardstick, or the noisiest would seem to fit best.
 */
static void take_errors(Tuner *tuner, const PfTuneRound *round)
{
    for (size_t g = 0; g < tuner->n_goals; g++)
        tuner->errors[g] = hypot(fmax(round->figures[g].ci95, finest_ci95(tuner->tuning, g)),
                                 pf_tune_goal(tuner->problem, g)->ci95) /
                           2;
}

static double miss_of(const Tuner *tuner, const PfTuneRound *round, size_t candidate, size_t g)
{
    const double mean = round->figures[candidate * tuner->n_goals + g].mean;
    return isnan(mean) ? miss_of_no_value
                       : (mean - pf_tune_goal(tuner->problem, g)->value) / tuner->errors[g];
}

static double misfit_of(const Tuner *tuner, const PfTuneRound *round, size_t candidate)
{
    double sum = 0;
    for (size_t g = 0; g < tuner->n_goals; g++)
        sum += pow(miss_of(tuner, round, candidate, g), 2);
    return sum;
}

/** A value near @value that parameter @k may take, and that a designer could type. */
static double allowed(const Tuner *tuner, size_t k, double value)
{
    const PfTuneParameter *parameter = &tuner->problem->parameters[k];
    const double window = fmin(tuner->reach.values[k], parameter->high - parameter->low);
    const double scale = parameter->whole ? 1 : pow(10, fmax(ceil(log10(100 / window)), 0));
    return value == tuner->point.values[k]
               ? value
               : fmin(fmax(round(value * scale) / scale, parameter->low), parameter->high) + 0.0;
}

/** Spreads @steps values to each side of the centre, closer together near it. */
static void choose_values(Tuner *tuner, size_t k, int steps)
{
    const PfTuneParameter *parameter = &tuner->problem->parameters[k];
    PfSurrogateLine *line = &tuner->surrogate.lines[k];
    const double centre = tuner->point.values[k],
                 reach = fmax(tuner->reach.values[k], parameter->whole);
    line->count = 0;
    for (int step = -steps; step <= steps; step++) {
        const double room =
            fmin(reach, step < 0 ? centre - parameter->low : parameter->high - centre);
        const double share = (double)step / steps;
        const double value = allowed(tuner, k, centre + room * share * sqrt(fabs(share)));
        if ((line->count == 0 || value > line->at[line->count - 1]) &&
            (step == 0 || (value - centre) * step > 0))
            line->at[line->count++] = value;
    }
}

/** Returns the candidate after the line's. Effects that could all be noise count as none. */
static size_t read_line(Tuner *tuner, size_t k, const PfTuneRound *round, size_t candidate)
{
    PfSurrogateLine *line = &tuner->surrogate.lines[k];
    double largest = 0;
    line->effects = g_new0(double, line->count * tuner->n_goals);
    for (size_t i = 0; i < line->count; i++) {
        if (line->at[i] == tuner->point.values[k])
            continue;
        for (size_t g = 0; g < tuner->n_goals; g++) {
            const double effect = miss_of(tuner, round, candidate, g) - tuner->surrogate.misses[g];
            largest = fmax(largest, fabs(line->effects[i * tuner->n_goals + g] = effect));
        }
        candidate++;
    }
    if (largest < least_real_effect && tuner->problem->n_parameters > 1 &&
        !tuner->problem->matches_logs)
        memset(line->effects, 0, line->count * tuner->n_goals * sizeof *line->effects);
    return candidate;
}

/** Plays the point, and each parameter's values around it, and makes a surrogate of that. */
static PfTuneRound *scan(Tuner *tuner, uint32_t runs, bool is_first, GError **error)
{
    const PfTuneProblem *problem = tuner->problem;
    PfSurrogate *surrogate = &tuner->surrogate;
    pf_surrogate_clear(surrogate);
    *surrogate = (PfSurrogate){problem->parameters, problem->n_parameters, tuner->n_goals,
                               tuner->point, .misses = g_new(double, tuner->n_goals)};
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfTunePoint));
    g_array_append_val(points, tuner->point);
    for (size_t k = 0; k < problem->n_parameters; k++) {
        choose_values(tuner, k, (problem->n_parameters == 1 ? 4 : 2) * (is_first ? 2 : 1));
        PfTunePoint moved = tuner->point;
        for (size_t i = 0; i < surrogate->lines[k].count; i++)
            if ((moved.values[k] = surrogate->lines[k].at[i]) != tuner->point.values[k])
                g_array_append_val(points, moved);
    }
    PfTuneRound *round = play(tuner, points, runs, error);
    if (round == NULL)
        return NULL;
    take_errors(tuner, round);
    for (size_t g = 0; g < tuner->n_goals; g++)
        surrogate->misses[g] = miss_of(tuner, round, 0, g);
    for (size_t k = 0, candidate = 1; k < problem->n_parameters; k++)
        candidate = read_line(tuner, k, round, candidate);
    return round;
}

static void add_between(GArray *points, const Tuner *tuner, const PfTunePoint *to, double share)
{
    PfTunePoint point = *to;
    for (size_t k = 0; share != 1 && k < tuner->problem->n_parameters; k++) {
        const double from = tuner->point.values[k];
        point.values[k] = allowed(tuner, k, from + share * (to->values[k] - from));
    }
    g_array_append_val(points, point);
}

/** Of the points that the surrogate was made from, the one that fits best. */
static PfTunePoint best_tried(const PfSurrogate *surrogate)
{
    PfTunePoint best = surrogate->centre;
    for (size_t k = 0; k < surrogate->n_parameters; k++) {
        PfTunePoint tried = surrogate->centre;
        for (size_t i = 0; i < surrogate->lines[k].count; i++) {
            tried.values[k] = surrogate->lines[k].at[i];
            best = pf_surrogate_misfit(surrogate, &tried) < pf_surrogate_misfit(surrogate, &best)
                       ? tried
                       : best;
        }
    }
    return best;
}

/* Where nothing moves a measure on its own, all parameters together may. */
static void add_diagonal(GArray *points, const Tuner *tuner)
{
    PfTunePoint lowest = {{0}}, highest = {{0}};
    for (size_t k = 0; k < tuner->problem->n_parameters; k++) {
        lowest.values[k] = tuner->problem->parameters[k].low;
        highest.values[k] = tuner->problem->parameters[k].high;
    }
    for (int step = 1; step <= STEPS_BETWEEN; step++) {
        add_between(points, tuner, &lowest, (double)step / STEPS_BETWEEN);
        add_between(points, tuner, &highest, (double)step / STEPS_BETWEEN);
    }
}

/*
 * Effects neither add up nor run straight, so the step to @wanted is tried at several lengths.
 * Points off that line change more, and must do much better to be taken.
 */
static bool try_step(Tuner *tuner, PfTunePoint *wanted, uint32_t runs, bool is_first,
                     GError **error)
{
    static const double lengths[] = {1, 0.75, 1.3, 0.5, 0.25, 0};
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfTunePoint));
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++)
        add_between(points, tuner, wanted, lengths[i]);
    const PfTunePoint tried = best_tried(&tuner->surrogate);
    g_array_append_val(points, tried);
    if (is_first)
        add_diagonal(points, tuner);
    g_autoptr(PfTuneRound) round = play(tuner, points, runs, error);
    if (round == NULL)
        return false;
    size_t best = 0;
    for (size_t i = 1; i < round->count; i++) {
        const bool leaves_line = i >= G_N_ELEMENTS(lengths) && best < G_N_ELEMENTS(lengths);
        best = misfit_of(tuner, round, i) + 2 <
                       misfit_of(tuner, round, best) * (leaves_line ? 0.25 : 1)
                   ? i
                   : best;
    }
    *wanted = g_array_index(points, PfTunePoint, best);
    return true;
}

/** Moves to @next, and sizes the windows for a round whose errors are @shrink times as large. */
static void move(Tuner *tuner, PfTunePoint next, double shrink)
{
    for (size_t k = 0; k < tuner->problem->n_parameters; k++) {
        const PfSurrogateLine *line = &tuner->surrogate.lines[k];
        const double value = next.values[k], size = window_effect * shrink;
        const double down = pf_surrogate_reach(&tuner->surrogate, k, value, -1, size);
        const double up = pf_surrogate_reach(&tuner->surrogate, k, value, 1, size);
        const double span = line->at[line->count - 1] - line->at[0],
                     step = fabs(value - tuner->point.values[k]);
        const bool is_at_edge = value == line->at[0] || value == line->at[line->count - 1];
        const double needed = isinf(fmin(down, up))   ? span
                              : isinf(fmax(down, up)) ? 1.5 * fmin(down, up)
                                                      : fmax(down, up);
        tuner->reach.values[k] = fmax(fmax(needed, span / 50), step * (is_at_edge ? 2 : 0.25));
    }
    tuner->point = next;
}

/* The misses at the centre are the surrogate's least certain part, and the cheapest to measure. */
static bool measure_centre(Tuner *tuner, GError **error)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfTunePoint));
    g_array_append_val(points, tuner->point);
    const uint32_t runs = MIN(tuner->problem->runs, PF_MAX_RUNS / PRECISE_FACTOR) * PRECISE_FACTOR;
    g_autoptr(PfTuneRound) round = play(tuner, points, runs, error);
    for (size_t g = 0; round != NULL && g < tuner->n_goals; g++)
        tuner->surrogate.misses[g] = miss_of(tuner, round, 0, g);
    return round != NULL;
}

/** Ends at a point that was measured precisely: one that leaves little to gain, or else the best.
 */
static bool converge(Tuner *tuner, GError **error)
{
    const PfTuneProblem *problem = tuner->problem;
    const double negligible = 0.2 + 0.7 * (double)MIN(problem->n_parameters, tuner->n_goals);
    PfTunePoint best = tuner->point;
    double least = INFINITY;
    for (int i = 0; i < MOST_ROUNDS; i++) {
        const bool is_coarse = i < COARSE_ROUNDS;
        const uint32_t runs =
            MAX(problem->runs >> MAX(COARSE_ROUNDS - i, 0), MIN(problem->runs, FEWEST_RUNS));
        g_autoptr(PfTuneRound) round = scan(tuner, runs, i == 0, error);
        if (round == NULL || (!is_coarse && !measure_centre(tuner, error)))
            return false;
        PfTunePoint next = pf_surrogate_solve(&tuner->surrogate);
        const double misfit = pf_surrogate_misfit(&tuner->surrogate, &tuner->point);
        if (!is_coarse && misfit < least) {
            least = misfit;
            best = tuner->point;
        }
        if (!is_coarse && misfit - pf_surrogate_misfit(&tuner->surrogate, &next) < negligible)
            break;
        if (!try_step(tuner, &next, runs, i == 0, error))
            return false;
        move(tuner, next, is_coarse ? M_SQRT1_2 : 1);
    }
    tuner->point = best;
    return true;
}

/*
 * An interval holds what fits within noise of the confirmation's best. Figures from the same
 * players err together, so logs that cannot be played again get more room, and so do misses that
 * chance cannot explain.
 */
static void find_intervals(const Tuner *tuner)
{
    const PfSurrogate *surrogate = &tuner->surrogate;
    const double n_goals = (double)tuner->n_goals;
    PfTunePoint best = pf_surrogate_solve(surrogate), spread = {{0}};
    const PfTunePoint inflation = pf_surrogate_inflation(surrogate);
    const bool has_players =
        pf_match_errors(tuner->problem, surrogate, tuner->errors, &best, &spread);
    const double room = fmax(1, pf_surrogate_misfit(surrogate, &best) / n_goals) *
                        (tuner->problem->matches_logs ? sqrt(n_goals) : 1);
    for (size_t k = 0; k < surrogate->n_parameters; k++) {
        const PfTuneParameter *parameter = &surrogate->parameters[k];
        const double value = tuner->point.values[k], size = 2.2 * sqrt(room);
        const double by_players = matched_errors * spread.values[k];
        const double down =
            has_players
                ? by_players
                : pf_surrogate_reach(surrogate, k, best.values[k], -1, size) * inflation.values[k];
        const double up = has_players ? by_players
                                      : pf_surrogate_reach(surrogate, k, best.values[k], 1, size) *
                                            inflation.values[k];
        const double scale =
            parameter->whole
                ? 1
                : pow(10, 1 - floor(log10(fmin(down + up, parameter->high - parameter->low))));
        tuner->tuning->low.values[k] =
            fmin(value, fmax(floor((best.values[k] - down) * scale) / scale, parameter->low));
        tuner->tuning->high.values[k] =
            fmax(value, fmin(ceil((best.values[k] + up) * scale) / scale, parameter->high));
    }
}

/* The search's own error adds to the confirmation's, and among many goals some miss by chance. */
bool pf_tuning_meets(const PfTuning *tuning, size_t g)
{
    const PfTuneGoal *goal = pf_tune_goal(tuning->problem, g);
    const PfTuneFigure *figure = &tuning->confirmation->figures[g];
    const PfEstimate miss = {fabs(figure->mean - goal->value),
                             hypot(1.75 * fmax(figure->ci95, finest_ci95(tuning, g)), goal->ci95)};
    return miss.value <= pf_picked_from(miss, tuning->problem->goals->len).ci95;
}

static PfTuneVerdict judge(const PfTuning *tuning)
{
    const PfTuneProblem *problem = tuning->problem;
    PfTuneVerdict verdict = problem->matches_logs ? PF_TUNE_FITTED : PF_TUNE_REACHED;
    for (size_t g = 0; g < problem->goals->len; g++) {
        const PfTuneGoal *goal = pf_tune_goal(problem, g);
        if (goal->ci95 > 0 || pf_tuning_meets(tuning, g))
            continue;
        if (!(goal->value >= tuning->least[g] && goal->value <= tuning->most[g]))
            return PF_TUNE_OUT_OF_RANGE;
        verdict = PF_TUNE_MISSED;
    }
    return verdict;
}

PfTuning *pf_tune(const PfTuneProblem *problem, GError **error)
{
    const size_t n_goals = problem->goals->len;
    g_autoptr(PfTuning) tuning = g_new(PfTuning, 1);
    *tuning = (PfTuning){problem, .least = g_new(double, n_goals), .most = g_new(double, n_goals)};
    for (size_t g = 0; g < n_goals; g++)
        tuning->least[g] = tuning->most[g] = NAN;
    g_auto(Tuner) tuner = {problem, tuning, n_goals, .errors = g_new0(double, n_goals)};
    for (size_t k = 0; k < problem->n_parameters; k++) {
        tuner.point.values[k] = problem->parameters[k].start;
        tuner.reach.values[k] = INFINITY;
    }
    if (!converge(&tuner, error) ||
        (tuning->confirmation = scan(&tuner, problem->runs, false, error)) == NULL)
        return NULL;
    tuning->answer = tuner.point;
    find_intervals(&tuner);
    tuning->verdict = judge(tuning);
    return g_steal_pointer(&tuning);
}

void pf_tuning_free(PfTuning *tuning)
{
    pf_tune_round_free(tuning->confirmation);
    g_free(tuning->least);
    g_free(tuning->most);
    g_free(tuning);
}
