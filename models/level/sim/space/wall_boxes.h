/*
 * Quick answers to pf_line_is_clear, for obstacles that never change. They are held as a few large
 * boxes, and a line can meet only those that share columns and rows with it.
 */
#pragma once

#include "models/level/sim/space/obstacles.h"

typedef struct PfWallBoxes PfWallBoxes;

/** Where the boxes would be too many, or the ground blocks lines too, rays give the answers. */
PfWallBoxes *pf_wall_boxes_new(const PfObstacles *obstacles);
void pf_wall_boxes_free(PfWallBoxes *walls);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfWallBoxes, pf_wall_boxes_free)

/** Both points are on the level. */
bool pf_wall_boxes_clear(const PfWallBoxes *walls, PfVector from, PfVector to);

/** A point, with its tile and that tile's index. */
typedef struct {
    PfVector at;
    PfTile tile;
    size_t index;
} PfPlacedPoint;

static inline PfPlacedPoint pf_placed_point(const PfObstacles *obstacles, PfVector at)
{
    const PfTile tile = pf_tile_at(obstacles, at);
    return (PfPlacedPoint){at, tile, pf_tile_index(obstacles, tile)};
}

enum { PF_MAX_LINE_ENDS = 16 };

/**
 * Each of @count points has a set in @lines, with a bit for each point that it has a line to.
 * Takes out the lines that are not clear.
 */
void pf_wall_boxes_keep_clear(const PfWallBoxes *walls, const PfPlacedPoint *points, int count,
                              uint32_t *lines);
