/* What to show when the user does not say. */
#pragma once

#include "analysis/matrix/view.h"

/** Gives a column to those sides of @view that have none and should. */
bool pf_view_choose_sides(PfResultView *view, GError **error);
