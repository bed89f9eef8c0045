/* What lasts: buffs, slows, auras, shields, effects over time, stuns and forced targets. */
#pragma once

#include "models/combat/sim/engine/fight.h"

extern const PfCombatModifiers pf_no_modifiers;

static inline const PfCombatModifiers *pf_modifiers(const PfCombatUnit *unit)
{
    return unit->is.n_statuses > 0 ? &unit->modifiers : &pf_no_modifiers;
}

/** Works out what @modifiers make of the blows and the pace of the kind in @stats. */
void pf_derive_stats(const PfCombatTables *tables, const PfCombatModifiers *modifiers,
                     PfCombatStats *stats);

/** Puts a lasting @effect on @target. @amount is a shield's strength. */
void pf_status_add(PfCombatFight *fight, PfCombatUnit *source, const PfCombatEffect *effect,
                   PfCombatUnit *target, int32_t amount);

/** Pulses or ends the status whose timer has just been taken off. */
void pf_status_fire(PfCombatFight *fight, PfCombatTimer status);

bool pf_has_status(const PfCombatFight *fight, const PfCombatUnit *unit, int32_t skill);

/** Ends the statuses that a unit has put on itself. */
void pf_end_own_buffs(PfCombatFight *fight, PfCombatUnit *unit);

/** Ends the statuses of a unit that has died, but for auras that its corpse keeps up. */
void pf_end_statuses(PfCombatFight *fight, PfCombatUnit *unit);

/** Returns what is left of @points once the unit's shields have taken their part. */
int32_t pf_pass_shields(PfCombatFight *fight, PfCombatUnit *unit, int32_t points);

/** Stuns @victim or puts it to sleep. */
void pf_disable(PfCombatFight *fight, const PfCombatEffect *effect, PfCombatUnit *victim);
void pf_wake(PfCombatFight *fight, PfCombatUnit *unit);

/** Nobody is forced onto its own side. */
void pf_force_target(PfCombatFight *fight, PfCombatUnit *unit, PfCombatUnit *onto, PfCombatUnit *by,
                     PfCombatTime until);

static inline bool pf_forcing_holds(const PfCombatFight *fight, const PfCombatForcing *forcing)
{
    return fight->now < forcing->until && forcing->by->alive && forcing->onto->alive;
}

/** The most recent forced target that still holds, or NULL. */
static inline PfCombatUnit *pf_forced_target(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    for (const PfCombatForcing *forcing = unit->forcings + unit->is.n_forcings;
         forcing > unit->forcings;)
        if (pf_forcing_holds(fight, --forcing))
            return forcing->onto;
    return NULL;
}
