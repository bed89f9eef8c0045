/*
 * Driving a fight from outside: one call plays on to the next unit that asks for a choice, one
 * lists what it may do, and one gives the answer. With snapshot.h, that is all that a search needs.
 */
#pragma once

#include "models/combat/sim/engine/fight.h"

enum { PF_MAX_CHOICES = 512 };

typedef struct {
    int16_t skill;  /* Negative to do nothing. */
    int16_t target; /* Among the fight's units. */
} PfCombatChoice;

/** Returns the unit that asks, or NULL once the fight is over. */
PfCombatUnit *pf_fight_advance(PfCombatFight *fight);

bool pf_is_on_offer(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                    PfCombatUnit *target);

/** Lists at least one. Of a crowd, only those nearest to the unit are targets. */
int32_t pf_list_choices(PfCombatFight *fight, PfCombatUnit *unit,
                        PfCombatChoice choices[PF_MAX_CHOICES]);

/** Answers the unit that asks. After an instant skill, it asks again. */
void pf_fight_choose(PfCombatFight *fight, PfCombatChoice choice);

/** Likewise with what one of the unit's scripts decides. That may be to ask again. */
void pf_fight_follow_script(PfCombatFight *fight, int32_t script);
