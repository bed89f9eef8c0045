/* All of a model but its network: names, monsters, what the matrix covers, and designers' pins. */
#pragma once

#include "common/base/atomic_file.h"
#include "models/combat/sim/encounter/model.h"
#include "models/combat/tools/encounter/matrix/fights.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfEncounterModel, pf_encounter_free)

PfEncounterModel *pf_model_outline(PfEncounterMatrixSource *source, const PfEncounterFights *matrix,
                                   GError **error);

/** Returns a copy of @model, which has no pins, with those of the override table at @path. */
PfEncounterModel *pf_model_with_pins(const PfEncounterModel *model, const char *path,
                                     GError **error);

/** Writes all the inputs of one of the @fights. */
void pf_fight_inputs(const PfEncounterModel *model, const PfEncounterFights *fights, size_t index,
                     float *inputs);

extern const PfOutputKind pf_encounter_file_kind;
