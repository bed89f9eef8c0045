/*
 * A game's rules as flat tables, which is all that the engine reads. Entries refer to each other by
 * index, so a thread can copy the tables and write its own cell's numbers into them.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    PF_COMBAT_MAX_SIDE = 64,
    PF_COMBAT_MAX_UNITS = 512, /* In one fight. */
    PF_COMBAT_MAX_HEROES = 128,
    PF_COMBAT_MAX_KINDS = 1024,
    PF_COMBAT_MAX_SKILLS = 1024,
    PF_COMBAT_MAX_PARTS = 4096, /* Of effects, rules, tests, selectors and levels, each. */
    PF_COMBAT_MAX_RULES = 32,   /* In one list. */
    PF_COMBAT_MAX_PLAYERS = 16,
    PF_COMBAT_MAX_PROJECTILES = 64,
    PF_COMBAT_MAX_DAMAGE_TYPES = 16,
    PF_COMBAT_MAX_WAVES = 16,
    PF_COMBAT_MAX_ZONES = 128,
    PF_COMBAT_MAX_PREFERENCES = 8,
    PF_COMBAT_MAX_SECONDS = 1800, /* Of a fight, or of anything that lasts. */
    PF_COMBAT_MAX_ACTION = 100,   /* Seconds of one swing or step. */
};

/** In thousandths of a second, or of a round. */
typedef int32_t PfCombatTime;
enum { PF_SECOND = 1000 };

/** In 65,536ths of a cell. */
typedef int32_t PfCombatLength;
enum { PF_CELL_BITS = 16, PF_CELL = 1 << PF_CELL_BITS, PF_ANY_LENGTH = 1000 * PF_CELL };

/** Cells are numbered y * PF_GRID_STRIDE + x from (1, 1), inside a border; 0 is no cell. */
typedef int32_t PfCombatTile;
enum { PF_GRID_STRIDE = 128, PF_GRID_SIZE = PF_GRID_STRIDE * (PF_COMBAT_MAX_SIDE + 2) };

/** Consecutive entries of a table. */
typedef struct {
    int32_t first, count;
} PfCombatSpan;

/** The sum of a number, dice, a multiple of the user's attack and a share of the target's HP. */
typedef struct {
    double flat, times_attack, share;
    double scale;  /* A factor on that sum. */
    double gained; /* Added after the factor, by levels and upgrades. */
    int32_t dice, sides;
} PfCombatAmount;

typedef struct {
    double attack_speed, walk_speed, damage_dealt, damage_taken; /* Factors. */
    double armour;                                               /* Added. */
} PfCombatModifiers;

typedef enum {
    PF_EFFECT_DAMAGE,
    PF_EFFECT_HEAL,
    PF_EFFECT_SHIELD,
    PF_EFFECT_MANA,
    PF_EFFECT_STUN,
    PF_EFFECT_SLEEP,
    PF_EFFECT_SLOW,
    PF_EFFECT_BUFF,
    PF_EFFECT_AURA,
    PF_EFFECT_TAUNT,
    PF_EFFECT_VANISH,
    PF_EFFECT_KNOCK_BACK,
    PF_EFFECT_TELEPORT,
} PfCombatEffectType;

/** Whom an effect reaches or a selector looks at, as its user sees them. */
typedef enum {
    PF_SCOPE_TARGET,
    PF_SCOPE_SELF,
    PF_SCOPE_ENEMIES,
    PF_SCOPE_ALLIES,
    PF_SCOPE_OTHER_ALLIES,
} PfCombatScope;

typedef struct {
    PfCombatEffectType type;
    PfCombatScope to;
    bool around_self, onto_target;
    PfCombatLength radius;
    PfCombatLength length; /* Of a knock-back, or a teleport's offset. */
    PfCombatTime after, lasts, every, waking;
    double chance;
    PfCombatAmount amount;
    PfCombatModifiers modifiers;
    PfCombatSpan pulse;  /* An aura's effects. */
    int32_t damage_type; /* 0 for the user's own. */
    int32_t skill;
} PfCombatEffect;

typedef struct {
    PfCombatScope aim;
    bool instant, needs_room, never_misses;
    PfCombatLength range; /* Negative for the user's own. */
    PfCombatTime cooldown;
    PfCombatTime windup, period; /* Of a cast; unused if swing is set. */
    double swing;                /* Times the user's attack speed. */
    double dash;                 /* Times the user's walking speed; 0 for none. */
    double mana;
    int32_t repeat;
    int32_t projectile; /* 0 for none. */
    PfCombatSpan effects;
} PfCombatSkill;

