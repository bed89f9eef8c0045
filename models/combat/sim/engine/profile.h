/* Working out, once for a cell, all that is the same for every unit of a kind. */
#pragma once

#include "models/combat/sim/engine/fight.h"

/** Fills the fight's profile of @kind. A mistake in its formulas becomes the fight's fault. */
void pf_settle_profile(PfCombatFight *fight, int32_t kind);

/** Is enough for a settled hero of which only the stats or the PfCombatHeroState have changed. */
void pf_settle_progress(PfCombatFight *fight, int32_t hero);

/** Says which rules of @behaviour are for a unit of these @tags. */
void pf_choose_rules(const PfCombatTables *tables, PfCombatBehaviour *behaviour, PfCombatTags tags);

/* These are for a unit of @profile that is in no fight, with dice at their mean. */
double pf_profile_stat(PfCombatFight *fight, const PfCombatProfile *profile, int32_t stat);

/** Gives NAN if the formula has no value. */
double pf_profile_formula(PfCombatFight *fight, const PfCombatProfile *profile,
                          PfCombatFormula formula);
