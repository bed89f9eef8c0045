/* Both sides' runs played again side by side, which tells what their sums alone cannot. */
#pragma once

#include "analysis/compare/pairs.h"
#include "common/model/model.h"

typedef struct {
    const PfResultMeasure *before, *after;
} PfMeasurePair;

/**
 * Plays again every shared cell in which one of @measures differs, or all of them for a grid.
 * Fails, saying why, if a side cannot be played, or if that would take more than @most_seconds.
 */
PfReplayed *pf_replayed_new(const PfPairing *pairing, const PfMeasurePair *measures, size_t count,
                            const PfModel *const *models, double most_seconds, GError **error);

void pf_replayed_free(PfReplayed *replayed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfReplayed, pf_replayed_free)

/** One for each value of the earlier result's @measure in @cell; or NULL if it was not played. */
const PfChangeError *pf_replayed_errors(const PfReplayed *replayed, const PfResultMeasure *measure,
                                        size_t cell);
