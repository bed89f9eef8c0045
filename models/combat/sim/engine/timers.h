/* What happens by the clock rather than by a unit's choice. */
#pragma once

#include "models/combat/sim/engine/blows.h"

/** Fails the fight for having too many timers or statuses. */
void pf_refuse_pending(PfCombatFight *fight) __attribute__((cold));

/** Makes room for a timer, which the caller fills in. Equal times fire in the order of adding. */
G_ALWAYS_INLINE static inline PfCombatTimer *pf_timer_add(PfCombatFight *fight,
                                                          PfCombatTimerType type, PfCombatTime time)
{
    if (G_UNLIKELY(fight->soonest == &fight->timers[PF_MAX_TIMERS])) {
        pf_refuse_pending(fight);
        fight->soonest--;
    }
    PfCombatTimer *timer = ++fight->soonest;
    for (; timer[-1].time <= time; timer--)
        timer[0] = timer[-1];
    timer->type = (int16_t)type;
    timer->time = time;
    fight->next_timer = MIN(fight->next_timer, time);
    return timer;
}

void pf_timer_remove(PfCombatFight *fight, PfCombatTimer *timer);

/** For all but the projectiles of basic attacks, which pf_timer_fire lands itself. */
void pf_timer_fire_rare(PfCombatFight *fight, const PfCombatTimer *timer);

/** Moves the clock to the earliest timer, and fires it. */
G_ALWAYS_INLINE static inline void pf_timer_fire(PfCombatFight *fight)
{
    const PfCombatTimer *timer = fight->soonest--;
    fight->now = timer->time;
    fight->next_timer = timer[-1].time;
    if (timer->type != PF_TIMER_PROJECTILE || !pf_is_attack(fight, timer->skill))
        pf_timer_fire_rare(fight, timer);
    else if (timer->target->alive)
        pf_land_attack(fight, timer->source, timer->target);
}
