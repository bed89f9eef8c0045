/* A level made ready for play: what is the same in every run, and shared by all threads. */
#pragma once

#include "models/explore/sim/rules/rules.h"
#include "models/explore/sim/world/patches.h"
#include "models/level/sim/space/sight.h"
#include "models/level/sim/space/ways.h"

enum { PF_WORLD_MAX_METRES = 8192 };

typedef struct {
    uint64_t words[PF_MAX_TYPES / 64];
} PfExploreTypeSet;

typedef struct {
    PfVector at;
    float radius;     /* PathOS visits within this of @at. */
    PfLevelRect zone; /* `standard` visits within @reach of this. */
    float reach;
    PfVector face;     /* The point that is seen: @at, unless that is inside a wall. */
    PfVector stand;    /* Where to walk for a visit. */
    bool is_reachable; /* With all doors open. */
    bool always_known;
    bool lurks;   /* It is a random encounter. */
    bool is_wide; /* A door or a hazard's area, which `standard` sees by any part of it. */
    uint8_t base; /* A PfExploreBaseType. */
    uint8_t type;
    uint16_t floor;
    uint32_t traits;
    const char *name;
} PfExploreEntity;

typedef struct {
    const PfLevel *level;
    PfVector start;
    bool has_dark;

    PfExploreEntity *entities;
    uint32_t n_entities, n_mandatory;
    uint32_t last_final_goal;
    PfExploreTypeSet *neighbours; /* For each entity, the types in plain sight near it. */

    PfTerrain terrain; /* With every door open. */

    /* With every door shut; NULL in a level that has none. */
    PfObstacles *solid_shut, *opaque_shut;
    PfRegions *regions_shut;
    uint32_t *doors;
    uint32_t n_doors;

    /*
     * Zones are the stretches of floor between doors, and then each door's own tiles. Zone 0 is all
     * that nobody reaches. There are none in a level without doors or links.
     */
    uint32_t *zones; /* For each tile. */
    uint32_t n_zones;
    GArray **door_zones; /* By entity: a door's own zone, and then those beside it. */
    PfWayTable *way_table;
    PfOpenWay *ways;  /* Those that can be reached, from zone to zone and with no toll. */
    bool *is_one_way; /* For each of the terrain's ways: no other leads straight back. */
    uint32_t n_ways;

    PfSightTable *sight;
    uint32_t *wide;
    uint32_t n_wide;
    PfExplorePatches patches[PF_N_LATTICES];
    /* From patch c of the first lattice she can touch touchable[first[c]..first[c + 1]). */
    uint32_t *first_touchable, *touchable;
} PfExploreWorld;

/** Refuses a level that pf_world_new could not take. */
bool pf_world_check(const PfExploreRules *rules, GError **error);

PfExploreWorld *pf_world_new(const PfExploreRules *rules);
void pf_world_free(PfExploreWorld *world);

static inline bool pf_world_is_dark(const PfExploreWorld *world, PfVector point)
{
    const size_t tile =
        pf_tile_index(world->terrain.solid, pf_tile_at(world->terrain.solid, point));
    return world->level->tiles[tile] & PF_TILE_DARK;
}

static inline uint32_t pf_world_zone(const PfExploreWorld *world, PfVector point)
{
    return world
        ->zones[pf_tile_index(world->terrain.solid, pf_tile_at(world->terrain.solid, point))];
}

/** The tiles that share a side with a door, numbered from 0. Returns false after the last. */
bool pf_world_beside_door(const PfExploreWorld *world, uint32_t door, int number, PfTile *tile);

static inline void pf_type_set_add(PfExploreTypeSet *set, unsigned type)
{
    set->words[type / 64] |= (uint64_t)1 << type % 64;
}
