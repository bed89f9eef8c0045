/*
 * Whoever leads a large field has been lucky, so measuring others against its runs would drop the
 * true best. A candidate is therefore a clear loser in one of two ways: run for run against a
 * leader, by a margin that allows for that luck; or by its own mean against what leaders scored in
 * a play-off, on streams of their own.
 */
#include "search/best/race.h"

#include "search/samples.h"

enum { PLAYOFF_EXTRAS = 7, PLAYOFF_SHARE = 8 };

/* In standard errors. */
static const double own_margin = 2.7, playoff_margin = 2, stopping_margin = 2.4;

typedef struct {
    size_t candidate;
    GArray *samples;
    PfSampleMean own;
} Entrant;

typedef struct {
    const PfRace *race;
    GArray *entrants; /* The best first. */
    uint32_t runs;
    double low, high; /* Of all samples. */
    double widest;    /* The widest range of one candidate's samples in a round. */
    double tolerance;
    double benchmark; /* What the top ones surely reach. */
} Field;

static void clear_entrant(void *entrant)
{
    g_clear_pointer(&((Entrant *)entrant)->samples, g_array_unref);
}

static Entrant *entrant_at(const Field *field, size_t rank)
{
    return &g_array_index(field->entrants, Entrant, rank);
}

static const double *samples_of(const Entrant *entrant)
{
    return (const void *)entrant->samples->data;
}

static PfSampleMean mean_of(const double *samples, size_t count)
{
    return pf_samples_mean(&samples, &(double){1}, 1, count);
}

/* How far an outcome that no run has shown yet may lie from the others. */
static double unseen_range(const Field *field)
{
    return field->widest > 0 ? field->widest : field->high - field->low;
}

/* Also allows for outcomes that so few runs have not shown. */
static double margin_of(const Field *field, PfSampleMean sample, double errors, uint32_t runs)
{
    return hypot(errors * sample.error,
                 fmin(errors * errors, 6) * 0.7 * unseen_range(field) / runs);
}

static double *play_leaders(const Field *field, size_t count, uint32_t runs, GError **error)
{
    g_autofree size_t *candidates = g_new(size_t, count);
    for (size_t i = 0; i < count; i++)
        candidates[i] = entrant_at(field, i)->candidate;
    return field->race->play(field->race->data, candidates, count, runs, error);
}

static int by_falling_number(double a, double b)
{
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a < b) - (a > b);
}

static int by_falling_mean(const void *a, const void *b)
{
    return by_falling_number(((const Entrant *)a)->own.mean, ((const Entrant *)b)->own.mean);
}

static int by_falling_value(const void *a, const void *b)
{
    return by_falling_number(*(const double *)a, *(const double *)b);
}

static void note_range(Field *field, const double *samples, size_t count)
{
    double low = NAN, high = NAN;
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, samples[i]);
        high = fmax(high, samples[i]);
    }
    field->low = fmin(field->low, low);
    field->high = fmax(field->high, high);
    field->widest = fmax(field->widest, high - low);
}

static bool play_round(Field *field, uint32_t runs, GError **error)
{
    g_autofree double *rows = play_leaders(field, field->entrants->len, runs, error);
    if (rows == NULL)
        return false;
    field->runs += runs;
    for (size_t i = 0; i < field->entrants->len; i++) {
        Entrant *entrant = entrant_at(field, i);
        g_array_append_vals(entrant->samples, rows + i * runs, runs);
        entrant->own = mean_of(samples_of(entrant), field->runs);
        note_range(field, rows + i * runs, runs);
    }
    g_array_sort(field->entrants, by_falling_mean);
    while (field->entrants->len > 0 && isnan(entrant_at(field, field->entrants->len - 1)->own.mean))
        g_array_set_size(field->entrants, field->entrants->len - 1);
    return true;
}

/* It costs a small share of the runs so far, and is held only while it gives leaders more of them.
 */
