#include "models/combat/sim/engine/statuses.h"

#include "models/combat/sim/engine/effects.h"
#include "models/combat/sim/engine/motion.h"
#include "models/combat/sim/engine/timers.h"

const PfCombatModifiers pf_no_modifiers = {1, 1, 1, 1, 0};

void pf_derive_stats(const PfCombatTables *tables, const PfCombatModifiers *modifiers,
                     PfCombatStats *stats)
{
    const PfCombatKind *kind = stats->kind;
    stats->blow =
        pf_whole_points((kind->attack.flat + kind->attack.gained) * modifiers->damage_dealt);
    stats->hurts_plainly = !tables->rich_damage && modifiers->damage_taken == 1;
    stats->windup = pf_kind_windup(kind);
    stats->recovery = kind->period - stats->windup;
    if (modifiers->attack_speed != 1) {
        stats->windup = pf_action_time(stats->windup / modifiers->attack_speed);
        stats->recovery = MAX(pf_action_time(stats->recovery / modifiers->attack_speed), 1);
    }
    stats->recovery += tables->options.pause;

    const double speed = MIN(kind->speed * modifiers->walk_speed, PF_SECOND);
    stats->step_time[0] = stats->step_time[1] = 0;
    if (speed == 0)
        return;
    stats->step_time[0] = pf_action_time(PF_SECOND / speed);
    stats->step_time[1] = pf_action_time(PF_SECOND * G_SQRT2 / speed);
    stats->pace[0] = PF_CELL / (uint32_t)stats->step_time[0];
    stats->pace[1] = PF_CELL / (uint32_t)stats->step_time[1];
}

static bool is_status_of(const PfCombatTimer *timer, const PfCombatUnit *unit)
{
    return timer->type == PF_TIMER_STATUS && timer->target == unit;
}

/** Keeps a pile of factors finite. */
static double combine(double factor, double other)
{
    return MIN(factor * other, 1e9);
}

static void refresh(const PfCombatFight *fight, PfCombatUnit *unit)
{
    PfCombatModifiers all = pf_no_modifiers;
    int32_t count = 0;
    for (const PfCombatTimer *timer = fight->timers + 1; timer <= fight->soonest; timer++) {
        if (!is_status_of(timer, unit))
            continue;
        const PfCombatModifiers *one = &timer->effect->modifiers;
        all.attack_speed = MAX(combine(all.attack_speed, one->attack_speed), 1e-9);
        all.walk_speed = combine(all.walk_speed, one->walk_speed);
        all.damage_dealt = combine(all.damage_dealt, one->damage_dealt);
        all.damage_taken = combine(all.damage_taken, one->damage_taken);
        all.armour += one->armour;
        count++;
    }
    unit->is.n_statuses = (int16_t)count;
    unit->modifiers = all;
    pf_derive_stats(&fight->tables, &all, &unit->stats);
}

/** Sets the timer for the status's next pulse, or for its end. */
static void keep(PfCombatFight *fight, PfCombatTimer status, PfCombatTime pulse)
{
    status.time = status.effect->every > 0 ? MIN(pulse, status.until) : status.until;
    *pf_timer_add(fight, PF_TIMER_STATUS, status.time) = status;
}

static PfCombatTimer *find_status(PfCombatFight *fight, const PfCombatUnit *unit,
                                  const PfCombatEffect *effect)
{
    for (PfCombatTimer *timer = fight->timers + 1; timer <= fight->soonest; timer++)
        if (is_status_of(timer, unit) && timer->effect == effect)
            return timer;
    return NULL;
}

/** The turn in which a unit puts something on itself is spent, so it is not one of those covered.
 */
static PfCombatTime end_of(const PfCombatFight *fight, const PfCombatEffect *effect,
                           const PfCombatUnit *bearer)
{
    const PfCombatTime end = fight->now + effect->lasts;
    if (G_LIKELY(bearer != fight->acting))
        return end;
    const bool shapes_turns = effect->type == PF_EFFECT_STUN || effect->type == PF_EFFECT_SLEEP ||
                              effect->modifiers.damage_dealt != 1 ||
                              effect->modifiers.walk_speed != 1;
    return end + (shapes_turns && effect->lasts > 0);
}

void pf_status_add(PfCombatFight *fight, PfCombatUnit *source, const PfCombatEffect *effect,
                   PfCombatUnit *target, int32_t amount)
{
    const PfCombatTimer status = {.type = PF_TIMER_STATUS,
                                  .source = source,
                                  .target = target,
                                  .effect = effect,
                                  .until = end_of(fight, effect, target),
                                  .amount = amount};
    PF_NARRATE(fight, "status", target, source, (double)effect->lasts / PF_SECOND,
               "{actor} is under %s", pf_effect_name(fight, effect));
    const bool replaces = !fight->tables.options.statuses_stack && target->is.n_statuses > 0;
    PfCombatTimer *old = replaces ? find_status(fight, target, effect) : NULL;
    if (old != NULL) { /* Renewed, it keeps its beat. */
        const PfCombatTime pulse = old->time;
        pf_timer_remove(fight, old);
        keep(fight, status, pulse);
        return;
    }
    keep(fight, status, fight->now + effect->every);
    refresh(fight, target);
    if (effect->type == PF_EFFECT_AURA && effect->lasts > 0)
        pf_pulse(fight, source, effect, target);
}

