/* Pictures of learning. A track holds each fight's estimate, as it stood before that fight. */
#pragma once

#include "models/combat/tools/encounter/adviser.h"

/** Means of the estimate minus what happened, with and without its sign. */
typedef struct {
    double bias, size;
} PfTrackError;

PfTrackError pf_track_error(const PfFights *fights, const double *track, size_t from, size_t to);

/** The three @tracks are of no learning, the default rule and the thesis's rule. */
bool pf_plot_errors(const PfFights *fights, const double *const *tracks, const char *path,
                    GError **error);

/** The matrix by strength and rating: as it was simulated, and as the adviser now sees it. */
bool pf_plot_adapted(const PfAdviser *adviser, const char *path, GError **error);
