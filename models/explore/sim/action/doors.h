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
} PfDoors;

void pf_doors_init(PfDoors *doors, const PfWorld *world);
void pf_doors_clear(PfDoors *doors);
void pf_doors_configure(PfPlay *play);
void pf_doors_begin(PfPlay *play);

void pf_doors_open(PfPlay *play, uint32_t door);

/** Whether the player could walk to @point, as the doors stand. */
bool pf_doors_can_reach(const PfPlay *play, PfVector point);

/** Finds where a `standard` player must walk to visit @entity. Returns false if she cannot. */
bool pf_doors_approach(const PfPlay *play, uint32_t entity, PfVector *stand);
