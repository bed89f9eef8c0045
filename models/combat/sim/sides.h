/* How strong and how large the sides of a battle are, with dice at their mean. */
#pragma once

#include "models/combat/sim/battle.h"

/* The game's formulas. */
double pf_battle_party_strength(PfCombatBattle *battle);
double pf_battle_enemy_rating(PfCombatBattle *battle);
double pf_battle_type_rating(PfCombatBattle *battle, uint32_t type);

/** Sizes of what the bound cell can come to, for the intervals of its measures. */
typedef struct {
    int32_t n_fights, n_party, n_monsters;
    double duration;
    double party_hp, monster_hp; /* With all layers, of the sturdiest variants. */
    double hero_hp[PF_COMBAT_MAX_HEROES];
} PfCombatBattleSize;

/** Healing and summons count as one more life for everyone in each fight. */
void pf_battle_size(PfCombatBattle *battle, PfCombatBattleSize *size);

/** Calls @visit for the units of both sides, over all of the cell's fights; see pf_game_unit_name.
 */
typedef void PfCombatVisit(void *data, int32_t side, uint32_t unit, int32_t count);
void pf_battle_visit_units(const PfCombatBattle *battle, PfCombatVisit *visit, void *data);
