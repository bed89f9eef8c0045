/* The ground that a `standard` player keeps off: around dangers that repel her, or have hurt her.
 */
#pragma once

#include "models/explore/sim/part.h"

typedef struct {
    uint32_t entity;
    PfVector seen_at;
    float radius, peak;
} PfExploreDanger;

typedef struct {
    int32_t *costs; /* For each patch, in steps that she would rather walk. */
    PfExploreDanger *dangers;
    uint32_t n_dangers;
    bool has_grown; /* Since the route was last checked against it. */
} PfExploreDangerMap;

void pf_danger_map_init(PfExploreDangerMap *danger_map, const PfExploreWorld *world);
void pf_danger_map_clear(PfExploreDangerMap *danger_map);
void pf_danger_map_begin(PfExplorePlay *play);

/** Catches up with what she remembers, and how she feels about it. */
void pf_danger_map_update(PfExplorePlay *play);

/** Does nothing if @entity is avoided already. A visited hazard stays avoided. */
void pf_danger_map_add(PfExplorePlay *play, uint32_t entity);

/** The sum of the costs along a line on the level. */
int32_t pf_danger_map_along(const PfExplorePlay *play, PfVector from, PfVector to);
