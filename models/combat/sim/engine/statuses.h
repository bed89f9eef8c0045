/* What lasts: features that a unit has for a time, and forced targets. */
#pragma once

#include "models/combat/sim/engine/stats.h"

/** Puts @feature on @bearer for the user of @context. A negative time is the feature's own. */
void pf_status_apply(PfCombatContext *context, const PfCombatFeature *feature, PfCombatUnit *bearer,
                     PfCombatTime lasts, int32_t stacks, int32_t shield);

/** Takes up to @stacks off each status of @unit that bears @word. */
void pf_statuses_remove(PfCombatContext *context, PfCombatUnit *unit, PfCombatWord word,
                        int32_t stacks);

/** Ends each status of @unit whose feature has one of @flags. @cause may be NULL. */
void pf_statuses_break(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                       uint32_t flags);

/** Ends the one of @feature, if @unit has it. */
void pf_status_end_one(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                       const PfCombatFeature *feature);

/** Ends the statuses that a unit has put on itself, but for those that stop it. */
void pf_end_own_buffs(PfCombatFight *fight, PfCombatUnit *unit);

/** Ends the statuses of a unit that has fallen, but for auras that its corpse keeps up. */
void pf_end_statuses(PfCombatFight *fight, PfCombatUnit *unit);

/** Pulses or ends the status whose timer has just been taken off. */
void pf_status_fire(PfCombatFight *fight, PfCombatStatus *status);

/** Lets the statuses that go by turns see a @moment of @unit. */
void pf_statuses_pass(PfCombatFight *fight, PfCombatUnit *unit, PfCombatMoment moment);

/** Adds the time of the statuses still in force to the fight's tally. */
void pf_tally_statuses(PfCombatFight *fight);

/** Each trait and item counts once. */
int32_t pf_stacks_of(const PfCombatFight *fight, const PfCombatUnit *unit, PfCombatMark mark);

bool pf_is_immune(const PfCombatFight *fight, const PfCombatUnit *unit, PfCombatWord word);

/** For a unit with PF_FORBIDS_SKILLS or PF_FORBIDS_SOME. */
bool pf_is_forbidden(const PfCombatFight *fight, const PfCombatUnit *unit,
                     const PfCombatSkill *skill);

/** Returns what is left of @points once the unit's shields have taken their part. */
int32_t pf_pass_shields(PfCombatContext *context, PfCombatUnit *unit, int32_t points);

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
