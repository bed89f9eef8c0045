/* Estimates fights, generates groups and learns the player, from an exported encounter file. */
#pragma once

#include "models/combat/sim/battle.h"

#include <playfarm/encounter.h>

/** The file, matched with the game by names. Each array maps the file's index to the game's. */
typedef struct {
    PfEncounterModel *model; /* NULL if the job names no file. */
    uint32_t n_heroes, n_types, n_settings;
    uint32_t heroes[PF_ENCOUNTER_MAX_HEROES], types[PF_ENCOUNTER_MAX_TYPES];
    uint32_t settings[PF_ENCOUNTER_MAX_SETTINGS]; /* Parameters. */
    uint32_t learn, max_size;                     /* Likewise. */
} PfDirectorPlan;

typedef struct {
    const PfDirectorPlan *plan;
    bool learns;
    uint32_t max_size;
    float settings[PF_ENCOUNTER_MAX_SETTINGS];

    PfEncounterGenerator generator;
    PfEncounterPlayer player;
    /* The fight at hand, in the file's order. */
    PfEncounterHero heroes[PF_ENCOUNTER_MAX_HEROES];
    uint16_t group[PF_ENCOUNTER_MAX_TYPES];
} PfDirector;

/** Whether it succeeds or not, @plan needs clearing. */
bool pf_director_declare(PfDirectorPlan *plan, const PfGame *game, PfSetup *setup, GError **error);
void pf_director_clear(PfDirectorPlan *plan);

/* The rest need a plan with a model. */

void pf_director_bind(PfDirector *director, const PfBattle *battle, const double *values);
void pf_director_begin(PfDirector *director, uint64_t seed);

/** Looks at the heroes of @battle, for whom the next fight is generated or estimated. */
void pf_director_size_up(PfDirector *director, const PfBattle *battle);

/** Fills @group. Both it and @monsters, which may be NULL, are in the game's order. */
PfEncounterStatus pf_director_generate(PfDirector *director, double target,
                                       const uint16_t *monsters, uint16_t *group);

double pf_director_estimate(PfDirector *director, const uint16_t *group);

/** Tells it how hard the fight that it last estimated turned out. */
void pf_director_learn(PfDirector *director, double difficulty);
