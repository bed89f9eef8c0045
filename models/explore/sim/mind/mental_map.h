/* The ground that a player knows. It never fades. */
#pragma once

#include "models/explore/sim/world/patches.h"
#include "models/level/sim/space/sight.h"

/** Each state holds the bits of those below it, so marking with `|=` can only move a patch up. */
typedef enum {
    PF_MAP_UNKNOWN = 0,
    PF_MAP_SEEN = 1,
    PF_MAP_OBSTACLE = 3,
    PF_MAP_WALKED = 7,
    PF_MAP_STATE = 7,
    PF_MAP_FAMILIAR = 8, /* Besides its state: she has walked within two patches of it. */
    PF_MAP_PUT_OFF = 16, /* Also besides: she expects nothing there. */
} PfExploreMapState;

typedef struct {
    const PfExplorePatches *patches;
    uint8_t *marks;
    uint32_t last_walked;
    uint32_t lowest_walked, highest_walked;
    int westmost, eastmost; /* Of the columns walked. */
    int reach; /* No mark lies more than this many columns or rows from a walked patch. */
} PfExploreMentalMap;

void pf_map_init(PfExploreMentalMap *map, const PfExplorePatches *patches);
void pf_map_clear(PfExploreMentalMap *map);
void pf_map_begin(PfExploreMentalMap *map, const PfExplorePatches *patches);

/** The patches from @first and before @end include all that are marked. */
void pf_map_span(const PfExploreMentalMap *map, uint32_t *first, uint32_t *end);

/** So does the box from @first to @last. She has walked somewhere. */
void pf_map_box(const PfExploreMentalMap *map, PfTile *first, PfTile *last);

void pf_map_walk(PfExploreMentalMap *map, uint32_t patch);

/**
 * Moves @line on to the last patch before an unseen one, and returns the steps taken. Returns -1 if
 * there is none within @steps, or if it is opaque.
 */
static inline int pf_map_skip_seen(const PfExploreMentalMap *map, PfExplorePatchLine *line,
                                   int steps)
{
    const uint8_t *marks = map->marks;
    const int columns = map->patches->columns;
    PfExplorePatchLine ahead = *line;
    for (int left = steps; left > 0; left--) {
        const size_t patch = pf_patch_line_next(&ahead, columns);
        if (G_LIKELY(marks[patch] & PF_MAP_SEEN))
            continue;
        line->at += line->stride * (uint64_t)(steps - left);
        return map->patches->ground[patch] & PF_GROUND_OPAQUE ? -1 : steps - left;
    }
    return -1;
}

typedef struct {
    PfVector from, direction;
    float length;
    PfExplorePatchLine patches; /* Moved on past the first @n_seen. */
    int n_seen;
    const PfObstacles *opaque;
    PfView gaze; /* The middle of her view. */
} PfExploreSightLine;

/** Marks its patches as seen, except dark ones beyond @dark_range. Returns how many were new. */
int pf_map_reveal(PfExploreMentalMap *map, const PfExploreSightLine *sight, float dark_range);

/** The metres of a line on the level that run over familiar ground. */
float pf_map_familiar_metres(const PfExploreMentalMap *map, PfVector from, PfVector direction,
                             float length);

typedef struct {
    int unknown;
    float length;
} PfExploreMapCast;

/** PathOS's cast, which knows no walls but those on the map. It adds @mark to what it passes. */
PfExploreMapCast pf_map_cast(PfExploreMentalMap *map, PfVector from, PfVector direction,
                             float limit, PfExploreMapState mark);
