/* What each `encounter` command does with a matrix. They write to the request's stream. */
#pragma once

#include "models/combat/tools/encounter/estimator.h"
#include "models/combat/tools/encounter/wishes.h"

#include <stdio.h>

typedef struct {
    const char *matrix;
    PfEncounterEstimatorOptions estimator;
    gboolean as_json;
    FILE *out;
} PfEncounterRequest;

/** For each row of @table or, if that is NULL, for what --set describes. */
bool pf_run_estimate(const PfEncounterRequest *request, const char *table, GError **error);

/** As the command line gives them; NULL when absent. */
typedef struct {
    char **targets;
    char *count, *seed, *runs;
    gboolean verify;
    PfEncounterWishOptions wishes;
} PfEncounterGenerateOptions;

bool pf_run_generate(const PfEncounterRequest *request, const PfEncounterGenerateOptions *options,
                     GError **error);

typedef struct {
    const char *fights;
    char *rate;
    char *error_plot, *matrix_plot;
} PfEncounterLearnOptions;

/** Creates or updates the request's player file. */
bool pf_run_learn(const PfEncounterRequest *request, const PfEncounterLearnOptions *options,
                  GError **error);

/** Also writes the ratings as a rules file, unless @output is NULL. */
bool pf_run_weights(const PfEncounterRequest *request, const char *output, GError **error);

/** Writes a Matrix.txt of at most @rows, if @output is named like one, or else the library's file.
 */
bool pf_run_export(const PfEncounterRequest *request, const char *output, const char *rows,
                   GError **error);
