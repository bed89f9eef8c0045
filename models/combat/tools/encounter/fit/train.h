/* Fitting the network, and keeping the fit beside the matrix. */
#pragma once

#include "models/combat/tools/encounter/fit/outline.h"

/** Gives the same weights for the same fights and seed, on any machine. */
void pf_model_train(PfEncounterModel *model, const PfEncounterFights *matrix, uint64_t seed);

/** Loads MATRIX.fit if that was fitted to these very cells with this seed, or else writes it. */
PfEncounterModel *pf_model_fit(PfEncounterMatrixSource *source, uint64_t seed, GError **error);
