/* What units do to each other: skills, their effects, and the features that effects leave. */
#pragma once

#include "models/combat/sim/tables/basics.h"
#include "proto/description.pb-c.h"

typedef enum {
    PF_EFFECT_DAMAGE,
    PF_EFFECT_HEAL,
    PF_EFFECT_GAIN, /* Of a resource. */
    PF_EFFECT_APPLY,
    PF_EFFECT_REMOVE,
    PF_EFFECT_TAUNT,
    PF_EFFECT_VANISH,
    PF_EFFECT_KNOCK_BACK,
    PF_EFFECT_TELEPORT,
    PF_EFFECT_USE,
    PF_EFFECT_SUMMON,
    PF_EFFECT_REVIVE,
    PF_EFFECT_KILL,
    PF_EFFECT_EXTRA_ACTIONS,
    PF_EFFECT_ROLL,
    PF_EFFECT_REDIRECT,
    PF_EFFECT_CANCEL,
    PF_EFFECT_GROUP,
} PfCombatEffectType;

/** Whom an effect reaches or a selector looks at, as its user sees them. */
typedef enum {
    PF_SCOPE_TARGET,
    PF_SCOPE_SELF,
    PF_SCOPE_ENEMIES,
    PF_SCOPE_ALLIES,
    PF_SCOPE_OTHER_ALLIES,
    PF_SCOPE_FALLEN_ALLIES, /* Down or dead. */
    PF_SCOPE_DOWNED_ALLIES,
    PF_SCOPE_EVERYONE,
    /* For effects only. */
    PF_SCOPE_SOURCE,
    PF_SCOPE_VICTIM,
    PF_SCOPE_SELECTED,
} PfCombatScope;

typedef struct {
    PfCombatEffectType type;
    PfCombatScope to;
    int32_t selector;
    int32_t subject; /* A damage type, a resource, a feature, a word, a skill or a monster type. */
    bool around_self, onto_target;
    bool is_direct;  /* Its damage can be critical, and meets armour and the game's formula. */
    bool is_certain; /* It has no chance, condition, saving throw or repeats. */
    PfCombatLength radius;
    PfCombatLength length;         /* Of a knock-back, or a teleport's offset. */
    PfCombatDuration after, lasts; /* A status that lasts a negative time has its own. */
    PfCombatNumber chance, times, at_most, stacks, saved;
    PfCombatFormula condition, save;
    PfCombatAmount amount;
    PfCombatSpan then, otherwise;
} PfCombatEffect;

/** The formulas that the engine asks for. A skill may have its own. */
typedef enum {
    PF_FORMULA_ROLL,
    PF_FORMULA_HIT,
    PF_FORMULA_CRITICAL,
    PF_FORMULA_DAMAGE,
    PF_FORMULA_HEALING,
    PF_FORMULA_ORDER,
    PF_FORMULA_SCORE,
    PF_N_FORMULAS,
} PfCombatFormulaRole;

typedef struct {
    int32_t resource;
    PfCombatNumber amount;
} PfCombatCost;

typedef enum { PF_RETARGET_NEVER, PF_RETARGET_IF_FALLEN, PF_RETARGET_EACH } PfCombatRetarget;

typedef struct {
    PfCombatScope aim;
    bool instant, needs_room, never_misses;
    bool hits_all;            /* It lands on each unit of that scope. */
    bool ignores_target;      /* It does the same whichever of those is its target. */
    bool has_conditions;      /* Costs or a requirement. */
    bool is_priced_by_target; /* Those may differ from target to target. */
    bool has_cooldown;
    bool is_blow;     /* It is aimed at an enemy, and does something to that one. */
    bool adds_stacks; /* So it is of use again while it is in force. */
    PfCombatRetarget retarget;
    PfCombatLength range; /* Negative for the user's own. */
    PfCombatDuration cooldown;
    PfCombatTime windup, period; /* Of a cast; unused if swing is set. */
    double swing;                /* Times the user's attack speed. */
    double dash;                 /* Times the user's walking speed; 0 for none. */
    PfCombatNumber repeat, priority;
    int32_t projectile; /* 0 for none. */
    int32_t index;
    int32_t rule; /* That uses it on whom it suits. */
    int32_t main_effect,
        main_skill;      /* Its first direct damage or healing, or -1; and whose that is. */
    int32_t only_damage; /* Its one effect, if that is damage to its target at once; or -1. */
    int32_t first_stat;  /* Among the tables' numbers. */
    PfCombatWord type;   /* Of its first damage; 0 for the user's own. */
    PfCombatSpan effects, costs, on_scored;
    PfCombatSpan words; /* Its name and its tags. */
    PfCombatFormula requirement, formulas[PF_N_FORMULAS];
} PfCombatSkill;

