/* What a picture adds for floors, links and a mesh's coordinates. */
#pragma once

#include "models/level/tools/picture/backdrop.h"

/** Names each floor, and draws a line from each link to where it leads. */
void pf_draw_floor_marks(const PfLevelView *view);

/** Gives @figure these rulers: as they are, in a mesh's coordinates, or none for several floors. */
void pf_set_level_rulers(PfFigure *figure, const PfLevel *level, PfRuler *across, PfRuler *down);