/** The basic attack is the first skill. Its numbers are the unit's own. */
enum { PF_SKILL_ATTACK = 0 };

typedef struct {
    double speed;
    PfCombatLength forward, up, hits_within;
} PfCombatProjectile;

typedef enum {
    PF_TEST_IS,
    PF_TEST_HAS,
    PF_TEST_LACKS,
    PF_TEST_AWAITS,
    PF_TEST_FORCED_ONTO,
    PF_TEST_HP_BELOW,
    PF_TEST_HP_AT_LEAST,
    PF_TEST_MAX_HP_AT_LEAST,
    PF_TEST_MANA_BELOW,
    PF_TEST_DANGER_AT_LEAST,
    PF_TEST_WITHIN,
    PF_TEST_FARTHER_THAN,
    PF_TEST_ALLIES_AT_LEAST,
    PF_TEST_ENEMIES_AT_LEAST,
    PF_TEST_BEFORE,
    PF_TEST_AFTER,
    PF_TEST_ASLEEP,
    PF_TEST_STUCK,
    PF_TEST_KILLABLE,
    PF_TEST_TARGET,
    PF_TEST_ANY_ALLY,
    PF_TEST_ANY_ENEMY,
} PfCombatTestType;

/** Each name that rules test for is a bit, set in the kinds that bear it. */
typedef uint64_t PfCombatTags;

typedef struct {
    PfCombatTestType type;
    union {
        double number;
        int32_t whole; /* A time, a length, a count, a flag or a skill. */
        PfCombatTags tags;
        PfCombatSpan tests;
    };
} PfCombatTest;

typedef enum {
    PF_PICK_NEAREST,
    PF_PICK_FARTHEST,
    PF_PICK_RANDOM,
    PF_PICK_FIRST,
    PF_PICK_WEAKEST,
    PF_PICK_LOWEST_HP,
    PF_PICK_HIGHEST_HP,
    PF_PICK_MOST_DANGEROUS,
} PfCombatPick;

typedef struct {
    PfCombatScope among;
    PfCombatPick pick;
    bool keep;
    bool narrows; /* It has tests, preferences or something to avoid. */
    PfCombatSpan tests, avoid;
    int32_t n_preferences;
    PfCombatTags preferences[PF_COMBAT_MAX_PREFERENCES];
} PfCombatSelector;

#define PF_CHANCE_ROUNDING 1e-9

enum { PF_ON_TARGET = -1, PF_ON_SELF = -2 };

typedef enum { PF_RULE_USE, PF_RULE_MOVE, PF_RULE_WAIT } PfCombatRuleType;

/** A rule's first test, if it is one of those that mostly fail and are quick to try. */
typedef enum { PF_ASKS_OTHER, PF_ASKS_HP_BELOW, PF_ASKS_STATUS } PfCombatFirstTest;

typedef struct {
    PfCombatRuleType type;
    uint32_t
        roll; /* A bit for each rule of the list that shares its draw; 0 if it has no chance. */
    double chance;
    double losing_roll;    /* From this draw up, none of those rules is tried. */
    PfCombatTags only_for; /* 0 for all. */
    PfCombatSpan tests;
    PfCombatFirstTest asks_first;
    int32_t selector;          /* Or PF_ON_TARGET or PF_ON_SELF. */
    int32_t skill, self_skill; /* The second is for when the unit picks itself; may be 0. */
    int32_t timer, self_timer; /* Which of the unit's cooldowns each of them has. */
    PfCombatLength within;
    PfCombatTime wait;
} PfCombatRule;

/** The plainest choices of target have short cuts. */
typedef enum {
    PF_AIM_NEAREST,
    PF_AIM_RANDOM,
    PF_AIM_PREFERRED,
    PF_AIM_BY_SELECTOR
} PfCombatTargeting;

typedef struct {
    int32_t target; /* A selector. */
    PfCombatTargeting aim;
    int32_t first_rule;
    uint32_t rules;         /* Bit i: rule first_rule + i is for this kind. */
    uint32_t cooling_rules; /* Those that a shared cooldown does not stop. */
} PfCombatBehaviour;

/** An upright capsule over a unit's feet. */
typedef struct {
    PfCombatLength radius, centre, stretch;
} PfCombatCapsule;

