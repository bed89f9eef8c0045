/* Fights in a game, one after another. Not thread-safe: give each thread its own battle. */
#pragma once

#include "models/combat/sim/engine/fight.h"
#include "models/combat/sim/game.h"

typedef struct PfCombatBattle PfCombatBattle;

typedef struct {
    bool fought, has_fallen;
    int32_t start_hp;
    int32_t hp, max_hp; /* At the end; max_hp is 0 for the dead. */
    int64_t damage_dealt, damage_taken;
} PfCombatHeroOutcome;

/** Of a fight, or of a whole day. In a match it is the team's, and has no heroes. */
typedef struct {
    bool won, wiped, timed_out;
    int32_t fights_won;
    double duration;      /* In seconds, or rounds begun. */
    double difficulty;    /* The lasting harm: each hero adds 0 to 1. A team has its mean. */
    double hp_lost;       /* Likewise for HP, which may heal. */
    double enemy_hp_left; /* As a share of all that the monsters of the last fight had. */
    PfCombatHeroOutcome heroes[PF_COMBAT_MAX_HEROES];
} PfCombatOutcome;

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