static bool play_off(Field *field, GError **error)
{
    const size_t count = field->race->top + PLAYOFF_EXTRAS;
    const size_t share = (size_t)field->runs * field->entrants->len / (PLAYOFF_SHARE * count);
    const uint32_t runs = (uint32_t)MIN(share, field->race->most_runs);
    if (runs <= field->runs)
        return true;
    g_autofree double *rows = play_leaders(field, count, runs, error);
    if (rows == NULL)
        return false;
    g_autofree double *floors = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        const PfSampleMean fresh = mean_of(rows + i * runs, runs);
        floors[i] = fresh.mean - margin_of(field, fresh, playoff_margin, runs);
    }
    qsort(floors, count, sizeof *floors, by_falling_value);
    field->benchmark = fmax(field->benchmark, floors[field->race->top - 1]);
    return true;
}

/* The most by which @entrant could beat the last of the top ones. */
static double possible_lead(const Field *field, const Entrant *entrant, double errors)
{
    const PfSampleMean gap = pf_samples_difference(
        samples_of(entrant), samples_of(entrant_at(field, field->race->top - 1)), field->runs);
    return gap.mean + margin_of(field, gap, errors, field->runs);
}

static void drop_losers(Field *field)
{
    const double lucky_margin = stopping_margin + 0.6 * sqrt(2 * log(field->entrants->len));
    guint n_kept = (guint)field->race->top;
    for (guint i = n_kept; i < field->entrants->len; i++) {
        Entrant *entrant = entrant_at(field, i);
        const double ceiling =
            entrant->own.mean + margin_of(field, entrant->own, own_margin, field->runs);
        if (ceiling < field->benchmark ||
            possible_lead(field, entrant, lucky_margin) < field->tolerance / 2)
            continue;
        const Entrant dropped = *entrant_at(field, n_kept);
        *entrant_at(field, n_kept++) = *entrant;
        *entrant = dropped;
    }
    g_array_set_size(field->entrants, n_kept);
}

static double greatest_possible_lead(const Field *field)
{
    double greatest = 0;
    for (size_t i = field->race->top; i < field->entrants->len; i++)
        greatest = fmax(greatest, possible_lead(field, entrant_at(field, i), stopping_margin));
    return greatest;
}

static bool run_rounds(Field *field, GError **error)
{
    const PfRace *race = field->race;
    for (uint32_t runs = MIN(race->first_runs, race->most_runs); runs > 0;
         runs = MIN(field->runs, race->most_runs - field->runs)) {
        if (!play_round(field, runs, error))
            return false;
        if (isnan(race->tolerance))
            field->tolerance = (field->high - field->low) / 100;
        if (field->entrants->len <= race->top)
            return true;
        /* While all runs agree, a rare outcome may yet tell the candidates apart. */
        if (field->high == field->low && field->runs < race->most_runs / 64)
            continue;
        if (greatest_possible_lead(field) <= field->tolerance)
            return true;
        if (!play_off(field, error))
            return false;
        drop_losers(field);
        if (greatest_possible_lead(field) <= field->tolerance)
            return true;
    }
    return true;
}

bool pf_race(const PfRace *race, PfRaceOutcome *outcome, GError **error)
{
    g_autoptr(GArray) entrants = g_array_new(FALSE, FALSE, sizeof(Entrant));
    g_array_set_clear_func(entrants, clear_entrant);
    for (size_t i = 0; i < race->n_candidates; i++)
        g_array_append_vals(entrants,
                            &(Entrant){i, .samples = g_array_new(FALSE, FALSE, sizeof(double))}, 1);
    Field field = {race, entrants, 0, NAN, NAN, 0, race->tolerance, -INFINITY};
    if (!run_rounds(&field, error))
        return false;
    *outcome = (PfRaceOutcome){g_array_new(FALSE, FALSE, sizeof(size_t)),
                               fmax(field.tolerance, greatest_possible_lead(&field)),
                               unseen_range(&field), field.runs};
    for (size_t i = 0; i < entrants->len; i++)
        g_array_append_val(outcome->leaders, entrant_at(&field, i)->candidate);
    return true;
}
