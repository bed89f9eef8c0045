/* The players that need no script: they answer the units that ask for a choice. */
#pragma once

#include "models/combat/sim/players/choices.h"

/** Their memory, for one thread's fights. */
typedef struct PfCombatPlayers PfCombatPlayers;

PfCombatPlayers *pf_players_new(PfCombatFight *fight);
void pf_players_free(PfCombatPlayers *players);

/** Plays their fight, which has begun, to its end. */
void pf_players_play(PfCombatPlayers *players);
