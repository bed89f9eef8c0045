/* Which link to take, if any, on the way from one place to another. */
#pragma once

#include "models/level/sim/space/reach.h"

/** About how far it is to walk from anywhere to each end of a link, with every door open. */
typedef struct PfWayTable PfWayTable;

/** @terrain outlives it. */
PfWayTable *pf_way_table_new(const PfTerrain *terrain);
void pf_way_table_free(PfWayTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfWayTable, pf_way_table_free)

/** A walk leads from each place to those of the same area, such as a region, and to no others. */
typedef struct {
    PfVector at;
    uint32_t area;
} PfAreaPoint;

/** A link that a traveller knows of, and may take. */
typedef struct {
    uint32_t way;
    uint32_t from_area, to_area;
    float toll; /* The metres that she would as soon walk. */
} PfOpenWay;

enum { PF_JUST_WALK = -1, PF_NO_WAY = -2 };

/** Lists the links between the regions that @terrain reaches, for one who walks at @speed. */
PfOpenWay *pf_open_ways(const PfTerrain *terrain, float speed, uint32_t *count);

/** Returns the number among the terrain's ways of the first to take, or one of the two above. */
int32_t pf_way_towards(const PfWayTable *table, const PfOpenWay *open, uint32_t count,
                       PfAreaPoint from, PfAreaPoint to);

static inline PfAreaPoint pf_region_point(const PfTerrain *terrain, PfVector at)
{
    return (PfAreaPoint){at, pf_region_of(terrain->regions, pf_tile_at(terrain->solid, at))};
}
