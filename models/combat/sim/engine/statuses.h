/* What lasts: buffs, slows, auras, shields, effects over time, stuns and forced targets. */
#pragma once

#include "models/combat/sim/engine/fight.h"

extern const PfModifiers pf_no_modifiers;

static inline const PfModifiers *pf_modifiers(const PfUnit *unit)
{
    return unit->is.n_statuses > 0 ? &unit->modifiers : &pf_no_modifiers;
}

/** Works out what @modifiers make of the blows and the pace of the kind in @stats. */
void pf_derive_stats(const PfCombatTables *tables, const PfModifiers *modifiers, PfStats *stats);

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

/** Nobody is forced onto its own side. */
void pf_force_target(PfFight *fight, PfUnit *unit, PfUnit *onto, PfUnit *by, PfTime until);

static inline bool pf_forcing_holds(const PfFight *fight, const PfForcing *forcing)
{
    return fight->now < forcing->until && forcing->by->alive && forcing->onto->alive;
}

/** The most recent forced target that still holds, or NULL. */
static inline PfUnit *pf_forced_target(const PfFight *fight, const PfUnit *unit)
{
    for (const PfForcing *forcing = unit->forcings + unit->is.n_forcings; forcing > unit->forcings;)
        if (pf_forcing_holds(fight, --forcing))
            return forcing->onto;
    return NULL;
}
