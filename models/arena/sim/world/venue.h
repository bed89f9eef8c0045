/* A level as the arena sees it: walls, spawns, pick-ups and key places. Positions are metres. */
#pragma once

#include "models/arena/sim/rules/rules.h"
#include "models/level/sim/space/reach.h"

enum { PF_ARENA_MAX_SPAWNS = 64, PF_ARENA_MAX_PICKUPS = 256, PF_ARENA_MAX_KEY_PLACES = 64 };

/** How close a player must come to take a pick-up. */
#define PF_PICKUP_REACH 0.8F

typedef struct {
    const char *name;
    PfVector at;
    int team; /* 0 if it is anyone's. */
} PfSpawnPoint;

typedef struct {
    const char *name;
    PfVector at;
    PfSupply supply;
    int weapon;
    PfSupplyRule own; /* NAN where the rules decide. */
} PfPickup;

typedef struct {
    PfLevel *level;
    PfTerrain terrain; /* Its home holds every spawn. */

    int n_spawns, n_pickups, n_key_places;
    PfSpawnPoint spawns[PF_ARENA_MAX_SPAWNS];
    PfPickup pickups[PF_ARENA_MAX_PICKUPS];
    PfVector key_places[PF_ARENA_MAX_KEY_PLACES];
} PfVenue;

/** @venue starts zeroed, and needs clearing even after a failure. */
bool pf_venue_read(PfVenue *venue, const PfArenaRules *rules, PfSetup *setup, GError **error);
void pf_venue_clear(PfVenue *venue);

/** Refuses settings that leave a team with no spawn. */
bool pf_venue_check(const PfVenue *venue, const PfArenaSettings *settings, GError **error);

static inline bool pf_venue_reaches(const PfVenue *venue, PfVector point)
{
    return pf_terrain_reaches(&venue->terrain, pf_tile_at(venue->terrain.solid, point));
}

/** In a free-for-all, every spawn is anyone's. */
static inline bool pf_spawn_serves(const PfSpawnPoint *spawn, const PfArenaSettings *settings,
                                   int team)
{
    return spawn->team == 0 || settings->teams == 0 || spawn->team == team;
}

static inline PfSupplyRule pf_pickup_rule(const PfPickup *pickup, const PfArenaSettings *settings)
{
    const PfSupplyRule *usual = &settings->supplies[pickup->supply];
    return (PfSupplyRule){isnan(pickup->own.amount) ? usual->amount : pickup->own.amount,
                          isnan(pickup->own.respawn) ? usual->respawn : pickup->own.respawn};
}
