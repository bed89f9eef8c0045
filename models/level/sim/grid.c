#include "models/level/sim/grid.h"

#include "common/base/number.h"

bool pf_squares_lay(PfSquares *squares, const PfLevel *level, double size, const char *path,
                    GError **error)
{
    const PfLevelPoint frame = pf_floors_frame(level->floors, level->n_floors);
    const double columns = MAX(ceil(frame.x * level->tile_size / size - 1e-6), 1);
    const double rows = MAX(ceil(frame.y * level->tile_size / size - 1e-6), 1);
    if (columns * rows * level->n_floors > PF_MAX_SQUARES)
        return pf_refuse(error, level->place,
                         "%s of %s m cuts this level into %.0f x %.0f squares; the most is %s",
                         path, pf_number_text(size).text, columns, rows * level->n_floors,
                         pf_count_text(PF_MAX_SQUARES).text);
    *squares = (PfSquares){size,
                           (float)(1 / size),
                           (uint32_t)columns,
                           (uint32_t)rows,
                           {(float)columns - 1, (float)rows - 1},
                           (uint32_t)(columns * rows) * level->n_floors,
                           level,
                           level->n_floors > 1};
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
    const PfLevelPoint frame = pf_floors_frame(level->floors, level->n_floors);
    const PfLevelPoint in_map = {frame.x / level->subdivision, frame.y / level->subdivision};
    if (isnan(size))
        size = pf_level_map_tile_size(level) * pf_floors_default_step(in_map, level->n_floors);
    return pf_squares_lay(grid, level, size, SIZE.path, error);
}

void pf_grid_declare_dimensions(const PfSquares *grid, PfSetup *setup)
{
    const PfLevel *level = grid->level;
    g_autofree const char **names = g_new(const char *, level->n_floors);
    for (uint32_t i = 0; i < level->n_floors; i++)
        names[i] = level->floors[i].name;
    if (grid->has_floors)
        pf_declare_dimension(setup, &(PfDimensionSpec){"floor", level->n_floors, .labels = names});
    const double size = grid->size, down = level->up == PF_UP_Z ? -size : size;
    const double left = level->up == PF_UP_NONE ? 0 : level->origin_x;
    const double top = level->up == PF_UP_NONE ? 0
                       : level->up == PF_UP_Z  ? level->origin_z
                                               : -level->origin_z;
    pf_declare_dimension(setup,
                         &(PfDimensionSpec){"y", grid->rows, NULL, top + down / 2, down, "m"});
    pf_declare_dimension(setup,
                         &(PfDimensionSpec){"x", grid->columns, NULL, left + size / 2, size, "m"});
}

uint32_t pf_grid_declare(const PfSquares *grid, PfSetup *setup, PfMeasureSpec spec)
{
    const char **dimension = spec.dimensions;
    while (*dimension != NULL)
        dimension++;
    if (grid->has_floors)
        *dimension++ = "floor";
    dimension[0] = "y";
    dimension[1] = "x";
    spec.grid = true;
    return pf_declare_measure(setup, &spec);
}

PfLevelRect pf_floor_rect(const PfLevel *level, uint32_t floor)
{
    const PfLevelFloor *own = &level->floors[floor];
    return (PfLevelRect){
        pf_metres(level, (PfLevelPoint){own->left, own->top}),
        pf_metres(level, (PfLevelPoint){own->left + own->width, own->top + own->height})};
}

/** Where the frame's corner is on the level, as seen from @floor. */
static PfVector corner_of(const PfLevel *level, uint32_t floor)
{
    const PfLevelFloor *own = &level->floors[floor];
    return pf_metres(
        level, (PfLevelPoint){(double)own->left - own->offset_x, (double)own->top - own->offset_y});
}

bool pf_square_rect(const PfSquares *squares, uint32_t square, PfLevelRect *rect)
{
    const uint32_t column = square % squares->columns,
                   row = square / squares->columns % squares->rows;
    const uint32_t floor = square / squares->columns / squares->rows;
    const float size = (float)squares->size;
    const PfVector low =
        pf_along(corner_of(squares->level, floor), (PfVector){(float)column, (float)row}, size);
    const PfLevelRect whole = pf_floor_rect(squares->level, floor);
    *rect = (PfLevelRect){pf_rect_nearest(whole, low),
                          pf_rect_nearest(whole, pf_along(low, (PfVector){1, 1}, size))};
    return rect->high.x - rect->low.x > size / 1024 && rect->high.y - rect->low.y > size / 1024;
}

uint32_t pf_square_on(const PfSquares *squares, uint32_t floor, PfVector point)
{
    const PfVector place =
        pf_scaled(pf_between(corner_of(squares->level, floor), point), squares->per_metre);
    const uint32_t row = floor * squares->rows + (uint32_t)pf_clamp(place.y, 0, squares->last.y);
    return row * squares->columns + (uint32_t)pf_clamp(place.x, 0, squares->last.x);
}

uint32_t pf_sectors_declare(PfSetup *setup)
{
    char names[PF_N_SECTORS][3];
    const char *labels[PF_N_SECTORS];
    for (int i = 0; i < PF_N_SECTORS; i++) {
        g_snprintf(names[i], sizeof names[i], "%c%d", 'A' + i % PF_SECTORS_A_SIDE,
                   1 + i / PF_SECTORS_A_SIDE);
        labels[i] = names[i];
    }
    pf_declare_dimension(setup, &(PfDimensionSpec){"sector", PF_N_SECTORS, .labels = labels});
    return pf_declare_measure(setup, &(PfMeasureSpec){"sector_time", "Time spent in each sector",
                                                      .unit = "s", .bounded_by_cell = true,
                                                      .dimensions = {"sector"}});
}