/** The basic attack is the first skill. Its range and times are the unit's own. */
enum { PF_SKILL_ATTACK = 0 };

typedef struct {
    double speed;
    PfCombatLength forward, up, hits_within;
} PfCombatProjectile;

/** What a trigger waits for. */
typedef enum {
    PF_ON_START,
    PF_ON_ROUND,
    PF_ON_ROUND_END,
    PF_ON_TURN,
    PF_ON_TURN_END,
    PF_ON_USE,
    PF_ON_TARGETED,
    PF_ON_ALLY_TARGETED,
    PF_ON_HIT,
    PF_ON_MISS,
    PF_ON_CRITICAL,
    PF_ON_STRUCK,
    PF_ON_MISSED,
    PF_ON_HURT,
    PF_ON_HEALED,
    PF_ON_LETHAL,
    PF_ON_KILL,
    PF_ON_DEATH,
    PF_ON_ALLY_DEATH,
    PF_ON_APPLY, /* These two are of the status itself. */
    PF_ON_END,
    PF_N_EVENTS,
} PfCombatEvent;

/** With a bit for each event below them, these say what to look for among a unit's features. */
enum {
    PF_FORBIDS_ACTING = 1 << PF_N_EVENTS,
    PF_FORBIDS_MOVING = PF_FORBIDS_ACTING << 1,
    PF_FORBIDS_SKILLS = PF_FORBIDS_ACTING << 2,
    PF_FORBIDS_SOME = PF_FORBIDS_ACTING << 3,
    PF_HAS_IMMUNITIES = PF_FORBIDS_ACTING << 4,
    PF_ENDS_WHEN_HURT = PF_FORBIDS_ACTING << 5,
    PF_ENDS_WHEN_HEALED = PF_FORBIDS_ACTING << 6,
    PF_OVERRIDES_BEHAVIOUR = PF_FORBIDS_ACTING << 7,
    /* On blows: chances to hit and dodge, armour, resistances, and damage dealt and taken. */
    PF_HAS_FACTORS = PF_FORBIDS_ACTING << 8,
};

/** When a status loses a round of its time, or ends once that has run out. */
typedef enum {
    PF_AT_TURN_END,
    PF_AT_TURN_START,
    PF_AT_ROUND_END,
    PF_AT_SOURCE_TURN,
    PF_BY_CLOCK,
} PfCombatMoment;

typedef struct {
    int32_t stat;
    PfOperation operation;
    PfCombatNumber by;
} PfCombatChange;

/**
 * Changes to stats, triggers, bans and immunities that come together: a status, an item, a row of
 * growth, or what a unit's own entry has. A unit has it always, or as a status for a time.
 */
typedef struct {
    const char *name;
    uint32_t flags;
    uint32_t operations; /* A bit for each that its changes use. */
    uint64_t changed;    /* A bit for each stat that they change, modulo 64. */
    PfCombatSpan changes;
    PfCombatSpan words;               /* Its name and its tags. */
    PfCombatSpan forbids, immunities; /* Words. */
    PfCombatSpan skills; /* Pairs of a skill that it grants, and the level from which. */
    int32_t level;       /* Of a row of growth. */
    PfCombatSpan triggers[PF_N_EVENTS];

    /* As a status. */
    PfCombatDuration lasts;
    PfCombatMoment counts, ends;
    uint8_t moments; /* A bit for each at which anything happens to it. */
    PfCombatTime every, waking;
    PfCombatSpan each;
    PfCombatFormula until;
    int32_t most_stacks;
    int32_t behaviour;
    int32_t label;     /* Its place in the measure of uptime. */
    bool is_applied;   /* By some effect, or as a unit goes down. */
    bool is_shorthand; /* An effect such as `stun` or `buff` stands for it. */
    bool is_aura;      /* Its bearer does what it does, as each interval starts. */
    bool is_shield;
    bool shapes_turns; /* It matters on its bearer's own turns. */
} PfCombatFeature;
