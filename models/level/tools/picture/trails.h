/* Players' paths, with arrows that show which way they went. */
#pragma once

#include "models/level/tools/picture/map_figure.h"

void pf_draw_trails(const PfLevelView *view, const GPtrArray *trails);

/** Marks where each trail ends. These go on top of the entities. */
void pf_draw_trail_ends(const PfLevelView *view, const GPtrArray *trails);

/** Puts the trails' PfKey first in @keys; with @by_name, one for each if they are few. */
void pf_add_trail_keys(GArray *keys, const GPtrArray *trails, bool by_name);
