/* Taking a link. She waits at its entrance for as long as it takes, and is then at its exit. */
#pragma once

#include "models/explore/sim/part.h"

/** She stands at the entrance of @way, and can afford it. */
void pf_crossing_begin(PfExplorePlay *play, uint32_t way);
void pf_crossing_go_on(PfExplorePlay *play);
