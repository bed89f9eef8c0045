/*
 * libplayfarm-encounter: how hard a fight will be, fights of a given difficulty, and estimates that
 * adapt to a player. It reads the file that `playfarm encounter export` writes.
 *
 * Only loading allocates. A loaded model is read-only, so threads may share it. The same arguments
 * and seed give the same answers on every machine.
 *
 * A group is an array with a count for each of the model's types of monster. Difficulty is lasting
 * harm, summed over the party: each hero adds 0 (none) to 1 (death).
 */
#ifndef PLAYFARM_ENCOUNTER_H
#define PLAYFARM_ENCOUNTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PF_ENCOUNTER_MAX_HEROES = 128,
    PF_ENCOUNTER_MAX_TYPES = 1024,
    PF_ENCOUNTER_MAX_SETTINGS = 1024,
    PF_ENCOUNTER_MAX_STYLES = 16,
    PF_ENCOUNTER_MAX_GROUP = 384, /* Monsters in a generated group. */
};

typedef enum {
    PF_ENCOUNTER_OK,
    PF_ENCOUNTER_UNREADABLE,
    PF_ENCOUNTER_FOREIGN,
    PF_ENCOUNTER_NEWER,
    PF_ENCOUNTER_DAMAGED,
    PF_ENCOUNTER_OTHER_GAME,
    PF_ENCOUNTER_NO_MEMORY,
    PF_ENCOUNTER_OUT_OF_REACH, /* The group is the nearest to the target that was found. */
    PF_ENCOUNTER_IMPOSSIBLE,   /* No group meets the wishes. */
} PfEncounterStatus;

const char *pf_encounter_status_text(PfEncounterStatus status);

/* Loading. */

typedef struct PfEncounterModel PfEncounterModel;

/** Both set @model to NULL when they fail. The bytes are copied. */
PfEncounterStatus pf_encounter_load(const void *bytes, size_t size, PfEncounterModel **model);
PfEncounterStatus pf_encounter_load_file(const char *path, PfEncounterModel **model);
void pf_encounter_free(PfEncounterModel *model);

typedef enum {
    PF_ENCOUNTER_HEROES,
    PF_ENCOUNTER_TYPES,    /* Of monster. */
    PF_ENCOUNTER_SETTINGS, /* Other parameters that the matrix varies, by their paths. */
    PF_ENCOUNTER_STYLES,   /* Of play: the matrix's values of `player`. There is always one. */
} PfEncounterList;

size_t pf_encounter_count(const PfEncounterModel *model, PfEncounterList list);

/** NULL past the end of the list. */
const char *pf_encounter_name(const PfEncounterModel *model, PfEncounterList list, size_t index);

/** -1 if there is no such name. */
int pf_encounter_find(const PfEncounterModel *model, PfEncounterList list, const char *name);

/* Estimating. */

/** As the fight starts: after levels, upgrades and wounds. Dice count as their mean. */
typedef struct {
    float hp; /* 0 for a hero who is not in the party. */
    float attack;
} PfEncounterHero;

enum { PF_ENCOUNTER_SKILL_STEPS = 65 };

/** What is known of one player. All zeros is a new player; only the library changes it. */
typedef struct {
    uint32_t fights;
    uint32_t style; /* The one that explains those fights best. */
    float shift;    /* Of that style's log-odds of harm; negative for a better player. */
    float evidence[PF_ENCOUNTER_MAX_STYLES][PF_ENCOUNTER_SKILL_STEPS];
} PfEncounterPlayer;

typedef struct {
    const PfEncounterHero *heroes;   /* One for each of the model's. */
    const PfEncounterPlayer *player; /* May be NULL. */
    const float *settings;           /* One for each of the model's, or NULL for the job's own. */
    uint32_t style;                  /* Assumed until the player has fought. */
} PfEncounterParty;

float pf_encounter_estimate(const PfEncounterModel *model, const PfEncounterParty *party,
                            const uint16_t *group);

enum {
    PF_ENCOUNTER_OUTSIDE_PARTY = 1,
    PF_ENCOUNTER_OUTSIDE_GROUP = 2,
    PF_ENCOUNTER_OUTSIDE_SETTINGS = 4,
};

/** The parts of a question that lie outside what the matrix covered, as flags; 0 for none. */
unsigned pf_encounter_outside(const PfEncounterModel *model, const PfEncounterParty *party,
                              const uint16_t *group);

/* Generating. */

typedef enum { PF_ENCOUNTER_EITHER, PF_ENCOUNTER_WITH, PF_ENCOUNTER_WITHOUT } PfEncounterWish;

enum { PF_ENCOUNTER_MAX_COMBINATION = 4 };

/** Types that must not all be in one group. A type that is named twice stands for two of it. */
typedef struct {
    uint16_t n_types;
    uint16_t types[PF_ENCOUNTER_MAX_COMBINATION];
} PfEncounterCombination;

/** Zero is "no wish" for everything but the target. */
typedef struct {
    float target;
    float tolerance;     /* A larger miss is out of reach; 0 stands for 0.1. */
    const bool *allowed; /* One for each type. */
    uint32_t min_size, max_size;
    const PfEncounterCombination *forbidden;
    size_t n_forbidden;
    PfEncounterWish leader, boss;
    float ratio; /* Of attack to defence. It is met as nearly as the target allows. */
} PfEncounterWishes;

enum { PF_ENCOUNTER_MEMORY = 32 };

/** A random stream, and a memory of the last groups, so that the next one is different. */
typedef struct {
    uint64_t random[2];
    uint32_t n_generated;
    uint32_t recent[PF_ENCOUNTER_MEMORY];
    uint8_t wear[PF_ENCOUNTER_MAX_TYPES];
} PfEncounterGenerator;

void pf_encounter_seed(PfEncounterGenerator *generator, uint64_t seed);

/** Fills @group and, unless it is NULL, @estimate. Gives OK, OUT_OF_REACH or IMPOSSIBLE. */
PfEncounterStatus pf_encounter_generate(const PfEncounterModel *model,
                                        PfEncounterGenerator *generator,
                                        const PfEncounterParty *party,
                                        const PfEncounterWishes *wishes, uint16_t *group,
                                        float *estimate);

/** The mean of its monsters' attack/defence ratios, weighted by their ratings. */
float pf_encounter_ratio(const PfEncounterModel *model, const uint16_t *group);

/* Learning. */

/** Tells @player of a real fight. @party is as the fight began; its own player is not used. */
void pf_encounter_learn(const PfEncounterModel *model, PfEncounterPlayer *player,
                        const PfEncounterParty *party, const uint16_t *group, float difficulty);

enum { PF_ENCOUNTER_PLAYER_BYTES = 24 + sizeof(PfEncounterPlayer) };

/** Writes PF_ENCOUNTER_PLAYER_BYTES: the file that `playfarm encounter learn` keeps. */
void pf_encounter_save_player(const PfEncounterModel *model, const PfEncounterPlayer *player,
                              void *bytes);

/** Leaves @player as it was when it fails. */
PfEncounterStatus pf_encounter_load_player(const PfEncounterModel *model, const void *bytes,
                                           size_t size, PfEncounterPlayer *player);

#ifdef __cplusplus
}
#endif

#endif
