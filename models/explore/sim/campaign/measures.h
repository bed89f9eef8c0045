/* A campaign's measures: totals, the difficulty curve, and maps of the fights. */
#pragma once

#include "models/explore/sim/campaign/encounters.h"
#include "models/explore/sim/part.h"

/** What is noted of each fight. PF_ABSENT stands for a target or an estimate that it lacks. */
typedef enum {
    PF_CURVE_DIFFICULTY,
    PF_CURVE_TARGET,
    PF_CURVE_ESTIMATE,
    PF_CURVE_WIPE,
    PF_CURVE_HEALTH,
    PF_CURVE_STRENGTH,
    PF_CURVE_RATING,
    PF_N_CURVES,
} PfCampaignCurve;

typedef struct {
    double curves[PF_N_CURVES];
    double duration;
    uint32_t n_fallen;
    bool is_out_of_reach;
} PfCampaignFight;

/** Where the measures lie among a run's values and grids. */
typedef struct {
    uint32_t totals, reached, curves, by_entity, end, grids;
    uint32_t n_fights;
} PfCampaignMeasures;

/** The level must have an enemy, and explore's own measures must be declared. */
void pf_campaign_measures_declare(PfCampaignMeasures *measures,
                                  const PfCampaignEncounters *encounters, PfSetup *setup);

/** @most has the duration, strength and rating that a fight may come to. */
void pf_campaign_measures_bounds(const PfCampaignMeasures *measures, const PfCampaignFight *most,
                                 PfBounds *bounds);

void pf_campaign_measures_begin(const PfCampaignMeasures *measures, const PfExplorePlay *play);
void pf_campaign_measures_add(const PfCampaignMeasures *measures, const PfExplorePlay *play,
                              uint32_t enemy, const PfCampaignFight *note);
void pf_campaign_measures_end(const PfCampaignMeasures *measures, const PfExplorePlay *play);
