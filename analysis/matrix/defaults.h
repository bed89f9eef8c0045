/* What to show when the user does not say. */
#pragma once

#include "analysis/matrix/view.h"

/** Gives a column to those sides of @view that have none and should. */
bool pf_view_choose_sides(PfResultView *view, GError **error);

/**
 * Sets @best to the descriptor that best orders the cases of @axis in @mask, of those that @view
 * does not show yet; or to NULL if the cases are few enough to go by their names.
 */
bool pf_view_best_descriptor(const PfResultView *view, const PfResultColumn *axis, const bool *mask,
                             const PfResultColumn **best, GError **error);
