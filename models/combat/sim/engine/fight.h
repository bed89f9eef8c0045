/* The state of one fight, shared by the parts of the engine. */
#pragma once

#include "common/model/run.h"
#include "models/combat/sim/tables.h"

/** Two lengths in one word, x + y * 2^32, so that one addition or product serves both. */
typedef uint64_t PfCombatPoint;
#define PF_NO_POINT UINT64_MAX

/** What a unit is doing until its next event. */
typedef enum {
    PF_PHASE_FREE,     /* Standing or in mid-step; it will look around, and decide if it must. */
    PF_PHASE_STEP,     /* Walking to a cell, with its target out of range all the way. */
    PF_PHASE_DASH,     /* Running to its target, to use a skill on arrival. */
    PF_PHASE_WINDUP,   /* Before the blow of a basic attack. */
    PF_PHASE_CAST,     /* Before a skill lands. */
    PF_PHASE_REPEAT,   /* After a blow, with another to come. */
    PF_PHASE_RECOVERY, /* After the last blow. */
} PfCombatPhase;

typedef struct PfCombatUnit PfCombatUnit;

typedef struct {
    int32_t n_alive;
    PfCombatUnit *first, *end;                /* All of its units, on the field or not. */
    PfCombatUnit *alive[PF_COMBAT_MAX_UNITS]; /* In list order. */
} PfCombatSide;

typedef struct {
    PfCombatUnit *onto, *by;
    PfCombatTime until;
} PfCombatForcing;

enum { PF_WAITS_FOR_ROOM = -1 };
enum { PF_MAX_FORCINGS = 4, PF_ROUTE_LENGTH = 16 };

/** All zero when a unit enters. */
typedef struct {
    PfCombatPoint velocity;
    const PfCombatSkill *skill; /* The action under way, or NULL. */
    PfCombatUnit *target;       /* Of that action. */
    PfCombatUnit *kept;         /* A chosen target that it keeps. */
    int64_t dealt, taken;
    PfCombatTile goal; /* Of the walk under way. */
    PfCombatTime ready_at, disabled_until, asleep_until, hidden_until, swing_from, retry_at;
    int16_t n_statuses;
    int8_t n_forcings;
    bool tended; /* An ally has aimed a skill at it. */
} PfCombatUnitState;

/** A unit's numbers as the engine uses them, with the statuses in force. */
typedef struct {
    const PfCombatKind *kind;
    const PfCombatBehaviour *behaviour;
    const PfCombatRule *rules; /* Its behaviour's first. */
    int32_t full_hp, projectile;
    int32_t blow; /* The points of a basic attack with no dice, before the victim's factors. */
    bool hurts_plainly; /* It loses just those points, and nothing is rolled. */
    PfCombatCapsule body;
    PfCombatLength attack_reach; /* Its range and its own radius. */
    PfCombatTime windup, recovery;
    PfCombatTime step_time[2]; /* Straight and diagonal; 0 if it cannot walk. */
    uint32_t pace[2];          /* Its velocity along one axis on such a step. */
} PfCombatStats;

/** Kept only for games that have reserves. */
typedef struct {
    double mana_spent;
    PfCombatTime mana_time;
    PfCombatTime ready_at[2 * PF_COMBAT_MAX_RULES];
} PfCombatReserves;

/** What decides whether one unit is in range of another, apart from where they are. */
typedef struct {
    int32_t lift, slack; /* The difference of their centres, and the sum of their stretches. */
    int64_t reach_square;
    PfCombatLength reach; /* The range and both radii. */
} PfCombatRangeTest;

struct PfCombatUnit {
    _Alignas(16) PfCombatUnitState is;
    PfCombatStats stats;
    PfCombatPoint origin; /* Where it would have been at time 0, going at its velocity. */
    PfCombatSide *allies, *enemies;
    uint32_t *key;   /* Its entry in the agenda. */
    uint32_t ticket; /* That entry at time 0. */
    PfCombatPhase phase;
    bool alive;
    int32_t hp, max_hp;
    int32_t wave;      /* That it waits for, or PF_WAITS_FOR_ROOM. */
    PfCombatTile cell; /* The one that it blocks. */

    /* Each of these is written before it is read. */
    PfCombatRangeTest range; /* Of its action. */
    int32_t detour; /* Which move of its route is next, from 1; 0 while it walks straight. */
    int32_t repeats;
    int32_t zone;             /* Where it enters, once its wave has been called. */
    PfCombatPoint reached_at; /* Where its target stood when its basic attack began. */
    PfCombatTime step_end, swing_recovery, stunned_until, waking, blocked_since;
    PfCombatModifiers modifiers; /* Only while it has statuses. */
    PfCombatForcing forcings[PF_MAX_FORCINGS];
    PfCombatReserves *reserves;
    int16_t route[PF_ROUTE_LENGTH]; /* Moves to a neighbouring cell, that a search has found. */
};

