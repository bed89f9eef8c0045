/* The nearest edges of what a `standard` player knows: where she goes when nothing else calls. */
#pragma once

#include "models/explore/sim/play.h"

/** The score that a metre of familiar ground costs. Only the curious mind it. */
static inline float pf_boredom(const PfExplorePlay *play)
{
    return 0.06F * pf_motive(play, PF_CURIOSITY);
}

/**
 * Offers a few ways into ground that is unseen or unwalked, as @aim says, at @score or below.
 * Returns false if she can reach none @within that many patches, which may be UINT32_MAX.
 */
bool pf_offer_frontier(PfExplorePlay *play, PfExploreAim aim, float score, uint32_t within);
