/*
 * A copy of all that changes during a fight: only as many units, statuses and timers as it has. It
 * goes back into the fight that it came from, so the pointers in it stay true.
 */
#pragma once

#include "models/combat/sim/engine/fight.h"

typedef struct PfCombatSnapshot PfCombatSnapshot;

/** Has room for any state of @fight, but touches only the memory that a state needs. */
PfCombatSnapshot *pf_combat_snapshot_new(const PfCombatFight *fight);
void pf_combat_snapshot_free(PfCombatSnapshot *snapshot);

/** Returns the bytes copied. */
size_t pf_combat_snapshot_take(PfCombatSnapshot *snapshot, PfCombatFight *fight);

/** @fight is still the one that the snapshot was taken of, however far it has gone on. */
void pf_combat_snapshot_restore(const PfCombatSnapshot *snapshot, PfCombatFight *fight);
