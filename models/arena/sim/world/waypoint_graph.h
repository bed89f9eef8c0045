/*
 * What a regular knows of a level: a few hundred spots, and how far it is to walk between them.
 * The floor is shared out among the spots, so a distance from anywhere is one look-up.
 */
#pragma once

#include "models/arena/sim/world/arena_level.h"
#include "models/level/sim/space/wall_boxes.h"
#include "models/level/sim/space/ways.h"

enum {
    PF_WAYPOINT_MAX_LATTICE = 256,
    PF_WAYPOINT_MAX_SPOTS = PF_ARENA_MAX_PICKUPS + PF_ARENA_MAX_SPAWNS + PF_ARENA_MAX_KEY_PLACES +
                            PF_WAYPOINT_MAX_LATTICE,
};

/** The distance to a spot that no walk leads to is at least this. */
#define PF_WAYPOINT_FAR 1e9F

typedef struct {
    const PfArenaLevel *arena;
    /* Pick-ups, by their own index; spawns and key places; then a lattice over the floor. */
    PfVector spots[PF_WAYPOINT_MAX_SPOTS];
    int n_spots, n_notable; /* The notable ones are all but the lattice. */
    /* The pick-ups again, in order of their supply, and where each supply's begin. */
    uint16_t by_supply[PF_ARENA_MAX_PICKUPS], first_of_supply[PF_N_SUPPLIES + 1];
    uint16_t *spot_of_tile;
    bool *is_near_pickup; /* Per tile: whether one may be within reach. */
    float *distances;     /* Between each two spots. */
    PfWallBoxes *walls;   /* That block sight. */
    PfWayTable *way_table;
    PfOpenWay *ways;
    uint32_t n_ways;
} PfArenaWaypointGraph;

PfArenaWaypointGraph *pf_waypoint_graph_new(const PfArenaLevel *arena);
void pf_waypoint_graph_free(PfArenaWaypointGraph *graph);

static inline size_t pf_waypoint_graph_tile(const PfArenaWaypointGraph *graph, PfVector point)
{
    return pf_tile_index(graph->arena->terrain.solid,
                         pf_tile_at(graph->arena->terrain.solid, point));
}

/** The spot nearest to @point, which is on floor that players can reach. */
static inline int pf_waypoint_graph_spot(const PfArenaWaypointGraph *graph, PfVector point)
{
    return graph->spot_of_tile[pf_waypoint_graph_tile(graph, point)];
}

/** About how far it is to walk from @point to each spot. */
static inline const float *pf_waypoint_graph_distances(const PfArenaWaypointGraph *graph,
                                                       PfVector point)
{
    return &graph->distances[pf_waypoint_graph_spot(graph, point) * graph->n_spots];
}
