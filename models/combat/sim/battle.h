/* Fights in a game, one after another. Not thread-safe: give each thread its own battle. */
#pragma once

#include "common/model/model.h"
#include "models/combat/sim/game.h"

typedef struct PfCombatBattle PfCombatBattle;

typedef struct {
    bool fought;
    int32_t start_hp;
    int32_t hp, max_hp; /* At the end; max_hp is 0 for the dead. */
    int64_t damage_dealt, damage_taken;
} PfCombatHeroOutcome;

typedef struct {
    bool won, wiped, timed_out;
    double duration;      /* In seconds, or rounds begun. */
    double difficulty;    /* The lasting harm: each hero adds 0 to 1. */
    double hp_lost;       /* Likewise for HP, which may heal. */
    double enemy_hp_left; /* As a share of all that the monsters had. */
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

/* For a series of fights. These overwrite what parameters have set, and allocate nothing. */

PfCombatHeroState pf_battle_progress(const PfCombatBattle *battle, uint32_t hero);

/** The hero will start fights @spent_hp short of a full bar, which its second layer does not feel.
 */
void pf_battle_set_progress(PfCombatBattle *battle, uint32_t hero, PfCombatHeroState progress,
                            int32_t spent_hp);

/** Lines up the party against @group, a count for each type, or refuses sides that cannot fight. */
bool pf_battle_meet(PfCombatBattle *battle, const uint16_t *group, GError **error);

/** How many monsters of any types find a start cell, beside the sides that were last lined up. */
uint32_t pf_battle_room(const PfCombatBattle *battle);

/** Plays one fight of the bound sides. @trace may be NULL. Allocates nothing. */
bool pf_battle_fight(PfCombatBattle *battle, PfRandom *random, PfTrace *trace,
                     PfCombatOutcome *outcome, GError **error);

/** Names the monsters of the first wave. */
char *pf_battle_name_enemies(const PfCombatBattle *battle);

/* The game's formulas, for the numbers last set. */
double pf_battle_party_strength(const PfCombatBattle *battle);
double pf_battle_enemy_rating(const PfCombatBattle *battle);
double pf_battle_type_rating(const PfCombatBattle *battle, uint32_t type);

/** A hero's numbers after levels, upgrades and wounds. */
const PfCombatKind *pf_battle_hero(const PfCombatBattle *battle, uint32_t hero);

/** The numbers of a type's first variant, which has the type's cost and pack. */
const PfCombatKind *pf_battle_monster(const PfCombatBattle *battle, uint32_t type);

/** Adds a sentence for each skill that its users can afford neither as written nor as bound. */
void pf_battle_find_unaffordable(const PfCombatBattle *battle, GPtrArray *sentences);

/** Sizes of what the lined-up fight can come to, for the intervals of its measures. */
typedef struct {
    int32_t n_monsters;
    double duration;
    double monster_hp; /* With all layers, of the sturdiest variants. */
    double hero_hp[PF_COMBAT_MAX_HEROES];
} PfCombatBattleSize;

/** Healing counts as one more life for all on the healer's side. */
void pf_battle_size(const PfCombatBattle *battle, PfCombatBattleSize *size);
