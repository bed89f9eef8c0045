/* Squares laid over a level, for heatmaps and the like. */
#pragma once

#include "models/level/sim/space/reach.h"

enum { PF_MAX_SQUARES = 4096 * 4096 };

/** Floor after floor, and on each from the top left corner of the frame that they share. */
typedef struct {
    double size; /* Metres. */
    float per_metre;
    uint32_t columns, rows;
    PfVector last; /* The last column and row. */
    uint32_t count;
    const PfLevel *level;
    bool has_floors;
} PfSquares;

/** Refuses more than PF_MAX_SQUARES, and blames the parameter at @path. */
bool pf_squares_lay(PfSquares *squares, const PfLevel *level, double size, const char *path,
                    GError **error);

/** Declares `grid.cell_size`, and lays the squares that it asks for. */
bool pf_grid_read(PfSquares *grid, const PfLevel *level, PfSetup *setup, GError **error);

void pf_grid_declare_dimensions(const PfSquares *grid, PfSetup *setup);

/** Declares @spec as a grid, with the dimensions of a place after those that it has. */
uint32_t pf_grid_declare(const PfSquares *grid, PfSetup *setup, PfMeasureSpec spec);

/** The part of the level that one of its floors takes up. */
PfLevelRect pf_floor_rect(const PfLevel *level, uint32_t floor);

/** The part of the level that @square covers. Returns false if it lies beyond its floor. */
bool pf_square_rect(const PfSquares *squares, uint32_t square, PfLevelRect *rect);

/** The square of @floor that is nearest to @point. */
uint32_t pf_square_on(const PfSquares *squares, uint32_t floor, PfVector point);

/** @point is on the level. */
static inline uint32_t pf_square_at(const PfSquares *squares, PfVector point)
{
    if (G_UNLIKELY(squares->has_floors))
        return pf_square_on(squares, pf_floor_of(squares->level, point), point);
    const int column = (int)pf_lesser(point.x * squares->per_metre, squares->last.x);
    const int row = (int)pf_lesser(point.y * squares->per_metre, squares->last.y);
    return (uint32_t)row * squares->columns + (uint32_t)column;
}

/** Sectors cut a level into five by five, so that where players spend time can be a plain measure.
 */
enum { PF_SECTORS_A_SIDE = 5, PF_N_SECTORS = PF_SECTORS_A_SIDE * PF_SECTORS_A_SIDE };

/** Declares `sector_time`, which is bounded by the cell. */
uint32_t pf_sectors_declare(PfSetup *setup);

/** Sectors to a metre, across and down. */
static inline PfVector pf_sector_scale(const PfLevel *level)
{
    const PfVector size = pf_metres(level, (PfLevelPoint){level->width, level->height});
    return (PfVector){PF_SECTORS_A_SIDE / size.x, PF_SECTORS_A_SIDE / size.y};
}

static inline uint32_t pf_sector_at(PfVector scale, PfVector point)
{
    return (uint32_t)pf_clamp(point.y * scale.y, 0, PF_SECTORS_A_SIDE - 1) * PF_SECTORS_A_SIDE +
           (uint32_t)pf_clamp(point.x * scale.x, 0, PF_SECTORS_A_SIDE - 1);
}
