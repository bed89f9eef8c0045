/* The ground that a `standard` player keeps off: around dangers that repel her, or have hurt her.
 */
#pragma once

#include "models/explore/sim/part.h"

typedef struct {
    uint32_t entity;
    PfVector seen_at;
    float radius, peak;
} PfFear;

typedef struct {
    int32_t *costs; /* For each cell, in steps that she would rather walk. */
    PfFear *fears;
    uint32_t n_fears;
    bool has_grown; /* Since the route was last checked against it. */
} PfDread;

void pf_dread_init(PfDread *dread, const PfWorld *world);
void pf_dread_clear(PfDread *dread);
void pf_dread_begin(PfPlay *play);

/** Catches up with what she remembers, and how she feels about it. */
void pf_dread_update(PfPlay *play);

/** Does nothing if @entity is feared already. A visited hazard stays feared. */
void pf_dread_add(PfPlay *play, uint32_t entity);

/** The sum of the costs along a line on the level. */
int32_t pf_dread_along(const PfPlay *play, PfVector from, PfVector to);
