/*
 * Units that find no way to their target. They queue: each presses on towards it as tiles come
 * free, and otherwise waits to be woken.
 */
#pragma once

#include "models/combat/sim/engine/fight.h"

/** The beat on which a unit that waits for room decides again. */
enum { PF_RETRY_TIME = PF_SECOND / 5 };

/** The step to the free neighbour that is nearest to the unit's goal, or NULL if none is nearer. */
const PfCombatHeading *pf_press_on(PfCombatFight *fight, const PfCombatUnit *unit);

/**
 * How long a unit that has just failed to move waits, unless it is woken. One whose choice could
 * change from beat to beat waits for only one.
 */
PfCombatTime pf_start_waiting(PfCombatFight *fight, PfCombatUnit *unit);

/** Has a unit that waits for room decide on its next beat. Any other is left alone. */
void pf_wake(const PfCombatFight *fight, PfCombatUnit *unit);

/** Wakes those who wait beside @cell, or to come at it. */
void pf_wake_watchers(PfCombatFight *fight, PfCombatTile cell);

/** Notes again where units wait, after they have been put back as they were. */
void pf_restore_watches(PfCombatFight *fight);

static inline void pf_free_cell(PfCombatFight *fight, PfCombatTile cell)
{
    fight->blocked[cell] = false;
    if (G_UNLIKELY(fight->watched[cell]))
        pf_wake_watchers(fight, cell);
}
