/* What happens by the clock rather than by a unit's choice. */
#pragma once

#include "models/combat/engine/fight.h"

/** Makes room for a timer, which the caller fills in. Equal times fire in the order of adding. */
static inline PfTimer *pf_timer_add(PfFight *fight, PfTimerType type, PfTime time)
{
    if (G_UNLIKELY(fight->n_timers == PF_MAX_TIMERS)) {
        pf_fight_finish(fight, PF_FIGHT_OVERFLOWED);
        fight->n_timers--;
    }
    PfTimer *timer = &fight->timers[fight->n_timers++];
    for (; timer > fight->timers && timer[-1].time <= time; timer--)
        timer[0] = timer[-1];
    timer->type = type;
    timer->time = time;
    fight->next_timer = MIN(fight->next_timer, time);
    return timer;
}

void pf_timer_remove(PfFight *fight, PfTimer *timer);

/** Moves the clock to the earliest timer, and fires it. */
void pf_timer_fire(PfFight *fight);
