/* What a skill, a trigger or a status does. */
#pragma once

#include "models/combat/sim/engine/context.h"

void pf_run_effects(PfCombatContext *context, PfCombatSpan effects);

/** Leaves out those on the target. */
void pf_run_effects_after_miss(PfCombatContext *context, PfCombatSpan effects);

/** Applies @effect now to all whom it reaches, whatever its delay. */
void pf_apply_effect(PfCombatContext *context, const PfCombatEffect *effect);
