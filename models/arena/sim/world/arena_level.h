/* A level as the arena sees it: walls, spawns, pick-ups and key places. Positions are metres. */
#pragma once

#include "models/arena/sim/rules/rules.h"
#include "models/level/sim/space/reach.h"

enum { PF_ARENA_MAX_SPAWNS = 64, PF_ARENA_MAX_PICKUPS = 256, PF_ARENA_MAX_KEY_PLACES = 64 };

#define PF_SPAWN_ALIASES "spawnpoint respawn playerspawn playerstart infoplayerdeathmatch"

/** How close a player must come to take a pick-up. */
#define PF_PICKUP_REACH 0.8F

typedef struct {
    const char *name;
    PfVector at;
    int team; /* 0 if it is anyone's. */
} PfArenaSpawnPoint;

typedef struct {
    const char *name;
    PfVector at;
    PfArenaSupply supply;
    int weapon;
    PfArenaSupplyRule own; /* NAN where the rules decide. */
} PfArenaPickup;

typedef struct {
    PfLevel *level;
    PfTerrain terrain; /* It reaches every spawn, and nowhere from which there is no way back. */

    int n_spawns, n_pickups, n_key_places;
    PfArenaSpawnPoint spawns[PF_ARENA_MAX_SPAWNS];
    PfArenaPickup pickups[PF_ARENA_MAX_PICKUPS];
    PfVector key_places[PF_ARENA_MAX_KEY_PLACES];
} PfArenaLevel;

/** @arena starts zeroed, and needs clearing even after a failure. */
bool pf_arena_level_read(PfArenaLevel *arena, const PfArenaRules *rules, PfSetup *setup,
                         GError **error);
void pf_arena_level_clear(PfArenaLevel *arena);

/** Refuses settings that leave a team with no spawn. */
bool pf_arena_level_check(const PfArenaLevel *arena, const PfArenaSettings *settings,
                          GError **error);

static inline bool pf_arena_level_reaches(const PfArenaLevel *arena, PfVector point)
{
    return pf_terrain_reaches(&arena->terrain, pf_tile_at(arena->terrain.solid, point));
}

/** In a free-for-all, every spawn is anyone's. */
static inline bool pf_spawn_serves(const PfArenaSpawnPoint *spawn, const PfArenaSettings *settings,
                                   int team)
{
    return spawn->team == 0 || settings->teams == 0 || spawn->team == team;
}

static inline PfArenaSupplyRule pf_pickup_rule(const PfArenaPickup *pickup,
                                               const PfArenaSettings *settings)
{
    const PfArenaSupplyRule *usual = &settings->supplies[pickup->supply];
    return (PfArenaSupplyRule){isnan(pickup->own.amount) ? usual->amount : pickup->own.amount,
                               isnan(pickup->own.respawn) ? usual->respawn : pickup->own.respawn};
}
