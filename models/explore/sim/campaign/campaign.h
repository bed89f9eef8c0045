/*
 * Enemies as real encounters, which the combat model fights for a party that keeps its wounds.
 *
 *   encounters   what each enemy stands for
 *   party        the heroes between fights
 *   generator    generates groups, and learns
 *   measures     totals, the difficulty curve and maps
 */
#pragma once

#include "common/model/model.h"
#include "models/explore/sim/part.h"

/** A scenario's part, shared by threads. */
typedef struct PfCampaignPlan PfCampaignPlan;

/** One thread's part. */
typedef struct PfCampaign PfCampaign;

/**
 * Leaves @plan NULL unless the job sets `campaign.rules`. It comes after explore's own measures.
 * Whether it succeeds or not, @plan needs freeing.
 */
bool pf_campaign_declare(PfCampaignPlan **plan, const PfExploreRules *rules, PfSetup *setup,
                         GError **error);
void pf_campaign_plan_free(PfCampaignPlan *plan);

PfCampaign *pf_campaign_new(const PfCampaignPlan *plan);
void pf_campaign_free(PfCampaign *campaign);

/* The rest are for a play that has a campaign. */

/** Comes after the play's own settings are bound. */
bool pf_campaign_bind(PfExplorePlay *play, const PfBinding *binding, GError **error);

void pf_campaign_bounds(const PfExplorePlay *play, PfBounds *bounds);

void pf_campaign_begin(PfExplorePlay *play);

/** Returns false, having done nothing, if @enemy is no encounter. */
bool pf_campaign_fight(PfExplorePlay *play, uint32_t enemy);

/** Lets the party make use of what a visit to @entity has brought. */
void pf_campaign_use_supplies(PfExplorePlay *play, uint32_t entity);

/** Returns false if a fight could not be played. */
bool pf_campaign_end(PfExplorePlay *play, GError **error);
