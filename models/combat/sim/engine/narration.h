/* A fight told as sentences, for replays. */
#pragma once

#include "models/combat/sim/engine/fight.h"

/** @format is printf's, and may also hold {actor}, {target} and {amount}. Units may be NULL. */
void pf_narrate(const PfCombatFight *fight, const char *kind, const PfCombatUnit *actor,
                const PfCombatUnit *target, double amount, const char *format, ...)
    G_GNUC_PRINTF(6, 7) __attribute__((cold));

void pf_narrate_entry(const PfCombatFight *fight, const PfCombatUnit *unit) __attribute__((cold));

/** Works out its arguments only in a replay. */
#define PF_NARRATE(fight, ...) \
    (G_UNLIKELY((fight)->trace != NULL) ? pf_narrate(fight, __VA_ARGS__) : (void)0)

static inline const char *pf_skill_name(const PfCombatFight *fight, const PfCombatSkill *skill)
{
    return fight->tables->skill_names[skill->index];
}
