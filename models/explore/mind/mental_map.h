/* The ground that a player knows. It never fades. */
#pragma once

#include "models/explore/world/cells.h"

/** Each state holds the bits of those below it, so marking with `|=` can only move a cell up. */
typedef enum {
    PF_MAP_UNKNOWN = 0,
    PF_MAP_SEEN = 1,
    PF_MAP_OBSTACLE = 3,
    PF_MAP_WALKED = 7,
    PF_MAP_STATE = 7,
    PF_MAP_FAMILIAR = 8, /* Besides its state: she has walked within two cells of it. */
} PfMapState;

typedef struct {
    const PfCells *cells;
    uint8_t *marks;
    uint32_t last_walked;
    uint32_t lowest_walked, highest_walked;
    uint32_t reach; /* No mark lies more than this many cells' indexes from a walked one. */
} PfMentalMap;

void pf_map_init(PfMentalMap *map, const PfCells *cells);
void pf_map_clear(PfMentalMap *map);
void pf_map_begin(PfMentalMap *map, const PfCells *cells);

/** The cells from @first and before @end include all that are marked. */
void pf_map_span(const PfMentalMap *map, uint32_t *first, uint32_t *end);

void pf_map_walk(PfMentalMap *map, uint32_t cell);

/**
 * Marks as seen the cells along a line of sight, up to @range or to what is @opaque, except dark
 * ones beyond @dark_range. Returns how many were new, and if any were, sets @length.
 */
int pf_map_reveal(PfMentalMap *map, const PfObstacles *opaque, PfVector from, PfVector direction,
                  float range, float dark_range, float *length);

/** The metres of a line on the level that run over familiar ground. */
float pf_map_familiar_metres(const PfMentalMap *map, PfVector from, PfVector direction,
                             float length);

typedef struct {
    int unknown;
    float length;
} PfMapCast;

/** PathOS's cast, which knows no walls but those on the map. It adds @mark to what it passes. */
PfMapCast pf_map_cast(PfMentalMap *map, PfVector from, PfVector direction, float limit,
                      PfMapState mark);
