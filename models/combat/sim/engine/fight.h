/*
 * The state of one fight, shared by the parts of the engine. The rules lie apart, in the tables and
 * in the profiles that a bind makes of them. snapshot.h copies what changes.
 */
#pragma once

#include "common/model/run.h"
#include "models/combat/sim/tables/tables.h"

/** Two lengths in one word, x + y * 2^32, so that one addition or product serves both. */
typedef uint64_t PfCombatPoint;
#define PF_NO_POINT UINT64_MAX

/** What a unit is doing until its next event. */
typedef enum {
    PF_PHASE_FREE,     /* Standing or in mid-step; it will look around, and decide if it must. */
    PF_PHASE_STEP,     /* Walking to a tile, with its target out of range all the way. */
    PF_PHASE_DASH,     /* Running to its target, to use a skill on arrival. */
    PF_PHASE_WINDUP,   /* Before the blow of a basic attack. */
    PF_PHASE_CAST,     /* Before a skill lands. */
    PF_PHASE_REPEAT,   /* After a blow, with another to come. */
    PF_PHASE_RECOVERY, /* After the last blow. */
} PfCombatPhase;

typedef struct PfCombatUnit PfCombatUnit;
typedef struct PfCombatProfile PfCombatProfile;
typedef struct PfCombatFormulaCache PfCombatFormulaCache;
typedef struct PfCombatDistances PfCombatDistances;

typedef struct {
    int32_t n_alive;
    PfCombatUnit *first, *end;                /* Those of its lineup, on the field or not. */
    PfCombatUnit *alive[PF_COMBAT_MAX_UNITS]; /* Those who stand, in list order. */
} PfCombatSide;

typedef struct {
    PfCombatUnit *onto, *by;
    PfCombatTime until;
} PfCombatForcing;

enum { PF_WAITS_FOR_ROOM = -1, PF_QUEUING = -1 };
enum { PF_MAX_FORCINGS = 4, PF_ROUTE_LENGTH = 16, PF_MAX_DECLARED = 8 };

/** A feature that is on a unit for a time. */
typedef struct PfCombatStatus PfCombatStatus;
struct PfCombatStatus {
    const PfCombatFeature *feature; /* NULL once it has ended. */
    PfCombatStatus *next;           /* Of its bearer; the latest come first. */
    PfCombatUnit *bearer, *source;
    const PfCombatSkill *skill; /* That it came from, or NULL. */
    PfCombatTime since, until, next_pulse;
    int32_t rounds_left; /* Unless it goes by the clock. */
    int32_t stacks, shield;
    bool has_timer;
    bool is_fresh; /* It came during its bearer's action, so that turn does not count. */
};

/** All zero when a unit enters. */
typedef struct {
    PfCombatPoint velocity;
    const PfCombatSkill *skill; /* The action under way, or NULL. */
    PfCombatUnit *target;       /* Of that action. */
    PfCombatUnit *kept;         /* A chosen target that it keeps. */
    PfCombatStatus *statuses;
    int64_t dealt, taken;
    PfCombatTile goal; /* Of the walk under way. */
    PfCombatTime ready_at, disabled_until, hidden_until, swing_from, retry_at;
    int16_t extra_actions;
    int16_t queues_for; /* The goal to which its last search found no way. */
    int8_t n_forcings;
    uint8_t moments; /* Of its statuses. */
    bool tended : 1; /* An ally has aimed at it. */
    bool down : 1;   /* It neither stands nor is dead. */
    bool has_fallen : 1;
} PfCombatUnitState;

