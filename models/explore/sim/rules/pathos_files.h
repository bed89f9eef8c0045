/* The files in which PathOS keeps its weights and its profiles. */
#pragma once

#include "models/explore/sim/rules/profiles.h"
#include "models/explore/sim/rules/types.h"

/** Declares `weights_file`, and changes the @weights that it gives. They follow @type_names. */
bool pf_read_pathos_weights(PfSetup *setup, const GPtrArray *type_names, PfExploreWeights *weights,
                            GError **error);

/** Declares `profiles_file`, and puts what it holds into @profiles. */
bool pf_read_pathos_profiles(PfSetup *setup, PfExploreProfiles *profiles, GError **error);
