/* Floors on a level's one grid, and places on them as users and engines name them. */
#pragma once

#include "models/level/sim/level.h"

/**
 * Gives floors that have their sizes and offsets a place on one grid, some metres apart. Returns
 * that grid's size in @size, or refuses one that would be too large.
 */
bool pf_floors_arrange(PfLevelFloor *floors, uint32_t count, double tile_size, PfLevelPoint *size,
                       PfPlace place, GError **error);

/** Copies the @n_floors that were arranged, and the @n_maps after them. */
void pf_level_set_floors(PfLevel *level, const PfLevelFloor *floors, uint32_t n_floors,
                         uint32_t n_maps);

/** The size in tiles of the frame that all floors fit in. */
PfLevelPoint pf_floors_frame(const PfLevelFloor *floors, uint32_t count);

/** The tiles along a side of a heatmap's square, unless the job says otherwise. */
uint32_t pf_floors_default_step(PfLevelPoint frame, uint32_t count);

/** The floor that a point of the level is on, or beside. */
static inline uint32_t pf_level_floor_at(const PfLevel *level, PfLevelPoint at)
{
    if (level->floor_of_block == NULL)
        return 0;
    const uint32_t side = level->block_side, columns = (level->width - 1) / side + 1;
    const uint32_t x = (uint32_t)CLAMP(at.x, 0, level->width - 1);
    const uint32_t y = (uint32_t)CLAMP(at.y, 0, level->height - 1);
    return level->floor_of_block[y / side * columns + x / side];
}

/**
 * A place as a user writes it. On a mesh these are the file's own coordinates, where the height
 * or the floor may be missing. Otherwise x and y count the map's tiles from its floor's corner.
 */
typedef struct {
    double x, y, z;    /* NAN if missing. */
    const char *floor; /* NULL or "" if missing. */
} PfPosition;

/** A place on a mesh moves to the nearest ground. One beyond its floor is refused. */
bool pf_level_locate(const PfLevel *level, PfPosition position, PfPlace place, PfLevelPoint *at,
                     GError **error);

/** The other way round. */
PfPosition pf_level_position(const PfLevel *level, PfLevelPoint at);

typedef struct {
    char text[160];
} PfPlaceText;

/** Names a place given in metres: "(11, 1)", "(11, 1) on cellar" or "(-3.5, 2.0, 40.1)". */
PfPlaceText pf_level_place_text(const PfLevel *level, double x, double y);

/** Names a point of the level by the settings that would pick it: "x 11, y 1, floor cellar". */
PfPlaceText pf_position_text(const PfLevel *level, PfLevelPoint at);
