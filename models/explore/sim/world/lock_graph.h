/*
 * A level as its locks see it. Zones that free doors and free two-way links join are one room. A
 * move uses an entity that bears on finishing, and entities that are alike and in one room are one
 * move, made several times.
 */
#pragma once

#include "models/explore/sim/world/world.h"

enum { PF_LOCK_NONE = UINT32_MAX };

typedef struct {
    uint32_t entity; /* The first of its kind; PF_LOCK_NONE for a link that is none. */
    PfExploreBaseType base;
    uint32_t room, exit; /* The exit is a link's. */
    uint32_t count;
    const double *numbers;
    bool is_risky; /* Otherwise it never hurts to make it at once. */
} PfLockMove;

typedef struct {
    const PfExploreWorld *world;
    const PfExploreSettings *settings;
    uint32_t n_resources;
    uint32_t needed, limited; /* Bits for resources: those that matter, and may overflow. */
    uint32_t *rooms, n_zones; /* For each zone. */
    PfLockMove *moves;
    uint32_t n_moves;
    uint32_t *move_of; /* For each entity, or PF_LOCK_NONE. */
} PfLockGraph;

void pf_lock_graph_init(PfLockGraph *graph, const PfExploreWorld *world,
                        const PfExploreRules *rules, const PfExploreSettings *settings);
void pf_lock_graph_clear(PfLockGraph *graph);

uint32_t pf_lock_graph_room_at(const PfLockGraph *graph, PfVector point);

/** Whether @move gives a resource that matters. */
bool pf_lock_move_supplies(const PfLockGraph *graph, const PfLockMove *move);

/**
 * Joins in @groups a door's zone to those beside it, except to doors that are shut. @counts says
 * how often each move has been made; if it is NULL, all doors that may be shut are.
 */
void pf_lock_graph_join_door(const PfLockGraph *graph, uint32_t *groups, uint32_t door,
                             const double *counts);
