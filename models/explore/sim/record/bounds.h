/* How far the runs of a cell can stray, which their intervals allow for. */
#pragma once

#include "common/model/description.h"
#include "models/explore/sim/record/layout.h"

/** In a campaign, @is_party says that health is a party's, which anything may restore. */
void pf_explore_bounds(const PfExploreLayout *layout, const PfExploreRules *rules,
                       const PfExploreWorld *world, const PfExploreSettings *settings,
                       bool is_party, PfBounds *bounds);
