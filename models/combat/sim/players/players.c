#include "models/combat/sim/players/players.h"

PfCombatPlayers *pf_players_new(G_GNUC_UNUSED const PfCombatFight *fight)
{
    return NULL;
}

void pf_players_free(G_GNUC_UNUSED PfCombatPlayers *players)
{
}

void pf_players_play(G_GNUC_UNUSED PfCombatPlayers *players, PfCombatFight *fight)
{
    pf_fight_advance(fight);
}
