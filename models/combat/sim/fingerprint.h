/* What a bound cell depends on: all of the rules but the monsters that it does not have. */
#pragma once

#include "models/combat/sim/battle.h"

typedef struct PfCombatFingerprinter PfCombatFingerprinter;

PfCombatFingerprinter *pf_fingerprinter_new(const PfCombatGame *game);
void pf_fingerprinter_free(PfCombatFingerprinter *fingerprinter);

void pf_fingerprinter_bind(PfCombatFingerprinter *fingerprinter, const PfBinding *binding);
void pf_fingerprinter_add(const PfCombatFingerprinter *fingerprinter, const PfCombatBattle *battle,
                          PfFingerprint *print);
