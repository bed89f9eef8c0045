/* A level's floor and the walks over it, with every door open. Tiles are numbered row by row. */
#pragma once

#include "analysis/findings/findings.h"
#include "common/model/scenario.h"
#include "models/explore/sim/world/world.h"
#include "models/level/sim/space/distances.h"

typedef struct {
    PfScenario *scenario;
    const PfLevel *level;
    PfExploreWorld *world;
    size_t n_tiles, n_floor; /* The floor is what can be reached from the start. */
    GArray *final_goals;     /* Of uint32_t: the entities that can be reached. */

    /* Metres of walking for each tile; INFINITY where no walk leads. */
    float *from_start, *to_goal;
} PfExploreFloor;

/** Takes @scenario, which is one of the explore model. */
PfExploreFloor *pf_floor_new(PfScenario *scenario);
void pf_floor_free(PfExploreFloor *walkable);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfExploreFloor, pf_floor_free)

/** For each tile, whether it is off the floor: a start for pf_flood_tiles. */
bool *pf_floor_walls(const PfExploreFloor *walkable);

/** The tile of @tiles that is nearest to their middle, and their typical distance from it. */
PfFindingPlace pf_floor_place(const PfExploreFloor *walkable, const GArray *tiles);

static inline PfTile pf_floor_tile(const PfExploreFloor *walkable, size_t index)
{
    return (PfTile){(int)(index % walkable->level->width), (int)(index / walkable->level->width)};
}

static inline size_t pf_floor_index(const PfExploreFloor *walkable, PfTile tile)
{
    return pf_tile_index(walkable->world->terrain.solid, tile);
}

static inline size_t pf_floor_index_at(const PfExploreFloor *walkable, PfVector point)
{
    return pf_floor_index(walkable, pf_tile_at(walkable->world->terrain.solid, point));
}

static inline PfVector pf_floor_centre(const PfExploreFloor *walkable, size_t index)
{
    return pf_tile_centre(walkable->world->terrain.solid, pf_floor_tile(walkable, index));
}

/** The tile from which an entity is visited. */
static inline size_t pf_floor_stand(const PfExploreFloor *walkable, uint32_t entity)
{
    return pf_floor_index_at(walkable, walkable->world->entities[entity].stand);
}

static inline bool pf_floor_contains(const PfExploreFloor *walkable, PfTile tile)
{
    return pf_level_contains(walkable->level, (PfLevelPoint){tile.x, tile.y});
}

static inline bool pf_floor_is_floor(const PfExploreFloor *walkable, PfTile tile)
{
    return pf_floor_contains(walkable, tile) &&
           isfinite(walkable->from_start[pf_floor_index(walkable, tile)]);
}