typedef enum {
    PF_TIMER_LIMIT,
    PF_TIMER_PROJECTILE,
    PF_TIMER_EFFECT,
    PF_TIMER_STATUS,
    PF_TIMER_WAVE,
} PfCombatTimerType;

/** Something that will happen. A status lasts as long as its timer is pending. */
typedef struct {
    PfCombatTime time;
    PfCombatTimerType type;
    PfCombatUnit *source, *target;
    union {
        const PfCombatSkill *skill;
        const PfCombatEffect *effect;
    };
    PfCombatTime until;
    int32_t amount; /* What a shield has left, or the number of a wave. */
} PfCombatTimer;

enum { PF_MAX_TIMERS = 16384 };

typedef enum {
    PF_FIGHT_ON,
    PF_FIGHT_WON,
    PF_FIGHT_LOST,
    PF_FIGHT_TIMED_OUT,
    PF_FIGHT_OVERFLOWED, /* More than PF_MAX_TIMERS things were pending. */
} PfCombatFightEnd;

/** One unit to be: a hero's own kind, or the kinds that a monster is drawn from. */
typedef struct {
    const PfCombatStats *kinds;
    uint32_t n_kinds;
    int32_t wave;
    PfCombatSpan zone;
} PfCombatEntrant;

typedef struct {
    int32_t n_heroes, n_units;
    PfCombatEntrant entrants[PF_COMBAT_MAX_UNITS]; /* Heroes, then monsters wave by wave. */
} PfCombatLineup;

/** What a replay calls things. */
typedef struct {
    const char *kinds[PF_COMBAT_MAX_KINDS];
    const char *types[PF_COMBAT_MAX_KINDS]; /* By kind, for variants only. */
    const char *skills[PF_COMBAT_MAX_SKILLS];
} PfCombatNames;

/** One of the eight ways out of a cell. */
typedef struct {
    PfCombatPoint direction; /* Each part is -1, 0 or 1. */
    int16_t step;
    int16_t beside[2]; /* The cells that a diagonal passes between; else the step again. */
    uint16_t diagonal;
} PfCombatHeading;

/** How searches lay out the arena as bits; see search.c. */
typedef struct {
    int32_t pitch, n_chunks;
    uint16_t bits[PF_GRID_SIZE]; /* By cell. Those of the border share one that is never set. */
} PfCombatBoardLayout;

typedef struct {
    /* A unit's next event, as its time above its index; see agenda.h. */
    _Alignas(16) uint32_t agenda[PF_COMBAT_MAX_UNITS];
    PfCombatTime now;
    PfCombatTime next_timer; /* Negative once the fight has ended. */
    PfCombatFightEnd end;
    int32_t n_units, n_waiting;
    bool has_drawn; /* Some fight has given its units other places in the agenda than their own. */
    PfCombatTimer *soonest;
    const PfCombatUnit *acting; /* In turns: the unit whose action is landing. */
    PfRandom random;
    PfTrace *trace;
    const PfCombatNames *names;
    PfCombatSide heroes, monsters;
    uint8_t blocked[PF_GRID_SIZE];

    /* These are quicker to load than to work out. */
    PfCombatUnit *unit_at[PF_COMBAT_MAX_UNITS];
    const PfCombatHeading *headings[2 * PF_GRID_SIZE]; /* See pf_heading. */
    PfCombatPoint centres[PF_GRID_SIZE];
    PfCombatBoardLayout board;

    PfCombatUnit units[PF_COMBAT_MAX_UNITS];
    PfCombatReserves reserves[PF_COMBAT_MAX_UNITS];
    PfCombatStats stats[PF_COMBAT_MAX_KINDS]; /* By kind, for those in the lineup. */
    PfCombatTimer timers[PF_MAX_TIMERS + 1];  /* The latest first, after one that is never due. */
    PfCombatTables tables;
} PfCombatFight;

static inline void pf_fight_finish(PfCombatFight *fight, PfCombatFightEnd end)
{
    if (fight->end == PF_FIGHT_ON)
        fight->end = end;
    fight->next_timer = -1;
}

static inline bool pf_is_attack(const PfCombatFight *fight, const PfCombatSkill *skill)
{
    return skill == &fight->tables.skills[PF_SKILL_ATTACK];
}

/** When a unit whose action has just ended decides again. Never now, so time always moves on. */
static inline PfCombatTime pf_next_moment(const PfCombatFight *fight)
{
    return fight->now + MAX(fight->tables.options.pause, 1);
}

/** Draws nothing when the outcome is certain. */
static inline bool pf_fight_chance(PfCombatFight *fight, double chance)
{
    return chance >= 1 || (chance > 0 && pf_random_unit(&fight->random) < chance);
}

/** The time that an action or step of @time takes, within what the agenda can hold. */
static inline PfCombatTime pf_action_time(double time)
{
    return (PfCombatTime)MIN(time + 0.5, PF_COMBAT_MAX_ACTION * PF_SECOND);
}
