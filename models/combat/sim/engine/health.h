/* Damage, healing, death and mana. */
#pragma once

#include "models/combat/sim/engine/narration.h"
#include "models/combat/sim/engine/statuses.h"

/** Ends a unit whose max HP is down to 0, or below. */
void pf_kill(PfFight *fight, PfUnit *source, PfUnit *victim);

/** Takes @points from a living unit. */
G_ALWAYS_INLINE static inline void pf_hurt(PfFight *fight, PfUnit *source, PfUnit *victim,
                                           int32_t points)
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
static inline double pf_roll(PfFight *fight, const PfAmount *amount)
{
    double sum = amount->flat;
    for (int32_t die = 0; die < amount->dice; die++)
        sum += 1 + pf_random_below(&fight->random, (uint32_t)amount->sides);
    return sum * amount->scale + amount->gained;
}

/** Rolls the attacker's hit chance against the victim's dodge. */
bool pf_connects(PfFight *fight, const PfUnit *source, const PfUnit *victim);

/** Deals @points before any factor. Only a @direct blow can be critical, or meets armour. */
void pf_deal_damage(PfFight *fight, PfUnit *source, PfUnit *victim, double points,
                    int32_t damage_type, bool direct);

/** For a victim that does not hurt plainly. */
void pf_land_modified_attack(PfFight *fight, PfUnit *source, PfUnit *victim);

/** Lands a basic attack on a living unit. */
G_ALWAYS_INLINE static inline void pf_land_attack(PfFight *fight, PfUnit *source, PfUnit *victim)
{
    if (G_LIKELY(victim->stats.hurts_plainly))
        pf_hurt(fight, source, victim, source->stats.blow);
    else
        pf_land_modified_attack(fight, source, victim);
}

void pf_heal(PfFight *fight, const PfUnit *source, PfUnit *patient, double points);

/** What the unit has now, with all that it has regained. */
double pf_mana(const PfFight *fight, const PfUnit *unit);
void pf_add_mana(const PfFight *fight, PfUnit *unit, double points);
