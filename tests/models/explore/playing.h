/* Plays the explore model in the test's own process. Settings are lines of `path=value`. */
#pragma once

#include "common/model/scenario.h"
#include "models/explore/sim/events.h"
#include "tests/support/sandbox.h"

#include <math.h>

/** Writes level.txt: a walled room. */
void write_room(int width, int height);

/** Writes entities.csv, under the columns name, type, x, y and always_known. */
void write_entities(const char *rows);

typedef struct {
    PfInputs *inputs;
    PfScenario *scenario;
    void *scratch;
    double *values, *sums, *counts;
    int64_t *grids[8];
    int runs;
} Playing;

/** Plays @runs runs of level.txt and entities.csv from (2, 2), facing east, unless told otherwise.
 */
Playing *explore(int runs, const char *format, ...) G_GNUC_PRINTF(2, 3);
void playing_free(Playing *playing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playing, playing_free)

/** Plays the run with this @number, and leaves its measures in `values`. */
void play_one(Playing *playing, uint64_t number, PfTrace *trace);

/** The mean of a scalar, or of the element at @index of a vector or a grid. */
double mean(const Playing *playing, const char *measure);
double mean_at(const Playing *playing, const char *measure, size_t index);

/** The sum of the means of all its elements. */
double total(const Playing *playing, const char *measure);

/** The share who miss the entity at @index for @cause. */
double missed(const Playing *playing, const char *cause, size_t index);

/** The mean of one scalar. */
double explored_mean(const char *measure, int runs, const char *settings);

void assert_settings_refused(const char *settings, const char *message);