/** A unit's numbers as the engine uses them, with the statuses in force. */
typedef struct {
    const PfCombatProfile *profile;
    const PfCombatBehaviour *behaviour;
    const PfCombatRule *rules;            /* Its behaviour's first. */
    double *values;                       /* By stat; read them through pf_stat. */
    uint64_t changed;                     /* As in a feature, for all of its statuses. */
    uint64_t stamp;                       /* A hash of all that the values follow from. */
    const PfCombatProjectile *projectile; /* Or NULL. */
    uint32_t flags;                       /* Of all its features. */
    int32_t blow; /* The points of a basic attack with no dice, before the victim's factors. */
    bool hurts_plainly; /* It loses just those points, and nothing is rolled. */
    bool has_two_layers;
    PfCombatCapsule body;
    PfCombatLength attack_reach; /* Its range and its own radius. */
    PfCombatTime windup, recovery;
    int32_t full_hp;           /* 0 in a profile whose HP are rolled. */
    PfCombatTime step_time[2]; /* Straight and diagonal; 0 if it cannot walk. */
    uint32_t pace[2];          /* Its velocity along one axis on such a step. */
} PfCombatStats;

/** A kind with its level, equipment and the cell's numbers worked in. */
struct PfCombatProfile {
    _Alignas(16) PfCombatStats stats; /* With which its units enter. */
    PfCombatTags tags;
    const PfCombatKind *kind;
    const PfCombatHeroState *hero; /* Or NULL. */
    const PfCombatAmount *amounts; /* By stat, as written. */
    double *underived;             /* Like the values, with NAN for all that depend on others. */
    uint64_t changed;              /* As in a feature, for all of its own. */
    uint64_t rolled;        /* Of the first 64 stats, those that vary by their own amount alone. */
    uint32_t idle_triggers; /* Left out of its flags, as their conditions fail with its stats. */
    uint64_t idle_reads;    /* Those stats, likewise. */
    PfCombatBehaviour behaviour;
    PfCombatChooser chooser;
    double mistakes;
    bool asks;         /* For a choice, at times or always. */
    int32_t n_scripts; /* That its player may follow. */
    PfCombatBehaviour scripts[PF_COMBAT_MAX_PLAYERS];
    double mean_hp;
    PfCombatTime windup, period; /* At an attack speed of 1. */
    int32_t n_features, n_skills, n_named_skills, n_cooldowns;
    double *supplies;   /* With which its units enter. The first is NAN if they are rolled. */
    uint8_t *cooldowns; /* By skill: which of a unit's it has. */
    const PfCombatFeature *features[PF_COMBAT_MAX_FEATURES];
    int16_t skills[PF_COMBAT_MAX_KNOWN]; /* First those that its rules name. No basic attack. */
};

/** What decides whether one unit is in range of another, apart from where they are. */
typedef struct {
    int32_t lift, slack; /* The difference of their centres, and the sum of their stretches. */
    int64_t reach_square;
    PfCombatLength reach; /* The range and both radii. */
} PfCombatRangeTest;

typedef struct {
    const PfCombatRule *rule; /* NULL for a basic attack on the unit's target. */
    PfCombatUnit *target;
} PfCombatDecision;

struct PfCombatUnit {
    _Alignas(16) PfCombatUnitState is;
    PfCombatStats stats;
    PfCombatPoint origin; /* Where it would have been at time 0, going at its velocity. */
    PfCombatSide *allies, *enemies;
    uint32_t *key;    /* Its entry in the agenda. */
    double *supplies; /* Its resources, then the times at which its cooldowns end. */
    uint32_t ticket;  /* That entry at time 0. */
    PfCombatPhase phase;
    bool alive; /* It stands on the field. */
    int32_t hp, max_hp;
    int32_t start_hp;
    int32_t wave;      /* That it waits for, or PF_WAITS_FOR_ROOM. */
    PfCombatTile cell; /* The one that it blocks. */

    /* Each of these is written before it is read. */
    PfCombatRangeTest range; /* Of its action. */
    int32_t
        detour; /* Which move of its route is next, from 1; 0 to walk straight; or PF_QUEUING. */
    PfCombatTile awaited_cell; /* Its target's, while it waits to be woken. */
    int32_t repeats;
    PfCombatSpan zone;        /* Where it enters, once its wave has been called. */
    PfCombatPoint reached_at; /* Where its target stood when its basic attack began. */
    PfCombatTime step_end, swing_recovery, blocked_since, regained_at;
    int32_t first_declared, n_declared;
    PfCombatForcing forcings[PF_MAX_FORCINGS];
    int16_t route[PF_ROUTE_LENGTH]; /* Moves to a neighbouring tile, that a search has found. */
};

