/* The measures and grids that follow from where the player went, and what she saw of the ground. */
#pragma once

#include "models/explore/sim/play.h"

/** Called once the run has ended. */
void pf_trail_measure(PfExplorePlay *play);
