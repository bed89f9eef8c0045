/* Plays the arena model in the test's own process. Settings are words of `path=value`. */
#pragma once

#include "common/model/scenario.h"
#include "models/arena/sim/arena.h"
#include "models/arena/sim/events.h"
#include "tests/support/sandbox.h"

typedef struct {
    PfInputs *inputs;
    PfScenario *scenario;
    void *scratch;
    double *values, *sums, *counts;
    int64_t *grids[4];
    PfRun run;
    int runs;
} Contest;

/** Plays @runs matches on the example map Foundry, unless told another level. */
Contest *contest(int runs, const char *format, ...) G_GNUC_PRINTF(2, 3);
void contest_free(Contest *played);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contest, contest_free)

/** Plays the match with this @number, and leaves its measures in `values`. */
void contest_play(Contest *played, int number, PfTrace *trace);

/** Starts the match with this @number, for the caller to step through. */
PfArenaMatch *contest_begin(Contest *played, int number);

/** The mean of one element of a measure, and the sum of the means of all. */
double contest_mean(const Contest *played, const char *measure, size_t index);
double contest_total(const Contest *played, const char *measure);

/** Writes a text grid in which S is a spawn, and returns the settings that name it. */
const char *contest_level(const char *rows);
