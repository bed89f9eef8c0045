/* Doors, which block walking and sight until they are visited. */
#pragma once

#include "models/explore/sim/part.h"

typedef struct {
    bool matter; /* The level has doors, and the behaviour knows of them. */
    PfObstacles *solid, *opaque;
    uint32_t *opened;
    uint32_t n_opened;
} PfExploreDoors;

void pf_doors_init(PfExploreDoors *doors, const PfExploreWorld *world);
void pf_doors_clear(PfExploreDoors *doors);
void pf_doors_configure(PfExplorePlay *play);
void pf_doors_begin(PfExplorePlay *play);

void pf_doors_open(PfExplorePlay *play, uint32_t door);
