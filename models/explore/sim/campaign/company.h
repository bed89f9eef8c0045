/*
 * The party between fights. The player's health is the mean of its heroes' conditions, so what
 * hurts or heals her reaches all of them. Potions and upgrades are resources of hers.
 */
#pragma once

#include "models/combat/sim/battle.h"
#include "models/explore/sim/part.h"

typedef enum {
    PF_SUPPLY_HP_UPGRADES,
    PF_SUPPLY_ATTACK_UPGRADES,
    PF_SUPPLY_LEVELS,
    PF_SUPPLY_POTIONS,
    PF_N_SUPPLIES,
} PfSupply;

typedef struct {
    const PfGame *game;
    int resources[PF_N_SUPPLIES]; /* -1 for one that the job does not have. */
    uint32_t revival, regeneration, potion, drink_below, strategy; /* Parameters. */
} PfCompanyPlan;

typedef struct {
    const PfCompanyPlan *plan;
    PfBattle *battle;
    double revival, regeneration, potion, drink_below;
    uint32_t strategy;
    PfHeroState at_start[PF_COMBAT_MAX_HEROES];
    uint32_t members[PF_COMBAT_MAX_HEROES], size;

    PfHeroState heroes[PF_COMBAT_MAX_HEROES];
    int32_t spent_hp[PF_COMBAT_MAX_HEROES]; /* What regenerates, as of the last fight. */
    int32_t last_fight;                     /* A tick. */
    double health;                          /* The player's, when the heroes last agreed with it. */
    PfRandom random;
} PfCompany;

void pf_company_declare(PfCompanyPlan *plan, const PfRules *rules, const PfGame *game,
                        PfSetup *setup);

void pf_company_init(PfCompany *company, const PfCompanyPlan *plan);
void pf_company_clear(PfCompany *company);
bool pf_company_bind(PfCompany *company, const PfBinding *binding, GError **error);
void pf_company_begin(PfCompany *company, PfPlay *play);

/** Takes up changes of her health, hands out upgrades and drinks potions, all beside @entity. */
void pf_company_regroup(PfCompany *company, PfPlay *play, uint32_t entity);

/** Gives the battle the heroes as they now stand. */
void pf_company_muster(PfCompany *company, const PfPlay *play);

/** Keeps the wounds of a fight with @enemy and, if it was won, raises the fallen. */
void pf_company_take_wounds(PfCompany *company, PfPlay *play, uint32_t enemy,
                            const PfOutcome *outcome);
