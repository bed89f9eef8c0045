/* A skill or an attack as it lands: who it reaches, whether it hits, and how hard. */
#pragma once

#include "models/combat/sim/engine/health.h"

/** Lands one blow of @skill on @target, or on each of its side if the skill says so. */
void pf_land_skill(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *user,
                   const PfCombatSkill *skill, PfCombatUnit *target);

/**
 * Lands all the blows of one use, with no time or walk between them. Those after the first may
 * find new targets. @cause may be NULL.
 */
void pf_land_blows(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *user,
                   const PfCombatSkill *skill, PfCombatUnit *target);

/** For a victim that does not hurt plainly. */
void pf_land_modified_attack(PfCombatFight *fight, PfCombatUnit *user, PfCombatUnit *victim);

/** Lands a basic attack on a living unit. */
G_ALWAYS_INLINE static inline void pf_land_attack(PfCombatFight *fight, PfCombatUnit *user,
                                                  PfCombatUnit *victim)
{
    if (G_LIKELY(victim->stats.hurts_plainly))
        pf_hurt_plainly(fight, user, victim, user->stats.blow);
    else
        pf_land_modified_attack(fight, user, victim);
}

/** Whether @skill can still land on @target. */
static inline bool pf_is_there_for(const PfCombatSkill *skill, const PfCombatUnit *target)
{
    return skill->aim == PF_SCOPE_FALLEN_ALLIES
               ? pf_is_fallen(target)
               : target->alive || (target->is.down && skill->aim == PF_SCOPE_ALLIES);
}

/** Deals an effect's damage to the context's target, of which a saving throw has left @share. */
void pf_deal_damage(PfCombatContext *context, const PfCombatEffect *effect, double share);

/** Likewise its healing. */
void pf_deal_healing(PfCombatContext *context, const PfCombatEffect *effect, double share);

/** What the skill's first direct damage would take, or less than 0 its healing give, if not
 * critical. */
double pf_estimate_skill(PfCombatContext *context);

/** Decided when first asked, once for each blow and receiver. */
bool pf_is_critical(PfCombatContext *context);

PfCombatWord pf_damage_type(PfCombatContext *context);

/** The share of such damage that @unit ignores. */
double pf_resistance(PfCombatContext *context, PfCombatUnit *unit, PfCombatWord type);
