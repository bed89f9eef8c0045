/* What each enemy of the level stands for: a group of monsters, or a difficulty to generate. */
#pragma once

#include "models/combat/sim/game.h"
#include "models/explore/sim/rules/rules.h"

/** What one type or one entity says. Each list has a count for each of the game's monsters. */
typedef struct {
    char *owner;        /* For messages. */
    uint16_t *group;    /* Or NULL. */
    uint16_t *monsters; /* Those that a generated group may hold; NULL for all. */
    uint32_t parameter; /* A type's difficulty, or PF_NO_PARAMETER. */
    double difficulty;  /* An entity's own, or NAN. */
} PfCampaignEncounterSource;

typedef struct {
    const PfExploreRules *rules;
    const PfCombatGame *game;
    PfCampaignEncounterSource *sources; /* The types, then the entities. */
    size_t n_sources;
    uint32_t n_enemies; /* The most fights in a run. */
} PfCampaignEncounters;

/** With no group and no target, an enemy does its type's plain damage. */
typedef struct {
    const char *owner;
    const uint16_t *group, *monsters;
    double target; /* NAN unless the group is to be generated. */
} PfCampaignEncounter;

/** Declares `types.*.group` and the like. Whether it succeeds or not, @encounters needs clearing.
 */
bool pf_campaign_encounters_declare(PfCampaignEncounters *encounters, const PfExploreRules *rules,
                                    const PfCombatGame *game, PfSetup *setup, GError **error);
void pf_campaign_encounters_clear(PfCampaignEncounters *encounters);

/** The first to give a group or a difficulty decides: the entity, its type, or what that is like.
 */
PfCampaignEncounter pf_campaign_encounter_of(const PfCampaignEncounters *encounters,
                                             uint32_t entity, const double *values,
                                             bool prefers_target);
