/*
 * A game's rules as flat tables, which is all that the engine reads. Entries refer to each other by
 * index, so a thread can copy the tables and write its own cell's numbers into them.
 */
#pragma once

#include "models/combat/sim/tables/behaviours.h"

/** Those that every game has. Its resources, resistances and own stats follow. */
typedef enum {
    PF_STAT_HP,
    PF_STAT_ATTACK,
    PF_STAT_RANGE,
    PF_STAT_SPEED,
    PF_STAT_WINDUP, /* Negative for half the period. */
    PF_STAT_PERIOD,
    PF_STAT_INITIATIVE,
    PF_STAT_ARMOUR,
    PF_STAT_HIT_CHANCE,
    PF_STAT_DODGE_CHANCE,
    PF_STAT_CRIT_CHANCE,
    PF_STAT_CRIT_MULTIPLIER,
    PF_STAT_ATTACKS,
    PF_STAT_ACTIONS,
    PF_STAT_ATTACK_SPEED,
    PF_STAT_WALK_SPEED,
    PF_STAT_DAMAGE_DEALT,
    PF_STAT_DAMAGE_TAKEN,
    PF_STAT_HEALING_TAKEN,
    PF_STAT_HEALTH_LAYERS,
    PF_STAT_SELF_HEALING,
    PF_STAT_CORPSE_TIME,
    PF_STAT_DANGER,
    PF_STAT_RATING,
    PF_STAT_COST,
    PF_STAT_PACK,
    PF_STAT_LEVEL,
    PF_STAT_DAMAGE_TYPE,
    PF_N_BUILT_IN_STATS,
} PfCombatStat;

/** A resource's stats. The start is negative for full. */
typedef enum {
    PF_RESOURCE_MAX,
    PF_RESOURCE_START,
    PF_RESOURCE_REGEN,
    PF_N_RESOURCE_STATS
} PfCombatResourceStat;

enum { PF_RESOURCE_MANA = 0, PF_COMBAT_MAX_RESOURCES = 128 };

static inline int32_t pf_resource_stat(int32_t resource, PfCombatResourceStat which)
{
    return PF_N_BUILT_IN_STATS + resource * PF_N_RESOURCE_STATS + (int32_t)which;
}

/** An upright capsule over a unit's feet. */
typedef struct {
    PfCombatLength radius, centre, stretch;
} PfCombatCapsule;

typedef struct {
    PfCombatSpan items; /* Features that it may hold. */
    int32_t item;       /* Which of those it does, from 1. */
} PfCombatSlot;

/** A hero, or one variant of a monster, as written. Its stats are among the tables' stat_amounts.
 */
typedef struct {
    const char *name;
    const char *type_name; /* For a variant only. */
    int32_t type;          /* Of monster, or -1. */
    PfCombatCapsule body;
    int32_t projectile, zone;
    int32_t behaviour; /* A hero has one for each player, starting here. */
    int32_t down;      /* The status in which it lies at 0 HP, or 0 if it dies. */
    PfCombatTags tags;
    PfCombatSpan features; /* A list of those that it always has. */
    PfCombatSpan growth;   /* Features, one for each row. */
    PfCombatSlot slots[PF_COMBAT_MAX_SLOTS];
} PfCombatKind;

/** A hero's progress. Hero i is kind i. */
typedef struct {
    int32_t in_party, level, hp_upgrades, attack_upgrades;
    double condition;
    struct {
        double hp, attack;
    } upgrade;
} PfCombatHeroState;

/** Monsters that enter together. The first wave is there from the start. */
typedef struct {
    PfCombatTime after;
    int32_t zone;                        /* Negative for each monster's own. */
    int32_t counts[PF_COMBAT_MAX_KINDS]; /* By type of monster. */
} PfCombatWave;

/** A table of numbers by one key or two. */
typedef struct {
    const char *name;
    PfCombatSpan keys[2]; /* Among the numbers: words, or else numbers that rise. */
    bool by_word[2];
    int32_t first;    /* Of its cells among the numbers, row by row. NAN where there is none. */
    int32_t fallback; /* Among the numbers, or -1. */
} PfCombatLookup;

/** One step of a day. */
typedef struct {
    enum { PF_STEP_GROUP, PF_STEP_ENEMIES, PF_STEP_REST } type;
    const char *name;   /* Of a rest. */
    PfCombatSpan parts; /* A list of pairs of a monster type and its count; or a rest's effects. */
} PfCombatStep;

/** Habits of particular games; docs/combat-rules.md lists them. */
typedef struct {
    bool shared_cooldown;
    int32_t statuses_stack, walk_outlasts_action, taunt_interrupts;
    int32_t stun_ends_buffs, buff_end_restarts_swing, drop_extra_monsters, heroes_first;
    PfCombatTime pause, stuck_after;
} PfCombatOptions;

typedef struct {
    int32_t width, height;                   /* Both 0 if the game has no arena. */
    int32_t n_tiles;                         /* Of floor. */
    uint64_t floor[PF_COMBAT_MAX_SIDE + 2];  /* By y; bit x - 1 is set if the tile is no wall. */
    PfCombatSpan zones[PF_COMBAT_MAX_ZONES]; /* By the map's letter, into start_tiles. */
    PfCombatTile start_tiles[PF_COMBAT_MAX_SIDE * PF_COMBAT_MAX_SIDE];
} PfCombatArena;

typedef enum { PF_ORDER_ONCE, PF_ORDER_EACH_ROUND, PF_ORDER_DECLARED } PfCombatOrder;

