/* Limits, units of measure, and the forms that a number of the rules can take. */
#pragma once

#include "common/formula/formula.h"

enum {
    PF_COMBAT_MAX_SIDE = 64,
    PF_COMBAT_MAX_UNITS = 512, /* In one fight. */
    PF_COMBAT_MAX_HEROES = 128,
    PF_COMBAT_MAX_KINDS = 1024,
    PF_COMBAT_MAX_SKILLS = 1024,
    PF_COMBAT_MAX_STATS = 512,
    PF_COMBAT_MAX_PARTS = 8192,    /* Of effects, rules, tests, features and so on, each. */
    PF_COMBAT_MAX_NUMBERS = 65536, /* Of constants and cells of tables, and of entries of lists. */
    PF_COMBAT_MAX_RULES = 63,      /* In one list. */
    PF_COMBAT_MAX_PLAYERS = 16,
    PF_COMBAT_MAX_PROJECTILES = 64,
    PF_COMBAT_MAX_DAMAGE_TYPES = 64,
    PF_COMBAT_MAX_WAVES = 16,
    PF_COMBAT_MAX_ZONES = 128,
    PF_COMBAT_MAX_PREFERENCES = 8,
    PF_COMBAT_MAX_SLOTS = 16,
    PF_COMBAT_MAX_FEATURES = 64,  /* That one unit always has. */
    PF_COMBAT_MAX_KNOWN = 255,    /* Skills of one unit. */
    PF_COMBAT_MAX_REPEATS = 100,  /* Of a blow, or of an effect. */
    PF_COMBAT_MAX_SECONDS = 1800, /* Of a fight, or of anything that lasts. */
    PF_COMBAT_MAX_ACTION = 100,   /* Seconds of one swing or step. */
};

/** In thousandths of a second, or of a round. */
typedef int32_t PfCombatTime;
enum { PF_SECOND = 1000 };

/** In 65,536ths of a tile. */
typedef int32_t PfCombatLength;
enum { PF_TILE_BITS = 16, PF_TILE = 1 << PF_TILE_BITS, PF_ANY_LENGTH = 1000 * PF_TILE };

/** Tiles are numbered y * PF_GRID_STRIDE + x from (1, 1), inside a border; 0 is no tile. */
typedef int32_t PfCombatTile;
enum { PF_GRID_STRIDE = 128, PF_GRID_SIZE = PF_GRID_STRIDE * (PF_COMBAT_MAX_SIDE + 2) };

/** Consecutive entries of a table. */
typedef struct {
    int32_t first, count;
} PfCombatSpan;

/**
 * A name that is a value: a damage type, a tag, a status or a label of a table. Words count from 1,
 * and the damage types come first. 0 is none.
 */
typedef int32_t PfCombatWord;

/** What a formula takes care of itself by naming it, so that the engine does not do it again. */
enum {
    PF_MENTIONS_CRITICAL = 1,
    PF_MENTIONS_RESIST = 2,
    PF_MENTIONS_PRIORITY = 4,
    PF_MENTIONS_ACTION = 8, /* Anything but the numbers of one unit. */
    PF_MENTIONS_TARGET = 16,
    PF_MENTIONS_SKILL = 32,
    PF_MENTIONS_ROLL = 64,
    PF_MENTIONS_STATUS = 128, /* Its source or its stacks. */
};

/** A number, dice, a multiple of the user's attack, a share of the target's HP and a formula. */
typedef struct {
    double flat, times_attack, share;
    double scale; /* A factor on their sum. */
    const PfFormula *formula;
    const char *origin; /* The formula's place and path, for messages. */
    int32_t dice, sides;
    uint32_t mentions;
    uint64_t reads;   /* A bit for each stat that the formula names, modulo 64. */
    uint64_t keys[3]; /* See formula_cache.h. */
} PfCombatAmount;

/** An index into the tables' amounts, or 0 for none. */
typedef int32_t PfCombatFormula;

/* Each of these is a plain number, unless it has a formula. */

typedef struct {
    double value;
    PfCombatFormula formula;
} PfCombatNumber;

typedef struct {
    PfCombatTime time;
    PfCombatFormula formula;
} PfCombatDuration;

/** Rounds down, but not past a whole number that decimal arithmetic would have reached. */
static inline int32_t pf_whole_points(double points)
{
    points = points > 0 ? points : 0;
    return (int32_t)((points < 1e9 ? points : 1e9) + 1e-6);
}

static inline PfCombatTime pf_time_of(double seconds)
{
    return (PfCombatTime)(CLAMP(seconds, 0, PF_COMBAT_MAX_SECONDS) * PF_SECOND + 0.5);
}
