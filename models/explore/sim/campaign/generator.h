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
} PfCampaignGeneratorPlan;

typedef struct {
    const PfCampaignGeneratorPlan *plan;
    bool learns;
    uint32_t max_size;
    float settings[PF_ENCOUNTER_MAX_SETTINGS];

    PfEncounterGenerator history;
    PfEncounterPlayer player;
    /* The fight at hand, in the file's order. */
    PfEncounterHero heroes[PF_ENCOUNTER_MAX_HEROES];
    uint16_t group[PF_ENCOUNTER_MAX_TYPES];
} PfCampaignGenerator;

/** Whether it succeeds or not, @plan needs clearing. */
bool pf_generator_declare(PfCampaignGeneratorPlan *plan, const PfCombatGame *game, PfSetup *setup,
                          GError **error);
void pf_generator_clear(PfCampaignGeneratorPlan *plan);

/* The rest need a plan with a model. */

void pf_generator_bind(PfCampaignGenerator *generator, PfCombatBattle *battle,
                       const double *values);
void pf_generator_begin(PfCampaignGenerator *generator, uint64_t seed);

/** Looks at the heroes of @battle, for whom the next fight is generated or estimated. */
void pf_generator_read_party(PfCampaignGenerator *generator, PfCombatBattle *battle);

/** Fills @group. Both it and @monsters, which may be NULL, are in the game's order. */
PfEncounterStatus pf_generator_generate(PfCampaignGenerator *generator, double target,
                                        const uint16_t *monsters, uint16_t *group);

double pf_generator_estimate(PfCampaignGenerator *generator, const uint16_t *group);

/** Tells it how hard the fight that it last estimated turned out. */
void pf_generator_learn(PfCampaignGenerator *generator, double difficulty);
