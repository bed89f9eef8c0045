/* An efficient player learns how far apart her finds lie, and puts off searching any nearer. */
#pragma once

#include "models/explore/sim/part.h"

enum { PF_MOST_FINDS = 8 };

typedef struct {
    uint32_t finds[PF_MOST_FINDS]; /* The patches of the latest. */
    uint32_t n_finds;
    uint32_t gap; /* The shortest walk between two, in patches. */
    bool has_put_off;
    uint32_t lowest, highest; /* Of the patches put off. */
} PfExploreHunch;

void pf_hunch_begin(PfExplorePlay *play);

/** She has just visited @entity. */
void pf_hunch_learn(PfExplorePlay *play, uint32_t entity);

/** Takes back all that she has put off, and puts off no more. */
void pf_hunch_give_up(PfExplorePlay *play);
