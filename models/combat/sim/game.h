/*
 * A game: its rules, read and compiled. Every number in them is a parameter of the setup that it
 * was loaded with. A game is shared read-only by threads; battle.h fights in it.
 */
#pragma once

#include "common/model/binder.h"
#include "models/combat/sim/tables/tables.h"

#define PF_NO_PARAMETER UINT32_MAX

/** Each uint32_t is the index of a parameter, or PF_NO_PARAMETER if the hero has no such thing. */
typedef struct {
    const char *name;
    uint32_t hp_upgrades, level, in_party;
    int32_t max_level;
} PfCombatHero;

typedef struct {
    const char *name;
    const char *role, *rank; /* NULL if it has none. */
    uint32_t count;          /* The parameter enemies.NAME. */
    int32_t at_most;         /* Of its role in a generated group; 0 for no limit. */
    bool is_summoned;        /* By some effect. */
} PfCombatMonsterType;

/** A way to hand out upgrades: all of one sort to one hero. */
typedef struct {
    const char *name;
    uint32_t hp_to, attack_to; /* Heroes. */
} PfCombatStrategy;

/** A group of monsters that a job can meet by its name, its title or its id. */
typedef struct {
    const char *name, *title, *id, *note; /* All but the first may be NULL. */
    PfCombatSpan members;                 /* A list of types of monster. */
} PfCombatTroop;

typedef struct {
    PfCombatHero heroes[PF_COMBAT_MAX_HEROES];
    PfCombatMonsterType types[PF_COMBAT_MAX_KINDS];
    uint32_t n_heroes, n_types;
    GPtrArray *ranks;      /* Their names, lowest first, then NULL. */
    GArray *strategies;    /* Of PfCombatStrategy. */
    GArray *troops;        /* Of PfCombatTroop. */
    GArray *troop_choices; /* Of PfCombatSpan: the members, by choice of `troop`. */
    GPtrArray *notes;      /* What the rules want their user to know. */
    const PfSetup *setup;
    bool fixed_party, has_breakdown;
    bool has_downs; /* Some hero goes down before it dies. */
    const char *time_limit_path;
    PfCombatFormula strength, rating; /* Of one hero, and of one monster. */

    /* Names, by index. */
    GPtrArray *slots, *days;
    GPtrArray *labels; /* Of statuses, in the measure of uptime. */

    PfFingerprint text;        /* Of the rules, but for the monsters' own entries. */
    PfFingerprint *type_texts; /* Of those. */

    PfCombatTables *tables; /* With the numbers as written. */
    PfBinder *binder;
    GPtrArray *formula_nodes;
    GStringChunk *strings;
} PfCombatGame;

/**
 * Loads the built-in game or the file that @rules names, and declares its parameters. A model with
 * a `time_limit` of its own gives that of a fight another path, which must outlive the game.
 */
PfCombatGame *pf_game_load(PfSetup *setup, PfAssignment rules, const char *time_limit_path,
                           GError **error);

/** Declares what only the combat model plays: `troop`, `day`, `team.*` and `rivals.*`. */
void pf_game_offer_contests(PfCombatGame *game, PfSetup *setup);

/** A list of the types of monster in the troop that @tables are set to. */
static inline PfCombatSpan pf_game_troop(const PfCombatGame *game, const PfCombatTables *tables)
{
    return tables->troop > 0 ? g_array_index(game->troop_choices, PfCombatSpan, tables->troop - 1)
                             : (PfCombatSpan){0};
}

/** The name of a hero, or of the type of monster @unit less the number of heroes. */
const char *pf_game_unit_name(const PfCombatGame *game, uint32_t unit);

/** Such as "2 brute + 1 sniper", from a count for each type. */
char *pf_game_name_group(const PfCombatGame *game, const int32_t *counts);

/**
 * Adds the monsters of such a @text to @counts. Each is "brute", "2 brute", "2 x brute" or
 * "brute 2". @with_heroes, the counts are by unit, as for pf_game_unit_name.
 */
bool pf_game_read_group(const PfCombatGame *game, const char *text, PfPlace place, bool with_heroes,
                        int32_t *counts, GError **error);

void pf_game_free(PfCombatGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCombatGame, pf_game_free)
