/* Finds the candidates with the highest means, by playing in rounds and dropping clear losers. */
#pragma once

#include "common/base/error.h"

/**
 * Plays @count @candidates on shared streams that no earlier call has used, and returns a row of
 * @runs samples for each, or NULL. A row may be NaN, and that candidate is out.
 */
typedef double *(*PfRacePlayer)(void *data, const size_t *candidates, size_t count, uint32_t runs,
                                GError **error);

typedef struct {
    size_t n_candidates, top;
    uint32_t first_runs, most_runs; /* For one candidate. */
    double tolerance;               /* NaN for 1% of the range of the samples. */
    PfRacePlayer play;
    void *data;
} PfRace;

typedef struct {
    GArray *leaders;  /* Of size_t: all that were never dropped, the best first. */
    double tolerance; /* No other beats the top ones by more. Larger than asked if runs ran out. */
    double range;     /* By which one sample may differ from its like. */
    uint32_t runs;    /* Of each leader. */
} PfRaceOutcome;

bool pf_race(const PfRace *race, PfRaceOutcome *outcome, GError **error);
