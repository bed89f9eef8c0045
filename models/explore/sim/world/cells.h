/* The squares of two metres in which players remember ground, and what is truly in each. */
#pragma once

#include "models/level/sim/space/regions.h"

#define PF_CELL_SIZE 2.0F

enum {
    /*
     * Where walls fall among the cells sways play by several per cent, so `standard` players are
     * dealt one of two lattices, half a cell apart. Their rows and columns are equal in number.
     */
    PF_N_LATTICES = 2,
    PF_CELL_MARGIN = 2, /* Cells beyond each edge of the level. */
    /* Bit `1 << side` says that a player can walk into the cell on that side. Then come: */
    PF_GROUND_FLOOR = 1 << PF_N_SIDES,
    PF_GROUND_DARK = 2 << PF_N_SIDES,
    PF_GROUND_OPAQUE = 4 << PF_N_SIDES, /* All of it blocks sight, as the margin does. */
};

typedef struct {
    float lead; /* Metres from the first cell's corner to the level's, both across and down. */
    int columns, rows;
    PfVector last; /* The last column and row. */
    uint32_t count;
    uint32_t n_floor;
    int32_t steps[PF_N_SIDES]; /* From a cell to its neighbours. */
    uint8_t *ground;
    PfVector *anchors; /* A point on floor, for cells that have some. */
} PfCells;

/** Only the tiles of @region count as floor. */
void pf_cells_init(PfCells *cells, int lattice, const PfLevel *level, const PfRegions *regions,
                   uint32_t region);
void pf_cells_clear(PfCells *cells);

/** The column and row at @point, or the nearest. */
static inline PfTile pf_cell_place(const PfCells *cells, PfVector point)
{
    const PfVector place = {(point.x + cells->lead) / PF_CELL_SIZE,
                            (point.y + cells->lead) / PF_CELL_SIZE};
    return (PfTile){(int)pf_clamp(place.x, 0, cells->last.x),
                    (int)pf_clamp(place.y, 0, cells->last.y)};
}

static inline uint32_t pf_cell_numbered(const PfCells *cells, PfTile place)
{
    return (uint32_t)(place.y * cells->columns + place.x);
}

static inline uint32_t pf_cell_at(const PfCells *cells, PfVector point)
{
    return pf_cell_numbered(cells, pf_cell_place(cells, point));
}

static inline PfTile pf_cell_place_of(const PfCells *cells, uint32_t cell)
{
    return (PfTile){(int)cell % cells->columns, (int)cell / cells->columns};
}

static inline PfVector pf_cell_centre(const PfCells *cells, PfTile place)
{
    const float first = PF_CELL_SIZE / 2 - cells->lead;
    return (PfVector){first + (float)place.x * PF_CELL_SIZE, first + (float)place.y * PF_CELL_SIZE};
}

/** Columns in the lower half and rows in the upper, in 16.16 fixed point: one sum moves both. */
typedef uint64_t PfCellPoint;

static inline PfCellPoint pf_cell_point(int32_t x, int32_t y)
{
    return (uint64_t)x + ((uint64_t)y << 32);
}

/** One step along a line, by a column or a row. */
typedef struct {
    int32_t x, y;
    float metres;
} PfCellStride;

static inline PfCellStride pf_cell_stride(PfVector direction)
{
    const float stretch = 1 / pf_greater(fabsf(direction.x), fabsf(direction.y));
    return (PfCellStride){(int32_t)(direction.x * stretch * 65536),
                          (int32_t)(direction.y * stretch * 65536), PF_CELL_SIZE * stretch};
}

static inline PfCellPoint pf_cell_point_at(const PfCells *cells, PfVector point)
{
    const float scale = 65536 / PF_CELL_SIZE;
    return pf_cell_point((int32_t)((point.x + cells->lead) * scale),
                         (int32_t)((point.y + cells->lead) * scale));
}

typedef struct {
    PfCellPoint at, stride;
    float step; /* In metres. */
} PfCellLine;

static inline PfCellLine pf_cell_line(const PfCells *cells, PfVector from, PfVector direction)
{
    const PfCellStride stride = pf_cell_stride(direction);
    return (PfCellLine){pf_cell_point_at(cells, from), pf_cell_point(stride.x, stride.y),
                        stride.metres};
}

/** Off the grid, the column or the row is too large. */
static inline PfTile pf_cell_line_place(const PfCellLine *line)
{
    return (PfTile){(int)((uint32_t)line->at >> 16), (int)(line->at >> 48)};
}

/** Takes a step, which must stay on the grid of @columns, and returns the cell reached. */
static inline size_t pf_cell_line_next(PfCellLine *line, int columns)
{
    line->at += line->stride;
    return (line->at >> 48) * (size_t)columns + ((uint32_t)line->at >> 16);
}
