/* What a skill does when it lands. */
#pragma once

#include "models/combat/sim/engine/health.h"

void pf_land_skill(PfCombatFight *fight, PfCombatUnit *source, const PfCombatSkill *skill,
                   PfCombatUnit *target);

/** Lands a skill or a basic attack on a living @target. */
G_ALWAYS_INLINE static inline void pf_land(PfCombatFight *fight, PfCombatUnit *source,
                                           const PfCombatSkill *skill, PfCombatUnit *target)
{
    if (G_LIKELY(pf_is_attack(fight, skill)))
        pf_land_attack(fight, source, target);
    else
        pf_land_skill(fight, source, skill, target);
}

/** Applies @effect now to all whom it reaches. @target is the skill's. */
void pf_apply_effect(PfCombatFight *fight, PfCombatUnit *source, const PfCombatEffect *effect,
                     PfCombatUnit *target);

/** One beat of an aura, or of damage or healing over time, that @source put on @bearer. */
void pf_pulse(PfCombatFight *fight, PfCombatUnit *source, const PfCombatEffect *effect,
              PfCombatUnit *bearer);
