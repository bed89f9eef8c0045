/* What each of a unit's choices would bring at once. */
#pragma once

#include "models/combat/sim/players/outlook.h"

typedef struct {
    PfCombatChoice choice;
    double gain; /* In standing, for each turn or second that it takes. */
} PfCombatOption;

/** Lands each choice a few times. Lists them best first, and returns how many they are. */
int32_t pf_weigh_options(const PfCombatOutlook *outlook, PfCombatUnit *unit, int32_t n_samples,
                         PfCombatOption options[PF_MAX_CHOICES]);

enum { PF_GREEDY_SAMPLES = 8 };

/** Answers the unit that asks with the best of its options. */
void pf_choose_greedily(PfCombatOutlook *outlook, PfCombatUnit *unit, int32_t n_samples);
