/* Plays a variant again with one thing changed, on the same random streams as without. */
#pragma once

#include "models/explore/tools/findings/variant.h"

typedef struct {
    double before, after; /* NAN if there was no experiment. */
    PfEstimate fall;
} PfExploreEffect;

typedef struct {
    PfExploreEffect died, damage, health;
} PfExploreExperiment;

/* Each is of the @players_in. There is none for a result that cannot be replayed, or a huge level.
 */
PfExploreExperiment pf_try_without(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                                   uint32_t entity);
PfExploreExperiment pf_try_moving(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                                  uint32_t entity, PfVector to);
PfExploreExperiment pf_try_clearing(const PfExploreVariant *variant, PfExplorePlayerSet players_in,
                                    PfFindingPlace place);

/** If deaths surely fall, says " @change, deaths fall from 31% to 9%." ranks by that, and returns
 * true. */
bool pf_finding_tell_deaths(PfFinding *finding, const char *change,
                            const PfExploreExperiment *experiment);

/** Likewise for the health lost. */
bool pf_finding_tell_damage(PfFinding *finding, const char *change,
                            const PfExploreExperiment *experiment);
