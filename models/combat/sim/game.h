/*
 * A game: its rules, read and compiled. Every number in them is a parameter of the setup that it
 * was loaded with. A game is shared read-only by threads; battle.h fights in it.
 */
#pragma once

#include "common/model/setup.h"
#include "models/combat/sim/engine/fight.h"
#include "models/combat/sim/rules/formula.h"
#include "models/combat/sim/rules/link.h"

/** Each uint32_t is the index of a parameter, or PF_NO_PARAMETER if the hero has no such thing. */
typedef struct {
    const char *name;
    uint32_t hp, attack; /* Before levels and upgrades. An attack with dice has no one number. */
    uint32_t condition;  /* The share of its full HP that earlier wounds have left it. */
    uint32_t hp_upgrades, attack_upgrades, level, in_party;
    int32_t max_level;
} PfCombatHero;

typedef struct {
    const char *name;
    const char *role, *rank; /* NULL if it has none. */
    uint32_t count;          /* The parameter enemies.NAME. */
    int32_t at_most;         /* Of its role in a generated group; 0 for no limit. */
} PfCombatMonsterType;

/** A way to hand out upgrades: all of one sort to one hero. */
typedef struct {
    const char *name;
    uint32_t hp_to, attack_to; /* Heroes. */
} PfCombatStrategy;

typedef struct {
    PfCombatHero heroes[PF_COMBAT_MAX_HEROES];
    PfCombatMonsterType types[PF_COMBAT_MAX_KINDS];
    uint32_t n_heroes, n_types;
    GPtrArray *ranks;   /* Their names, lowest first, then NULL. */
    GArray *strategies; /* Of PfCombatStrategy. */
    bool fixed_party;
    int32_t n_players; /* At least 1. */
    const char *time_limit_path;
    PfCombatFormula strength, rating; /* Of one hero, and of one monster. */

    PfCombatTables tables; /* With the numbers as written. */
    PfCombatNames names;
    PfCombatLinks links;
    GStringChunk *strings;
} PfCombatGame;

/**
 * Loads the built-in game or the file that @rules names, and declares its parameters. A model with
 * a `time_limit` of its own gives that of a fight another path, which must outlive the game.
 */
PfCombatGame *pf_game_load(PfSetup *setup, PfAssignment rules, const char *time_limit_path,
                           GError **error);

/** Such as "2 brute + 1 sniper", from a count for each type. */
char *pf_game_name_group(const PfCombatGame *game, const int32_t *counts);

void pf_game_free(PfCombatGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCombatGame, pf_game_free)
