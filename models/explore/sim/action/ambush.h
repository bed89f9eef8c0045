/* When random encounters happen. The rule is RPG Maker's; a step is one of the map's tiles. */
#pragma once

#include "models/explore/sim/part.h"

typedef struct {
    float steps_left; /* NAN until she sets foot where something lurks. */
    PfVector last;
    int count;
} PfExploreAmbush;

void pf_ambush_begin(PfExplorePlay *play);
void pf_ambush_step(PfExplorePlay *play);
