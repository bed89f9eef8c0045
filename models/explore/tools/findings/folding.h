/* One cause, one finding. */
#pragma once

#include "models/explore/tools/findings/variant.h"

/** Folds the variant's findings, from number @first on, into those that explain them. */
void pf_fold_findings(const PfExploreVariant *variant, guint first);
