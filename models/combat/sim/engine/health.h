/* Losing and regaining HP; falling, dying and rising again. */
#pragma once

#include "models/combat/sim/engine/narration.h"
#include "models/combat/sim/engine/statuses.h"

/** Ends a unit of a game without rich damage, whose max HP is down to 0, or below. */
void pf_kill_plainly(PfCombatFight *fight, PfCombatUnit *source, PfCombatUnit *victim);

/** Takes @points from a living enemy, in a game without rich damage. */
G_ALWAYS_INLINE static inline void pf_hurt_plainly(PfCombatFight *fight, PfCombatUnit *source,
                                                   PfCombatUnit *victim, int32_t points)
{
    PF_NARRATE(fight, "damage", source, victim, points, "{actor} hits {target} for {amount}");
    source->is.dealt += points;
    victim->is.taken += points;
    victim->hp -= points;
    if (G_UNLIKELY(victim->stats.flags & PF_ENDS_WHEN_HURT) && points > 0)
        pf_statuses_break(fight, NULL, victim, PF_ENDS_WHEN_HURT);
    if (victim->hp > 0)
        return;
    victim->max_hp = victim->hp + (victim->stats.has_two_layers ? victim->max_hp : 0);
    victim->hp = 0;
    if (victim->max_hp <= 0)
        pf_kill_plainly(fight, source, victim);
}

/** Takes @points from a standing unit, with all that this sets off. @dealer gets the credit. */
void pf_hurt(PfCombatContext *context, PfCombatUnit *dealer, PfCombatUnit *victim, int32_t points);

/** A unit that is down gets up. */
void pf_heal(PfCombatContext *context, PfCombatUnit *patient, double points);

/** Raises a fallen unit with @points, and at least 1. */
void pf_revive(PfCombatContext *context, PfCombatUnit *unit, double points);

/** Kills a unit that stands or is down, whatever its HP. */
void pf_kill(PfCombatContext *context, PfCombatUnit *killer, PfCombatUnit *victim);
