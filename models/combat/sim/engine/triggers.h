/* What units' features do when something happens to them. */
#pragma once

#include "models/combat/sim/engine/context.h"

/** Something that has happened, as one unit's triggers see it. */
typedef struct {
    PfCombatEvent event;
    PfCombatUnit *other, *victim;
    double amount;
} PfCombatHappening;

/** @cause may be NULL. */
void pf_fire_triggers(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                      PfCombatHappening happening);

static inline void pf_trigger(PfCombatFight *fight, PfCombatContext *cause, PfCombatEvent event,
                              PfCombatUnit *unit, PfCombatUnit *other, double amount)
{
    if (G_UNLIKELY(unit->stats.flags >> event & 1))
        pf_fire_triggers(fight, cause, unit, (PfCombatHappening){event, other, unit, amount});
}

/* The parts of the next two that few fights need. */
void pf_fire_for_allies(PfCombatFight *fight, PfCombatContext *cause, PfCombatEvent event,
                        PfCombatUnit *victim, PfCombatUnit *other);
void pf_fire_for_all(PfCombatFight *fight, PfCombatEvent event);

/** Tells the standing allies of @victim, one after another, what @other has done to it. */
static inline void pf_trigger_allies(PfCombatFight *fight, PfCombatContext *cause,
                                     PfCombatEvent event, PfCombatUnit *victim, PfCombatUnit *other)
{
    if (G_UNLIKELY(fight->triggers >> event & 1))
        pf_fire_for_allies(fight, cause, event, victim, other);
}

/** Tells all who stand or are down. */
static inline void pf_trigger_all(PfCombatFight *fight, PfCombatEvent event)
{
    if (G_UNLIKELY(fight->triggers >> event & 1))
        pf_fire_for_all(fight, event);
}

/** Fires one status's own trigger. @status may be a copy of one that has ended. */
void pf_trigger_status(PfCombatFight *fight, PfCombatContext *cause, const PfCombatStatus *status,
                       PfCombatEvent event);

/** Names a @context that has a cause. Fails the fight, and returns false, if its chain has no end.
 */
bool pf_enter_chain(PfCombatContext *context, const char *name, int32_t event);

/** Whether what @cause does is a reaction: it is a trigger, or a trigger has led to it. */
static inline bool pf_is_triggered(const PfCombatContext *cause)
{
    return cause->blow.is_reaction || cause->is_trigger;
}

/** As the rules write them, such as "on_hit"; then NULL. */
extern const char *const pf_event_names[PF_N_EVENTS + 1];
