/* How units decide: tests, choices of unit, and lists of rules. */
#pragma once

#include "models/combat/sim/tables/skills.h"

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
    PF_TEST_FORMULA,           /* Whose b is the unit that is tested. */
    PF_TEST_FORMULA_ON_TARGET, /* Whose b is the decider's target. */
} PfCombatTestType;

/** Each name that rules test for is a bit, set in the kinds that bear it. */
typedef uint64_t PfCombatTags;

typedef struct {
    PfCombatTestType type;
    union {
        double number;
        int32_t whole; /* A time, a length, a count, a flag, a skill, a formula or a mark. */
        PfCombatTags tags;
        PfCombatSpan tests;
    };
} PfCombatTest;

/** What `has` looks for: above 0 a word, and otherwise what the skill of minus this has left. */
typedef int32_t PfCombatMark;

typedef enum {
    PF_PICK_NEAREST,
    PF_PICK_FARTHEST,
    PF_PICK_RANDOM,
    PF_PICK_FIRST,
    PF_PICK_WEAKEST,
    PF_PICK_LOWEST_HP,
    PF_PICK_HIGHEST_HP,
    PF_PICK_MOST_DANGEROUS,
    PF_PICK_BEST,
} PfCombatPick;

typedef struct {
    PfCombatScope among;
    PfCombatPick pick;
    bool keep;
    bool narrows; /* It has tests, preferences or something to avoid, or looks beyond a side. */
    PfCombatFormula by; /* What is best, or the weight of a random pick. */
    PfCombatSpan tests, avoid;
    int32_t n_preferences;
    PfCombatTags preferences[PF_COMBAT_MAX_PREFERENCES];
} PfCombatSelector;

#define PF_CHANCE_ROUNDING 1e-9

enum { PF_AT_TARGET = -1, PF_AT_SELF = -2 };

typedef enum {
    PF_RULE_USE,
    PF_RULE_MOVE,
    PF_RULE_WAIT,
    PF_RULE_ASK,      /* Stops the fight until a choice is given; see choices.h. */
    PF_RULE_WEIGHTED, /* One of its members that apply. */
    PF_RULE_SCORED,   /* The skill and the target with the highest score. */
    PF_RULE_KNOWN,    /* The unit's skills that no rule names, in order. */
} PfCombatRuleType;

/** A rule's first test, if it is one of those that mostly fail and are quick to try. */
typedef enum { PF_ASKS_OTHER, PF_ASKS_HP_BELOW, PF_ASKS_STATUS } PfCombatFirstTest;

/** Who answers a rule that asks. The first is the unit's own player or, for that, its script. */
typedef enum {
    PF_CHOOSER_OWN,
    PF_CHOOSER_RANDOM,
    PF_CHOOSER_GREEDY,
    PF_CHOOSER_PLANNER,
    PF_N_CHOOSERS
} PfCombatChooser;

/** The first rules of every game: all that a unit with no `ai` has, and that asks for its player.
 */
enum { PF_RULE_OF_NO_AI, PF_RULE_OF_PLAYER, PF_N_FIXED_RULES };

typedef struct {
    PfCombatRuleType type;
    PfCombatFirstTest asks_first;
    uint64_t
        roll; /* A bit for each rule of the list that shares its draw; 0 if it has no chance. */
    PfCombatNumber chance, weight;
    double losing_roll;    /* From this draw up, none of those rules is tried. */
    PfCombatTags only_for; /* 0 for all. */
    PfCombatSpan tests, members;
    double hp_below;           /* That first test's number. */
    int32_t selector;          /* Or PF_AT_TARGET or PF_AT_SELF. */
    int32_t skill, self_skill; /* The second is for when the unit picks itself; may be 0. */
    PfCombatLength within;
    PfCombatDuration wait;
    double spread;   /* Of a group: how far below the highest a weight still counts; 0 for any. */
    double by_score; /* The most that luck adds to a score. */
    PfCombatChooser chooser;
} PfCombatRule;

/** The plainest choices of target have short cuts. */
typedef enum {
    PF_AIM_NEAREST,
    PF_AIM_RANDOM,
    PF_AIM_PREFERRED,
    PF_AIM_LOWEST_HP,
    PF_AIM_BY_SELECTOR
} PfCombatTargeting;

typedef struct {
    int32_t target; /* A selector. */
    PfCombatTargeting aim;
    PfCombatSpan list;      /* Of rules. The one after them is of the type PF_RULE_KNOWN. */
    uint64_t rules;         /* Bit i: the list's rule i is for this kind. */
    uint64_t cooling_rules; /* Those that a shared cooldown does not stop. */
} PfCombatBehaviour;
