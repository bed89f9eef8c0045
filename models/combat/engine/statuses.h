/* What lasts: buffs, slows, auras, shields, effects over time, stuns and forced targets. */
#pragma once

#include "models/combat/engine/fight.h"

extern const PfModifiers pf_no_modifiers;

static inline const PfModifiers *pf_modifiers(const PfUnit *unit)
{
    return unit->is.n_statuses > 0 ? &unit->modifiers : &pf_no_modifiers;
}

/** Works out what a unit's kind and @modifiers make of its blows and its pace. */
static inline void pf_derive_stats(const PfFight *fight, PfUnit *unit, const PfModifiers *modifiers)
{
    const PfUnitKind *kind = unit->kind;
    const double speed = kind->speed * modifiers->walk_speed;
    unit->blow = kind->attack.flat * modifiers->damage_dealt;
    unit->damage_taken = modifiers->damage_taken;
    unit->windup = kind->windup;
    unit->recovery = MAX(kind->period - kind->windup, 0);
    if (modifiers->attack_speed != 1) {
        unit->windup = pf_action_time(unit->windup / modifiers->attack_speed);
        unit->recovery = MAX(pf_action_time(unit->recovery / modifiers->attack_speed), 1);
    }
    unit->recovery += fight->tables.options.pause;
    unit->step_time = speed > 0 ? pf_action_time(PF_SECOND / MIN(speed, PF_SECOND)) : 0;
}

/** Puts a lasting @effect on @target. @amount is a shield's strength. */
void pf_status_add(PfFight *fight, PfUnit *source, const PfEffect *effect, PfUnit *target,
                   int32_t amount);

/** Pulses or ends the status whose timer has just been taken off. */
void pf_status_fire(PfFight *fight, PfTimer status);

bool pf_has_status(const PfFight *fight, const PfUnit *unit, int32_t skill);

/** Ends the statuses that a unit has put on itself. */
void pf_end_own_buffs(PfFight *fight, PfUnit *unit);

/** Ends the statuses of a unit that has died, but for auras that its corpse keeps up. */
void pf_end_statuses(PfFight *fight, PfUnit *unit);

/** Returns what is left of @points once the unit's shields have taken their part. */
int32_t pf_pass_shields(PfFight *fight, PfUnit *unit, int32_t points);

/** Stuns @victim or puts it to sleep. */
void pf_disable(PfFight *fight, const PfEffect *effect, PfUnit *victim);
void pf_wake(PfFight *fight, PfUnit *unit);

void pf_force_target(PfFight *fight, PfUnit *unit, PfForcing forcing);

/** The most recent forced target that still holds, or NULL. */
PfUnit *pf_forced_target(const PfFight *fight, const PfUnit *unit);
