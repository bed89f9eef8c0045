#include "models/combat/sim/engine/timers.h"

#include "models/combat/sim/engine/effects.h"
#include "models/combat/sim/engine/field.h"
#include "models/combat/sim/engine/triggers.h"

void pf_refuse_pending(PfCombatFight *fight)
{
    pf_fight_fail(
        fight,
        "more than %d statuses and projectiles were pending at once; shorten them, or use "
        "them less often",
        PF_MAX_TIMERS);
}

void pf_timer_remove(PfCombatFight *fight, PfCombatTimer *timer)
{
    for (const PfCombatTimer *last = fight->soonest--; timer < last; timer++)
        timer[0] = timer[1];
    if (fight->next_timer >= 0)
        fight->next_timer = fight->soonest->time;
}

G_NO_INLINE static void fire_effect(PfCombatFight *fight, const PfCombatTimer *timer)
{
    PfCombatContext context;
    pf_context_init(&context, fight, NULL, timer->source, timer->target);
    context.blow.skill = timer->number >= 0 ? &fight->tables->skills[timer->number] : NULL;
    pf_apply_effect(&context, timer->effect);
}

/** In real time, each second is a round and a turn for everyone. */
G_NO_INLINE static void fire_second(PfCombatFight *fight)
{
    pf_timer_add(fight, PF_TIMER_SECOND, fight->now + PF_SECOND);
    if (fight->now > 0) {
        pf_trigger_all(fight, PF_ON_TURN_END);
        pf_trigger_all(fight, PF_ON_ROUND_END);
    }
    pf_trigger_all(fight, PF_ON_ROUND);
    pf_trigger_all(fight, PF_ON_TURN);
}

void pf_timer_fire_rare(PfCombatFight *fight, const PfCombatTimer *timer)
{
    if (timer->type == PF_TIMER_STATUS)
        pf_status_fire(fight, timer->status);
    else if (timer->type == PF_TIMER_PROJECTILE && pf_is_there_for(timer->skill, timer->target))
        pf_land_skill(fight, NULL, timer->source, timer->skill, timer->target);
    else if (timer->type == PF_TIMER_EFFECT)
        fire_effect(fight, timer);
    else if (timer->type == PF_TIMER_LIMIT)
        pf_fight_finish(fight, PF_FIGHT_TIMED_OUT);
    else if (timer->type == PF_TIMER_WAVE)
        pf_call_wave(fight, timer->number);
    else if (timer->type == PF_TIMER_SECOND)
        fire_second(fight);
}
