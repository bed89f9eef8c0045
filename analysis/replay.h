/* One run of a result, told as text. */
#pragma once

#include "client/playback.h"

#include <stdio.h>

typedef struct {
    char **cell; /* Conditions that leave one cell; NULL if there is only one. */
    int run;
    gboolean json;
    gboolean shows_kept; /* Also for a run that could be played again. */
    char *files;         /* A folder for what was kept, or NULL. */
} PfReplayOptions;

/** Prints the run's events and scalar measures; if it cannot be played again, what was kept. */
bool pf_replay_print(FILE *out, const PfResult *result, const PfModel *const *models,
                     const PfReplayOptions *options, GError **error);

/** A result with no runs in it, so that a job which never finished can be replayed too. */
PfResult *pf_result_of_job(const PfCompiled *compiled, const char *name, GError **error);