typedef enum {
    PF_TIMER_LIMIT,
    PF_TIMER_PROJECTILE,
    PF_TIMER_EFFECT,
    PF_TIMER_STATUS,
    PF_TIMER_WAVE,
    PF_TIMER_SECOND, /* In real time, for what a game does each turn or round. */
} PfCombatTimerType;

/** Something that will happen. */
typedef struct {
    PfCombatTime time;
    int16_t type;
    int16_t number; /* Of a wave; or the skill of an effect, or -1. */
    PfCombatUnit *source, *target;
    union {
        const PfCombatSkill *skill;
        const PfCombatEffect *effect;
        PfCombatStatus *status;
    };
} PfCombatTimer;

enum { PF_MAX_TIMERS = 16384, PF_MAX_STATUSES = 16384 };

typedef enum {
    PF_FIGHT_ON,
    PF_FIGHT_WON,
    PF_FIGHT_LOST,
    PF_FIGHT_TIMED_OUT,
    PF_FIGHT_FAILED, /* The fight's fault says why. */
} PfCombatFightEnd;

/** One unit to be: a hero's own kind, or the kinds that a monster is drawn from. */
typedef struct {
    const PfCombatProfile *profiles;
    uint32_t n_profiles;
    int32_t wave;
    PfCombatSpan zone;
} PfCombatEntrant;

typedef struct {
    int32_t n_heroes, n_units;
    bool is_match; /* The first side is no party, but any units. */
    PfCombatEntrant
        entrants[PF_COMBAT_MAX_UNITS]; /* The first side, then the second wave by wave. */
} PfCombatLineup;

/** One of the eight ways out of a tile. */
typedef struct {
    PfCombatPoint direction; /* Each part is -1, 0 or 1. */
    int16_t step;
    int16_t beside[2]; /* The tiles that a diagonal passes between; else the step again. */
    uint16_t diagonal;
} PfCombatHeading;

/** How searches lay out the arena as bits; see search.c. */
typedef struct {
    int32_t pitch, n_chunks;
    uint16_t bits[PF_GRID_SIZE]; /* By tile. Those of the border share one that is never set. */
} PfCombatBoardLayout;

/** How far a round has got. */
typedef struct {
    enum {
        PF_STAGE_NEW_ROUND,
        PF_STAGE_DECLARING,
        PF_STAGE_NEW_TURN,
        PF_STAGE_ACTING,
    } stage;
    int32_t round;    /* Those begun. */
    int32_t position; /* In the order, or among the units while they declare. */
    int32_t n_ordered, n_declared;
    int32_t actions_left, actions_taken, steps_left;
} PfCombatTurn;

/** Where a fight adds up what each skill, status and monster did. Each has the sides in turn. */
typedef struct {
    double *uses, *damage, *healing; /* By skill, with one more for all else. */
    double *uptime;                  /* By the label of a status. */
    double *kills;                   /* By type of monster, of the second side only. */
    double unit_time[2];             /* How long each side has fought, times its units. */
    int32_t n_labels;
} PfCombatTally;

