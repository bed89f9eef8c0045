/*
 * The party between fights. The player's health is the mean of its heroes' conditions, so what
 * hurts or heals her reaches all of them. Potions and upgrades are resources of hers.
 */
#pragma once

#include "common/model/binder.h"
#include "models/combat/sim/battle.h"
#include "models/explore/sim/part.h"

typedef enum {
    PF_SUPPLY_HP_UPGRADES,
    PF_SUPPLY_ATTACK_UPGRADES,
    PF_SUPPLY_LEVELS,
    PF_SUPPLY_POTIONS,
    PF_N_SUPPLIES,
} PfCampaignSupply;

typedef struct {
    const PfCombatGame *game;
    int resources[PF_N_SUPPLIES]; /* -1 for one that the job does not have. */
    PfBinder *binder;
} PfCampaignPartyPlan;

typedef struct {
    const PfCampaignPartyPlan *plan;
    PfCombatBattle *battle;
    double revival, regeneration, potion, drink_below;
    uint32_t strategy;
    PfCombatHeroState at_start[PF_COMBAT_MAX_HEROES];
    uint32_t members[PF_COMBAT_MAX_HEROES], size;

    PfCombatHeroState heroes[PF_COMBAT_MAX_HEROES];
    int32_t spent_hp[PF_COMBAT_MAX_HEROES]; /* What regenerates, as of the last fight. */
    int32_t last_fight;                     /* A tick. */
    double health;                          /* The player's, when the heroes last agreed with it. */
    PfRandom random;
} PfCampaignParty;

void pf_party_declare(PfCampaignPartyPlan *plan, const PfExploreRules *rules,
                      const PfCombatGame *game, PfSetup *setup);

void pf_party_init(PfCampaignParty *party, const PfCampaignPartyPlan *plan);
void pf_party_clear(PfCampaignParty *party);
bool pf_party_bind(PfCampaignParty *party, const PfBinding *binding, GError **error);
void pf_party_begin(PfCampaignParty *party, PfExplorePlay *play);

/** Takes up changes of her health, hands out upgrades and drinks potions, all beside @entity. */
void pf_party_use_supplies(PfCampaignParty *party, PfExplorePlay *play, uint32_t entity);

/** Gives the battle the heroes as they now stand. */
void pf_party_line_up(PfCampaignParty *party, const PfExplorePlay *play);

/** Keeps the wounds of a fight with @enemy and, if it was won, raises the fallen. */
void pf_party_take_wounds(PfCampaignParty *party, PfExplorePlay *play, uint32_t enemy,
                          const PfCombatOutcome *outcome);
