/* The tiles of a level that block one thing, walking or sight, and straight lines among them. */
#pragma once

#include "models/level/sim/level.h"
#include "models/level/sim/space/vector.h"

typedef struct {
    int x, y;
} PfTile;

typedef enum { PF_EAST, PF_WEST, PF_SOUTH, PF_NORTH, PF_N_SIDES } PfSide;

/** The grid as lines of bits, set where blocked, that run towards one side. */
typedef struct {
    uint8_t *bits;
    size_t pitch; /* Bytes from one line to the next. */
} PfBitLines;

/** Everything here has a border of one blocked tile, so that no scan needs a bounds check. */
typedef struct {
    int width, height;
    PfVector last; /* The last column and row. */
    float tile_size, tiles_per_metre;
    PfBitLines lines[PF_N_SIDES];
    /* Per tile and quadrant, the side of the largest open square that starts there. */
    uint8_t (*squares)[4];
    bool is_copy;
    const float *heights; /* Of the ground, if that can block a line too; otherwise NULL. */
    float eye_height;
} PfObstacles;

/** Blocks the tiles that have a flag of @flags, and @n_gates boxes that can be opened later. */
PfObstacles *pf_obstacles_new(const PfLevel *level, unsigned flags, const PfLevelRect *gates,
                              size_t n_gates);

/** A light copy, whose gates one thread may open and shut. @obstacles must outlive it. */
PfObstacles *pf_obstacles_copy(const PfObstacles *obstacles);

/** Opens or shuts the tiles of one of the gates, leaving the level's own obstacles. */
void pf_obstacles_set_gate(PfObstacles *obstacles, const PfLevel *level, unsigned flags,
                           PfLevelRect gate, bool shut);

void pf_obstacles_free(PfObstacles *obstacles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfObstacles, pf_obstacles_free)

/** The tile at @point, or the nearest one if that is off the level. */
static inline PfTile pf_tile_at(const PfObstacles *obstacles, PfVector point)
{
    const PfVector tiles = pf_scaled(point, obstacles->tiles_per_metre);
    return (PfTile){(int)pf_clamp(tiles.x, 0, obstacles->last.x),
                    (int)pf_clamp(tiles.y, 0, obstacles->last.y)};
}

/** Quicker, for a @point on the level or within rounding of it. It may give a tile of the border.
 */
static inline PfTile pf_tile_near(const PfObstacles *obstacles, PfVector point)
{
    const PfVector tiles = pf_scaled(point, obstacles->tiles_per_metre);
    return (PfTile){(int)tiles.x, (int)tiles.y};
}

static inline size_t pf_tile_index(const PfObstacles *obstacles, PfTile tile)
{
    return (size_t)tile.y * (size_t)obstacles->width + (size_t)tile.x;
}

static inline PfVector pf_tile_centre(const PfObstacles *obstacles, PfTile tile)
{
    return pf_scaled((PfVector){(float)tile.x + 0.5F, (float)tile.y + 0.5F}, obstacles->tile_size);
}

/** The first and last tile that @box covers. One that only touches its edge does not count. */
void pf_rect_tiles(const PfObstacles *obstacles, PfLevelRect box, PfTile *first, PfTile *last);

/** @tile is on the level or its border. */
static inline bool pf_is_blocked(const PfObstacles *obstacles, PfTile tile)
{
    const PfBitLines *rows = &obstacles->lines[PF_EAST];
    const size_t column = (size_t)tile.x + 1;
    return rows->bits[((size_t)tile.y + 1) * rows->pitch + column / 8] >> column % 8 & 1;
}

/** How far the unit vector @direction leads from @from before an obstacle; @limit at most. */
float pf_cast_ray(const PfObstacles *obstacles, PfVector from, PfVector direction, float limit);

/** Whether the ground stays below a line from eye to eye. */
bool pf_line_clears_ground(const PfObstacles *obstacles, PfVector from, PfVector to);

/** No line slips between two obstacles that meet at a corner. */
static inline bool pf_line_is_clear(const PfObstacles *obstacles, PfVector from, PfVector to)
{
    const float length = pf_distance(from, to);
    return pf_cast_ray(obstacles, from, pf_direction(from, to, length), length) >= length &&
           (obstacles->heights == NULL || pf_line_clears_ground(obstacles, from, to));
}