static void restart_swing(const PfCombatFight *fight, PfCombatUnit *unit)
{
    if (unit->phase >= PF_PHASE_WINDUP)
        pf_schedule(unit, PF_PHASE_FREE, fight->now + 1);
}

void pf_status_fire(PfCombatFight *fight, PfCombatTimer status)
{
    const PfCombatEffect *effect = status.effect;
    PfCombatUnit *bearer = status.target;
    if (fight->now < status.until) {
        keep(fight, status, fight->now + effect->every);
        pf_pulse(fight, status.source, effect, bearer);
        return;
    }

    /* An aura pulses as each interval starts, and anything else as it ends. */
    if (effect->type != PF_EFFECT_AURA && effect->every > 0 && effect->lasts > 0 &&
        effect->lasts % effect->every == 0)
        pf_pulse(fight, status.source, effect, bearer);
    if (!bearer->alive)
        return;
    PF_NARRATE(fight, "expire", bearer, NULL, 0, "%s wears off {actor}",
               pf_effect_name(fight, effect));
    refresh(fight, bearer);
    if (fight->tables.options.buff_end_restarts_swing && status.source == bearer)
        restart_swing(fight, bearer);
}

bool pf_has_status(const PfCombatFight *fight, const PfCombatUnit *unit, int32_t skill)
{
    if (unit->is.n_statuses == 0)
        return false;
    for (const PfCombatTimer *timer = fight->timers + 1; timer <= fight->soonest; timer++)
        if (is_status_of(timer, unit) && timer->effect->skill == skill)
            return true;
    return false;
}

void pf_end_own_buffs(PfCombatFight *fight, PfCombatUnit *unit)
{
    if (unit->is.n_statuses == 0)
        return;
    for (PfCombatTimer *timer = fight->soonest; timer > fight->timers; timer--)
        if (is_status_of(timer, unit) && timer->source == unit)
            pf_timer_remove(fight, timer);
    refresh(fight, unit);
}

void pf_end_statuses(PfCombatFight *fight, PfCombatUnit *unit)
{
    for (PfCombatTimer *timer = fight->soonest; timer > fight->timers; timer--) {
        if (!is_status_of(timer, unit))
            continue;
        if (timer->effect->type == PF_EFFECT_AURA)
            timer->until = MIN(timer->until, fight->now + unit->stats.kind->corpse_time);
        else
            pf_timer_remove(fight, timer);
    }
}

int32_t pf_pass_shields(PfCombatFight *fight, PfCombatUnit *unit, int32_t points)
{
    for (PfCombatTimer *shield = fight->soonest; shield > fight->timers && points > 0; shield--) {
        if (!is_status_of(shield, unit) || shield->effect->type != PF_EFFECT_SHIELD)
            continue;
        const int32_t absorbed = MIN(points, shield->amount);
        PF_NARRATE(fight, "absorb", unit, NULL, absorbed, "the shield of {actor} absorbs {amount}");
        points -= absorbed;
        shield->amount -= absorbed;
        if (shield->amount == 0) {
            pf_timer_remove(fight, shield);
            refresh(fight, unit);
        }
    }
    return points;
}

void pf_disable(PfCombatFight *fight, const PfCombatEffect *effect, PfCombatUnit *victim)
{
    const PfCombatTime until = end_of(fight, effect, victim);
    if (victim->is.disabled_until <= fight->now)
        victim->stunned_until = 0;
    if (effect->type == PF_EFFECT_SLEEP) {
        PF_NARRATE(fight, "sleep", victim, NULL, 0, "{actor} falls asleep");
        victim->is.asleep_until = MAX(victim->is.asleep_until, until);
        victim->waking = effect->waking;
        victim->is.swing_from = victim->is.asleep_until + effect->waking;
    } else {
        PF_NARRATE(fight, "stun", victim, NULL, 0, "{actor} is stunned");
        victim->stunned_until = MAX(victim->stunned_until, until);
    }
    victim->is.disabled_until = MAX(victim->is.disabled_until, until);
    pf_drop_action(fight, victim);
    if (fight->tables.options.stun_ends_buffs)
        pf_end_own_buffs(fight, victim);
}

void pf_wake(PfCombatFight *fight, PfCombatUnit *unit)
{
    if (unit->hp > 0)
        PF_NARRATE(fight, "wake", unit, NULL, 0, "{actor} wakes");
    unit->is.asleep_until = 0;
    unit->is.disabled_until = unit->stunned_until;
    unit->is.swing_from = fight->now + unit->waking;
    if (unit->is.velocity == 0)
        pf_schedule(unit, PF_PHASE_FREE, pf_next_moment(fight));
}

void pf_force_target(PfCombatFight *fight, PfCombatUnit *unit, PfCombatUnit *onto, PfCombatUnit *by,
                     PfCombatTime until)
{
    if (onto->allies == unit->allies)
        return;
    int32_t kept = 0;
    if (fight->tables.options.statuses_stack)
        for (int32_t i = unit->is.n_forcings == PF_MAX_FORCINGS; i < unit->is.n_forcings; i++)
            if (pf_forcing_holds(fight, &unit->forcings[i]))
                unit->forcings[kept++] = unit->forcings[i];
    unit->forcings[kept] = (PfCombatForcing){onto, by, until};
    unit->is.n_forcings = (int8_t)(kept + 1);
    if (fight->tables.options.taunt_interrupts && unit->phase <= PF_PHASE_STEP)
        pf_drop_action(fight, unit);
    PF_NARRATE(fight, "taunt", unit, onto, 0, "{actor} is forced onto {target}");
}
