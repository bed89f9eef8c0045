#include "models/combat/sim/engine/timers.h"

#include "models/combat/sim/engine/field.h"
#include "models/combat/sim/engine/statuses.h"

static void note_next(PfCombatFight *fight)
{
    if (fight->end == PF_FIGHT_ON)
        fight->next_timer = fight->soonest->time;
}

void pf_timer_remove(PfCombatFight *fight, PfCombatTimer *timer)
{
    for (const PfCombatTimer *last = fight->soonest--; timer < last; timer++)
        timer[0] = timer[1];
    note_next(fight);
}

void pf_timer_fire_rare(PfCombatFight *fight, const PfCombatTimer *timer)
{
    if (timer->type == PF_TIMER_LIMIT)
        pf_fight_finish(fight, PF_FIGHT_TIMED_OUT);
    else if (timer->type == PF_TIMER_STATUS)
        pf_status_fire(fight, *timer);
    else if (timer->type == PF_TIMER_EFFECT)
        pf_apply_effect(fight, timer->source, timer->effect, timer->target);
    else
        pf_call_wave(fight, timer->amount);
}
