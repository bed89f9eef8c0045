#include "models/level/sim/grid.h"

#include "common/base/number.h"

enum { DEFAULT_SIDE = 256 };

bool pf_squares_lay(PfSquares *squares, const PfLevel *level, double size, const char *path,
                    GError **error)
{
    const double columns = MAX(ceil(level->width * level->tile_size / size - 1e-6), 1);
    const double rows = MAX(ceil(level->height * level->tile_size / size - 1e-6), 1);
    if (columns * rows > PF_MAX_SQUARES)
        return pf_refuse(error, level->place,
                         "%s of %s m cuts this level into %.0f x %.0f squares; the most is %s",
                         path, pf_number_text(size).text, columns, rows,
                         pf_count_text(PF_MAX_SQUARES).text);
    *squares = (PfSquares){size,
                           (float)(1 / size),
                           (uint32_t)columns,
                           (uint32_t)rows,
                           {(float)columns - 1, (float)rows - 1}};
    return true;
}

bool pf_grid_read(PfSquares *grid, const PfLevel *level, PfSetup *setup, GError **error)
{
    static const PfParameterSpec SIZE = {
        .path = "grid.cell_size",
        .help = "The side of a grid's square; by default whole tiles, at most 256 squares a side",
        .unit = "m",
        .min = 0.001,
        .max = 10000,
        .number = NAN};
    double size = NAN;
    if (!pf_setup_read_number(setup, &SIZE, &size, error))
        return false;
    const double tiles = (double)MAX(level->width, level->height) / level->subdivision;
    if (isnan(size))
        size = pf_level_map_tile_size(level) * ceil(tiles / DEFAULT_SIDE);
    return pf_squares_lay(grid, level, size, SIZE.path, error);
}

void pf_grid_declare_dimensions(const PfSquares *grid, PfSetup *setup)
{
    const double size = grid->size;
    pf_declare_dimension(setup, &(PfDimensionSpec){"y", grid->rows, NULL, size / 2, size, "m"});
    pf_declare_dimension(setup, &(PfDimensionSpec){"x", grid->columns, NULL, size / 2, size, "m"});
}

uint32_t pf_grid_declare(PfSetup *setup, PfMeasureSpec spec)
{
    const char **dimension = spec.dimensions;
    while (*dimension != NULL)
        dimension++;
    dimension[0] = "y";
    dimension[1] = "x";
    spec.grid = true;
    return pf_declare_measure(setup, &spec);
}
