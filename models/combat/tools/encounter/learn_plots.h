/* Pictures of learning. A track holds each fight's estimate, as it stood before that fight. */
#pragma once

#include "models/combat/tools/encounter/estimator.h"

/** Means of the estimate minus what happened, with and without its sign. */
typedef struct {
    double bias, size;
} PfEncounterTrackError;

PfEncounterTrackError pf_track_error(const PfEncounterFights *fights, const double *track,
                                     size_t from, size_t to);

/** The three @tracks are of no learning, the default rule and the thesis's rule. */
bool pf_plot_errors(const PfEncounterFights *fights, const double *const *tracks, const char *path,
                    GError **error);

/** The matrix by strength and rating: as it was simulated, and as the estimator now sees it. */
bool pf_plot_adapted(const PfEncounterEstimator *estimator, const char *path, GError **error);