/** A hero, or one variant of a monster. */
typedef struct {
    int32_t hp, health_layers;
    PfCombatLength range;
    PfCombatTime windup; /* Negative if not given; read it through pf_kind_windup. */
    PfCombatTime period, corpse_time;
    PfCombatCapsule body;
    int32_t projectile, damage_type, zone;
    int32_t behaviour; /* A hero has one for each player, starting here. */
    int32_t cost, pack;
    PfCombatTags tags;
    PfCombatAmount attack, initiative;
    double speed, danger, rating, self_healing;
    double armour, hit_chance, dodge_chance, crit_chance, crit_multiplier, mana, mana_regen;
    double resist[PF_COMBAT_MAX_DAMAGE_TYPES];
} PfCombatKind;

/** What a hero has gained by some level, or gains from one upgrade. */
typedef struct {
    int32_t level;
    double hp, attack, armour, mana;
} PfCombatGain;

/** A hero's progress. Kind i is hero i as written, and kind n_heroes + i as it stands. */
typedef struct {
    int32_t in_party, level, hp_upgrades, attack_upgrades;
    double condition;
    PfCombatGain upgrade;
    PfCombatSpan levels;
} PfCombatHeroState;

/** Monsters that enter together. The first wave is there from the start. */
typedef struct {
    PfCombatTime after;
    int32_t zone;                        /* Negative for each monster's own. */
    int32_t counts[PF_COMBAT_MAX_KINDS]; /* By type of monster. */
} PfCombatWave;

/** Habits of particular games; docs/combat.md lists them. */
typedef struct {
    bool shared_cooldown;
    int32_t statuses_stack, walk_outlasts_action, taunt_interrupts;
    int32_t stun_ends_buffs, buff_end_restarts_swing, drop_extra_monsters, heroes_first;
    PfCombatTime pause, stuck_after;
} PfCombatOptions;

typedef struct {
    int32_t width, height;                   /* Both 0 if the game has no arena. */
    int32_t n_cells;                         /* Of floor. */
    uint64_t floor[PF_COMBAT_MAX_SIDE + 2];  /* By y; bit x - 1 is set if the cell is no wall. */
    PfCombatSpan zones[PF_COMBAT_MAX_ZONES]; /* By the map's letter, into start_cells. */
    PfCombatTile start_cells[PF_COMBAT_MAX_SIDE * PF_COMBAT_MAX_SIDE];
} PfCombatArena;

typedef struct {
    bool takes_turns;
    bool rich_damage; /* Some blow involves dice, chance, armour, a resistance or a shield. */
    bool has_healing;
    bool has_reserves; /* Units need mana, or a cooldown for each skill. */
    PfCombatTime time_limit;
    int32_t player;
    PfCombatOptions options;
    int32_t n_heroes, n_types, n_waves;
    int32_t n_kinds, n_skills, n_effects, n_rules, n_tests, n_selectors, n_behaviours, n_levels;

    PfCombatArena arena;
    PfCombatProjectile projectiles[PF_COMBAT_MAX_PROJECTILES + 1];
    PfCombatHeroState heroes[PF_COMBAT_MAX_HEROES];
    PfCombatSpan
        types[PF_COMBAT_MAX_KINDS]; /* The kinds that each type of monster is drawn from. */
    PfCombatWave waves[PF_COMBAT_MAX_WAVES + 1];
    PfCombatKind kinds[PF_COMBAT_MAX_KINDS];
    PfCombatSkill skills[PF_COMBAT_MAX_SKILLS];
    PfCombatEffect effects[PF_COMBAT_MAX_PARTS];
    PfCombatRule rules[PF_COMBAT_MAX_PARTS];
    PfCombatTest tests[PF_COMBAT_MAX_PARTS];
    PfCombatSelector selectors[PF_COMBAT_MAX_PARTS];
    PfCombatBehaviour behaviours[PF_COMBAT_MAX_PARTS];
    PfCombatGain levels[PF_COMBAT_MAX_PARTS];
} PfCombatTables;

/** Rounds down, but not past a whole number that decimal arithmetic would have reached. */
static inline int32_t pf_whole_points(double points)
{
    return (int32_t)((points < 1e9 ? points : 1e9) + 1e-6);
}

/** From the start of a basic attack to its blow. */
static inline PfCombatTime pf_kind_windup(const PfCombatKind *kind)
{
    return kind->windup < 0              ? kind->period / 2
           : kind->windup < kind->period ? kind->windup
                                         : kind->period;
}

static inline double pf_amount_mean(const PfCombatAmount *amount)
{
    return (amount->flat + amount->dice * (amount->sides + 1) / 2.0) * amount->scale +
           amount->gained;
}

/** Copies the entries in use onto zeroed tables, leaving the pages of the rest untouched. */
void pf_tables_copy(PfCombatTables *copy, const PfCombatTables *tables);
