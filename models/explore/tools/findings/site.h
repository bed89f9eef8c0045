/* A level's floor and the walks over it, with every door open. Tiles are numbered row by row. */
#pragma once

#include "analysis/findings/findings.h"
#include "common/model/scenario.h"
#include "models/explore/sim/world/world.h"

typedef struct {
    PfScenario *scenario;
    const PfLevel *level;
    PfWorld *world;
    size_t n_tiles, n_floor; /* The floor is what can be reached from the start. */
    GArray *final_goals;     /* Of uint32_t: the entities that can be reached. */

    /* Metres of walking for each tile; INFINITY where no walk leads. */
    float *from_start, *to_goal;
} PfSite;

/** Takes @scenario, which is one of the explore model. */
PfSite *pf_site_new(PfScenario *scenario);
void pf_site_free(PfSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSite, pf_site_free)

/** Metres of walking from the nearest of the @sources, as far as @limit. The caller frees them. */
float *pf_site_distances(const PfSite *site, const size_t *sources, size_t count, double limit);

/** Marks and returns the tiles joined to @seed that are not yet @taken, as an array of size_t. */
GArray *pf_site_flood(const PfSite *site, size_t seed, bool *taken);

/** For each tile, whether it is off the floor: a start for pf_site_flood. */
bool *pf_site_walls(const PfSite *site);

/** The tile of @tiles that is nearest to their middle, and their typical distance from it. */
PfFindingPlace pf_site_place(const PfSite *site, const GArray *tiles);

static inline PfTile pf_site_tile(const PfSite *site, size_t index)
{
    return (PfTile){(int)(index % site->level->width), (int)(index / site->level->width)};
}

static inline size_t pf_site_index(const PfSite *site, PfTile tile)
{
    return pf_tile_index(site->world->terrain.solid, tile);
}

static inline size_t pf_site_index_at(const PfSite *site, PfVector point)
{
    return pf_site_index(site, pf_tile_at(site->world->terrain.solid, point));
}

static inline PfVector pf_site_centre(const PfSite *site, size_t index)
{
    return pf_tile_centre(site->world->terrain.solid, pf_site_tile(site, index));
}

/** The tile from which an entity is visited. */
static inline size_t pf_site_stand(const PfSite *site, uint32_t entity)
{
    return pf_site_index_at(site, site->world->entities[entity].stand);
}

static inline bool pf_site_contains(const PfSite *site, PfTile tile)
{
    return pf_level_contains(site->level, (PfLevelPoint){tile.x, tile.y});
}

static inline bool pf_site_is_floor(const PfSite *site, PfTile tile)
{
    return pf_site_contains(site, tile) && isfinite(site->from_start[pf_site_index(site, tile)]);
}