typedef struct {
    /* A unit's next event, as its time above its index; see agenda.h. */
    _Alignas(16) uint32_t agenda[PF_COMBAT_MAX_UNITS];

    /* A snapshot takes these as they are, up to the tables. */
    PfCombatTime now;
    PfCombatTime
        next_timer; /* Negative once the fight has ended, or while it waits for a choice. */
    PfCombatFightEnd end;
    int32_t n_units, n_waiting, n_statuses;
    int32_t n_dying; /* Units whose triggers for death are under way. */
    PfCombatTimer *soonest;
    PfCombatStatus *free_statuses;
    const PfCombatUnit *acting; /* In turns: the unit whose action is landing. */
    PfCombatUnit *asking;       /* The unit that waits for a choice, by this rule. */
    const PfCombatRule *question;
    uint64_t
        instants_chosen; /* By that unit since it last acted: a bit for each skill, modulo 64. */
    PfCombatTurn turn;
    PfRandom random;

    const PfCombatTables *tables;
    const PfCombatSkill *attack;
    PfCombatTime pause; /* The rules', but never 0. */
    bool walks_outlast; /* The rules' too. */
    bool is_match;
    bool is_swapped; /* In a match: the team plays as the second side. */
    bool has_drawn;  /* Some fight has given its units other places in the agenda than their own. */
    PfRandom *dice;  /* The fight's random, or NULL while dice count as their mean. */
    uint32_t triggers; /* Has at least the flags of the triggers that its units have. */
    uint32_t effort;   /* Triggers and formulas since the outermost began. */
    char *fault;
    int64_t earlier; /* The time that the fights before this one of a day took. */
    PfTrace *trace;
    PfCombatTally *tally;      /* Or NULL. */
    PfCombatProfile *profiles; /* By kind. */
    PfCombatFormulaCache *formulas;
    uint64_t n_stamps;
    size_t n_supplies; /* Of each unit. */
    double *all_supplies, *all_values;
    PfCombatSide heroes, monsters;
    uint8_t blocked[PF_GRID_SIZE];

    /* See crowds.h. Each may be out of date, and says only where to look. */
    uint8_t watched[PF_GRID_SIZE];
    uint16_t waiting_at[PF_GRID_SIZE];
    PfCombatDistances *distances;

    /* These are quicker to load than to work out. */
    PfCombatUnit *unit_at[PF_COMBAT_MAX_UNITS];
    const PfCombatHeading *headings[2 * PF_GRID_SIZE]; /* See pf_heading. */
    PfCombatPoint centres[PF_GRID_SIZE];
    PfCombatBoardLayout board;

    /* Only the start of each of these is in use. */
    PfCombatUnit *order[PF_COMBAT_MAX_UNITS];
    PfCombatDecision declared[PF_COMBAT_MAX_UNITS * PF_MAX_DECLARED];
    PfCombatUnit units[PF_COMBAT_MAX_UNITS];
    PfCombatStatus statuses[PF_MAX_STATUSES];
    PfCombatTimer timers[PF_MAX_TIMERS + 1]; /* The latest first, after one that is never due. */
} PfCombatFight;

/** Makes room for fights by @tables, which must outlive it. */
PfCombatFight *pf_fight_new(const PfCombatTables *tables);
void pf_fight_free(PfCombatFight *fight);

static inline void pf_fight_finish(PfCombatFight *fight, PfCombatFightEnd end)
{
    if (fight->end == PF_FIGHT_ON)
        fight->end = end;
    fight->next_timer = -1;
}

/** Ends the fight for a mistake in the rules. Only the first is kept. */
void pf_fight_fail(PfCombatFight *fight, const char *format, ...) G_GNUC_PRINTF(2, 3)
    __attribute__((cold));

static inline bool pf_is_attack(const PfCombatFight *fight, const PfCombatSkill *skill)
{
    return skill == fight->attack;
}

/** When a unit whose action has just ended decides again. Never now, so time always moves on. */
static inline PfCombatTime pf_next_moment(const PfCombatFight *fight)
{
    return fight->now + fight->pause;
}

/** From when a cooldown or a wait counts. In turns that is the round, as places in it may change.
 */
static inline PfCombatTime pf_counting_from(const PfCombatFight *fight)
{
    return fight->tables->takes_turns ? fight->now - fight->now % PF_SECOND : fight->now;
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

/** Whether @unit has been on the field, and is down or dead. */
static inline bool pf_is_fallen(const PfCombatUnit *unit)
{
    return !unit->alive && unit->wave == 0;
}

/** The entry of @skill, which may be NULL, for the side of @unit in the fight's tally. */
static inline size_t pf_tally_place(const PfCombatFight *fight, const PfCombatUnit *unit,
                                    const PfCombatSkill *skill)
{
    const size_t count = (size_t)fight->tables->n_skills;
    const bool is_second = (unit->allies == &fight->monsters) != fight->is_swapped;
    return is_second * (count + 1) + (skill != NULL ? (size_t)skill->index : count);
}
