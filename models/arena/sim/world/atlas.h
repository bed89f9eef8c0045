/*
 * What a regular knows of a level: a few hundred spots, and how far it is to walk between them.
 * The floor is shared out among the spots, so a distance from anywhere is one look-up.
 */
#pragma once

#include "models/arena/sim/world/venue.h"

enum {
    PF_ATLAS_MAX_LATTICE = 256,
    PF_ATLAS_MAX_SPOTS =
        PF_ARENA_MAX_PICKUPS + PF_ARENA_MAX_SPAWNS + PF_ARENA_MAX_KEY_PLACES + PF_ATLAS_MAX_LATTICE,
};

/** The distance to a spot that no walk leads to is at least this. */
#define PF_ATLAS_FAR 1e9F

typedef struct {
    const PfVenue *venue;
    /* Pick-ups, by their own index; spawns and key places; then a lattice over the floor. */
    PfVector spots[PF_ATLAS_MAX_SPOTS];
    int n_spots, n_notable; /* The notable ones are all but the lattice. */
    uint16_t *spot_of_tile;
    bool *is_near_pickup; /* Per tile: whether one may be within reach. */
    float *distances;     /* Between each two spots. */
} PfAtlas;

PfAtlas *pf_atlas_new(const PfVenue *venue);
void pf_atlas_free(PfAtlas *atlas);

static inline size_t pf_atlas_tile(const PfAtlas *atlas, PfVector point)
{
    return pf_tile_index(atlas->venue->terrain.solid,
                         pf_tile_at(atlas->venue->terrain.solid, point));
}

/** The spot nearest to @point, which is on floor that players can reach. */
static inline int pf_atlas_spot(const PfAtlas *atlas, PfVector point)
{
    return atlas->spot_of_tile[pf_atlas_tile(atlas, point)];
}

/** About how far it is to walk from @point to each spot. */
static inline const float *pf_atlas_distances(const PfAtlas *atlas, PfVector point)
{
    return &atlas->distances[pf_atlas_spot(atlas, point) * atlas->n_spots];
}