/** The tables that grow as rules are read. Entry 0 of amounts and features stands for none. */
#define PF_COMBAT_TABLES(TABLE)                               \
    TABLE(PfCombatKind, kinds, PF_COMBAT_MAX_KINDS)           \
    TABLE(PfCombatSkill, skills, PF_COMBAT_MAX_SKILLS)        \
    TABLE(PfCombatEffect, effects, PF_COMBAT_MAX_PARTS)       \
    TABLE(PfCombatCost, costs, PF_COMBAT_MAX_PARTS)           \
    TABLE(PfCombatFeature, features, PF_COMBAT_MAX_PARTS)     \
    TABLE(PfCombatChange, changes, 4 * PF_COMBAT_MAX_PARTS)   \
    TABLE(PfCombatRule, rules, PF_COMBAT_MAX_PARTS)           \
    TABLE(PfCombatTest, tests, PF_COMBAT_MAX_PARTS)           \
    TABLE(PfCombatSelector, selectors, PF_COMBAT_MAX_PARTS)   \
    TABLE(PfCombatBehaviour, behaviours, PF_COMBAT_MAX_PARTS) \
    TABLE(PfCombatAmount, amounts, PF_COMBAT_MAX_PARTS)       \
    TABLE(PfCombatLookup, lookups, PF_COMBAT_MAX_KINDS)       \
    TABLE(PfCombatStep, steps, PF_COMBAT_MAX_PARTS)           \
    TABLE(PfCombatSpan, days, PF_COMBAT_MAX_KINDS)            \
    TABLE(double, numbers, PF_COMBAT_MAX_NUMBERS)             \
    TABLE(int32_t, lists, PF_COMBAT_MAX_NUMBERS)

#define PF_COMBAT_COUNT(type, name, limit) int32_t n_##name;
#define PF_COMBAT_ARRAY(type, name, limit) type name[limit];

typedef struct {
    bool takes_turns;
    PfCombatOrder order;
    bool rich_damage; /* Some blow involves more than a number and factors on it. */
    bool has_healing;
    bool has_supplies; /* Units need more than their profile as they enter, or their own cooldowns.
                        */
    bool has_regen;
    bool has_summons;
    uint32_t moments;        /* A bit for each at which some status counts down or ends. */
    bool hp_may_change;      /* By a status. */
    uint32_t flags;          /* Of all features. */
    uint32_t mentioned;      /* A bit for each built-in stat that a formula of a fight names. */
    uint64_t inputs[64];     /* The stats that each may follow from, as bits; all modulo 64. */
    PfCombatWord sleep, all; /* The words. */
    PfCombatTime time_limit;
    int32_t player, day, troop; /* The last two count from 1. */
    int32_t monster_player, planner_steps, n_scripts;
    double mistakes, monster_mistakes;
    PfCombatChooser choosers[PF_COMBAT_MAX_PLAYERS + PF_N_CHOOSERS]; /* By player. */
    PfCombatOptions options;
    PfCombatFormula formulas[PF_N_FORMULAS];
    int32_t n_heroes, n_types, n_waves, n_slots;
    int32_t n_stats, n_resources, n_damage_types, first_resistance, n_cooldowns;
    bool is_shared[PF_COMBAT_MAX_RESOURCES];
    PfCombatSpan
        stat_words[PF_COMBAT_MAX_STATS]; /* For a stat that is a word: a list of its choices. */
    const char *skill_names[PF_COMBAT_MAX_SKILLS], *resource_names[PF_COMBAT_MAX_RESOURCES + 1];
    PF_COMBAT_TABLES(PF_COMBAT_COUNT)

    PfCombatArena arena;
    PfCombatProjectile projectiles[PF_COMBAT_MAX_PROJECTILES + 1];
    PfCombatSpan
        types[PF_COMBAT_MAX_KINDS]; /* The kinds that each type of monster is drawn from. */
    PF_COMBAT_TABLES(PF_COMBAT_ARRAY)

    /* What most sweeps change comes last, so that a bind can tell how little it has to redo. */
    int32_t teams[2][PF_COMBAT_MAX_KINDS]; /* Counts of each hero, then of each type of monster. */
    PfCombatWave waves[PF_COMBAT_MAX_WAVES + 1];
    PfCombatHeroState heroes[PF_COMBAT_MAX_HEROES];
    PfCombatAmount stat_amounts[]; /* Kind by kind. */
} PfCombatTables;

/** Zeroed, with room for so many stat_amounts. Free with pf_tables_free. */
PfCombatTables *pf_tables_new(size_t n_stat_amounts);

/** Leaves the pages of entries that are not in use untouched. */
PfCombatTables *pf_tables_copy(const PfCombatTables *tables);

void pf_tables_free(PfCombatTables *tables);

/**
 * Gives rules and skills what they keep at hand of their numbers, once those have changed. Returns
 * the largest sum of chances that share a draw.
 */
double pf_tables_settle(PfCombatTables *tables);

static inline PfCombatSpan pf_steps_of(const PfCombatTables *tables)
{
    return tables->day > 0 ? tables->days[tables->day - 1] : (PfCombatSpan){0};
}

/** Those of @stats, and all that they may follow from. */
static inline uint64_t pf_inputs_of(const PfCombatTables *tables, uint64_t stats)
{
    uint64_t inputs = stats;
    for (; stats != 0; stats &= stats - 1)
        inputs |= tables->inputs[__builtin_ctzll(stats)];
    return inputs;
}

static inline bool pf_list_holds(const PfCombatTables *tables, PfCombatSpan list, int32_t entry)
{
    for (int32_t i = 0; i < list.count; i++)
        if (tables->lists[list.first + i] == entry)
            return true;
    return false;
}

static inline bool pf_lists_meet(const PfCombatTables *tables, PfCombatSpan list,
                                 PfCombatSpan other)
{
    for (int32_t i = 0; i < list.count; i++)
        if (pf_list_holds(tables, other, tables->lists[list.first + i]))
            return true;
    return false;
}
