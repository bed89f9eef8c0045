/* Fights in a game, one after another. Not thread-safe: give each thread its own battle. */
#pragma once

#include "models/combat/sim/game.h"
#include "models/combat/sim/outcome.h"

typedef struct PfCombatBattle PfCombatBattle;

/** @game must outlive the battle, which is to be bound before anything else. */
PfCombatBattle *pf_battle_new(const PfCombatGame *game);
void pf_battle_free(PfCombatBattle *battle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCombatBattle, pf_battle_free)

/** Takes changed parameters, and passes over those that are not the game's. */
void pf_battle_set(PfCombatBattle *battle, const PfBinding *binding);

/** Like pf_battle_set, when any of @values may have changed. */
void pf_battle_set_all(PfCombatBattle *battle, const double *values);

/** Like pf_battle_set, then lines up both sides, or refuses ones that cannot fight. */
bool pf_battle_bind(PfCombatBattle *battle, const PfBinding *binding, GError **error);

/** Plays the bound fight, match or day. @trace may be NULL. Allocates nothing. */
bool pf_battle_fight(PfCombatBattle *battle, PfRandom *random, PfTrace *trace,
                     PfCombatOutcome *outcome, GError **error);

const PfCombatGame *pf_battle_game(const PfCombatBattle *battle);

/** The battle's fight, whose tables hold the numbers last set. */
PfCombatFight *pf_battle_state(const PfCombatBattle *battle);

/** The sides as they were last lined up; those of the first fight, for a day. */
const PfCombatLineup *pf_battle_lineup(const PfCombatBattle *battle);

/* For a series of fights. These overwrite what parameters have set, and allocate nothing. */

PfCombatHeroState pf_battle_progress(const PfCombatBattle *battle, uint32_t hero);

/** The hero will start fights @spent_hp short of a full bar, which its second layer does not feel.
 */
void pf_battle_set_progress(PfCombatBattle *battle, uint32_t hero, PfCombatHeroState progress,
                            int32_t spent_hp);

/** Lines up the party against @group, a count for each type, or refuses sides that cannot fight. */
bool pf_battle_meet(PfCombatBattle *battle, const uint16_t *group, GError **error);

/** How many monsters of any types find a start tile, beside the sides that were last lined up. */
uint32_t pf_battle_room(const PfCombatBattle *battle);

/** Names the monsters of the first wave. */
char *pf_battle_name_enemies(const PfCombatBattle *battle);

/* These are for the numbers last set, with dice at their mean. Hero i is kind i. */

const PfCombatProfile *pf_battle_profile(PfCombatBattle *battle, int32_t kind);

/** After levels, equipment, upgrades and wounds. */
double pf_battle_stat(PfCombatBattle *battle, int32_t kind, int32_t stat);
