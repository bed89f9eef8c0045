/* Damage, healing, death and mana. */
#pragma once

#include "models/combat/sim/engine/narration.h"
#include "models/combat/sim/engine/statuses.h"

/** Ends a unit whose max HP is down to 0, or below. */
void pf_kill(PfCombatFight *fight, PfCombatUnit *source, PfCombatUnit *victim);

/** Takes @points from a living unit. */
G_ALWAYS_INLINE static inline void pf_hurt(PfCombatFight *fight, PfCombatUnit *source,
                                           PfCombatUnit *victim, int32_t points)
{
    PF_NARRATE(fight, "damage", source, victim, points, "{actor} hits {target} for {amount}");
    source->is.dealt += points;
    victim->is.taken += points;
    victim->hp -= points;
    if (G_UNLIKELY(fight->now < victim->is.asleep_until) && points > 0)
        pf_wake(fight, victim);
    if (victim->hp > 0)
        return;
    victim->max_hp = victim->hp + (victim->stats.kind->health_layers == 2 ? victim->max_hp : 0);
    victim->hp = 0;
    if (victim->max_hp <= 0)
        pf_kill(fight, source, victim);
}

/** Rolls the dice of @amount, and adds its flat part. */
static inline double pf_roll(PfCombatFight *fight, const PfCombatAmount *amount)
{
    double sum = amount->flat;
    for (int32_t die = 0; die < amount->dice; die++)
        sum += 1 + pf_random_below(&fight->random, (uint32_t)amount->sides);
    return sum * amount->scale + amount->gained;
}

/** Rolls the attacker's hit chance against the victim's dodge. */
bool pf_connects(PfCombatFight *fight, const PfCombatUnit *source, const PfCombatUnit *victim);

/** Deals @points before any factor. Only a @direct blow can be critical, or meets armour. */
void pf_deal_damage(PfCombatFight *fight, PfCombatUnit *source, PfCombatUnit *victim, double points,
                    int32_t damage_type, bool direct);

/** For a victim that does not hurt plainly. */
void pf_land_modified_attack(PfCombatFight *fight, PfCombatUnit *source, PfCombatUnit *victim);

/** Lands a basic attack on a living unit. */
G_ALWAYS_INLINE static inline void pf_land_attack(PfCombatFight *fight, PfCombatUnit *source,
                                                  PfCombatUnit *victim)
{
    if (G_LIKELY(victim->stats.hurts_plainly))
        pf_hurt(fight, source, victim, source->stats.blow);
    else
        pf_land_modified_attack(fight, source, victim);
}

void pf_heal(PfCombatFight *fight, const PfCombatUnit *source, PfCombatUnit *patient,
             double points);

/** What the unit has now, with all that it has regained. */
double pf_mana(const PfCombatFight *fight, const PfCombatUnit *unit);
void pf_add_mana(const PfCombatFight *fight, PfCombatUnit *unit, double points);
