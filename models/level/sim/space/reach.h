/* Whether someone can walk up to an entity, and where she then stands. */
#pragma once

#include "models/level/sim/floors.h"
#include "models/level/sim/space/regions.h"

/** One of the level's links, with both ends on floor. */
typedef struct {
    PfVector from, to;
    uint32_t from_region, to_region;
    float time;
    int32_t entity; /* Or -1. */
} PfWay;

/** A level's walls, floor and links with every door open, as seen from one place on it. */
typedef struct {
    const PfLevel *level;
    PfObstacles *solid, *opaque;
    PfRegions *regions; /* NULL if the level has no floor. */
    uint32_t home;      /* The region of that place. */
    bool *is_reached;   /* For each region. */
    PfWay *ways;
    uint32_t n_ways;
} PfTerrain;

/** Home is the level's start or, without one, the stretch of floor that is joined to most. */
void pf_terrain_init(PfTerrain *terrain, const PfLevel *level);

/** Moves home. Those who @must_return reach no region from which there is no way back. */
void pf_terrain_settle(PfTerrain *terrain, uint32_t home, bool must_return);

void pf_terrain_clear(PfTerrain *terrain);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfTerrain, pf_terrain_clear)

static inline bool pf_terrain_reaches(const PfTerrain *terrain, PfTile tile)
{
    return terrain->is_reached[pf_region_of(terrain->regions, tile)];
}

static inline PfVector pf_metres(const PfLevel *level, PfLevelPoint point)
{
    return (PfVector){(float)(point.x * level->tile_size), (float)(point.y * level->tile_size)};
}

static inline uint32_t pf_floor_of(const PfLevel *level, PfVector point)
{
    return level->n_floors < 2
               ? 0
               : pf_level_floor_at(
                     level, (PfLevelPoint){point.x / level->tile_size, point.y / level->tile_size});
}

/** The tiles that an entity covers: those of its area, or else the map's tile that it is in. */
PfLevelBox pf_covered_tiles(const PfLevel *level, const PfLevelEntity *entity);

/** How an entity is met. */
typedef struct {
    PfLevelRect zone; /* Coming within @reach of this visits it. */
    float reach;
    PfVector stand; /* Where to walk for that. */
    bool is_reachable;
} PfApproach;

/**
 * What is set into a wall or stands on a table is met from the floor beside it. What lies on other
 * floor is met only across a gap that is within @radius, and does not block sight.
 */
PfApproach pf_approach(const PfTerrain *terrain, const PfLevelEntity *entity, float radius);
