/* Squares laid over a level, for heatmaps and the like. */
#pragma once

#include "models/level/sim/level.h"
#include "models/level/sim/space/vector.h"

enum { PF_MAX_SQUARES = 4096 * 4096 };

/** From the level's top left corner. */
typedef struct {
    double size; /* Metres. */
    float per_metre;
    uint32_t columns, rows;
    PfVector last; /* The last column and row. */
} PfSquares;

/** Refuses more than PF_MAX_SQUARES, and blames the parameter at @path. */
bool pf_squares_lay(PfSquares *squares, const PfLevel *level, double size, const char *path,
                    GError **error);

/** Declares `grid.tile_size`, and lays the squares that it asks for. */
bool pf_grid_read(PfSquares *grid, const PfLevel *level, PfSetup *setup, GError **error);

void pf_grid_declare_dimensions(const PfSquares *grid, PfSetup *setup);

/** Declares @spec as a grid, with the dimensions of a place after those that it has. */
uint32_t pf_grid_declare(PfSetup *setup, PfMeasureSpec spec);

/** @point is on the level. */
static inline uint32_t pf_square_at(const PfSquares *squares, PfVector point)
{
    const int column = (int)pf_lesser(point.x * squares->per_metre, squares->last.x);
    const int row = (int)pf_lesser(point.y * squares->per_metre, squares->last.y);
    return (uint32_t)row * squares->columns + (uint32_t)column;
}
