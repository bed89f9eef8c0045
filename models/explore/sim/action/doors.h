/* Doors, which block walking and sight until they are visited, and what can be reached past them.
 */
#pragma once

#include "models/explore/sim/part.h"

typedef struct {
    bool matter; /* The level has doors, and the behaviour knows of them. */
    PfObstacles *solid, *opaque;
    bool *is_reached; /* For each region between doors. */
    uint32_t *opened;
    uint32_t n_opened;
} PfExploreDoors;

void pf_doors_init(PfExploreDoors *doors, const PfExploreWorld *world);
void pf_doors_clear(PfExploreDoors *doors);
void pf_doors_configure(PfExplorePlay *play);
void pf_doors_begin(PfExplorePlay *play);

void pf_doors_open(PfExplorePlay *play, uint32_t door);

/** Whether the player could walk to @point, as the doors stand. */
bool pf_doors_can_reach(const PfExplorePlay *play, PfVector point);

/** Finds where a `standard` player must walk to visit @entity. Returns false if she cannot. */
bool pf_doors_approach(const PfExplorePlay *play, uint32_t entity, PfVector *stand);
