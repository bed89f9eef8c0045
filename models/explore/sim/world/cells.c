#include "models/explore/sim/world/cells.h"

#include <string.h>

typedef struct {
    const PfLevel *level;
    const PfRegions *regions;
    uint32_t region;
} Floor;

static bool is_floor(const Floor *floor, int x, int y)
{
    return pf_region_of(floor->regions, (PfTile){x, y}) == floor->region;
}

static PfBox square_around(PfVector centre, float side)
{
    const PfVector diagonal = {0.5F, 0.5F};
    return (PfBox){pf_along(centre, diagonal, -side), pf_along(centre, diagonal, side)};
}

/** Notes a cell's ground, and anchors it in the piece of floor that is nearest to its centre. */
static void inspect(PfCells *cells, const Floor *floor, PfTile place)
{
    const PfObstacles *obstacles = floor->regions->obstacles;
    const uint32_t cell = pf_cell_numbered(cells, place);
    const PfVector centre = pf_cell_centre(cells, place);
    const PfBox box = square_around(centre, PF_CELL_SIZE);
    PfTile first, last;
    pf_box_tiles(obstacles, box, &first, &last);
    float best = INFINITY;
    unsigned shared_flags = PF_CELL_BLOCKS_SIGHT;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            shared_flags &= pf_level_cell(floor->level, x, y);
            if (!is_floor(floor, x, y))
                continue;
            const PfBox tile =
                square_around(pf_tile_centre(obstacles, (PfTile){x, y}), obstacles->tile_size);
            const PfVector low = pf_box_nearest(tile, box.low),
                           high = pf_box_nearest(tile, box.high);
            const PfVector middle = pf_along(low, pf_between(low, high), 0.5F);
            if (pf_distance_squared(middle, centre) < best) {
                best = pf_distance_squared(middle, centre);
                cells->anchors[cell] = middle;
                cells->ground[cell] =
                    PF_GROUND_OPAQUE | PF_GROUND_FLOOR |
                    (pf_level_cell(floor->level, x, y) & PF_CELL_DARK ? PF_GROUND_DARK : 0);
            }
        }
    }
    if (shared_flags == 0)
        cells->ground[cell] &= (uint8_t)~PF_GROUND_OPAQUE;
    cells->n_floor += best < INFINITY;
}

/** Links a cell to the one on its @side, west or north, if floor runs across their border. */
static void link_back(PfCells *cells, const Floor *floor, PfTile place, PfSide side)
{
    const uint32_t cell = pf_cell_numbered(cells, place);
    const uint32_t other = (uint32_t)((int32_t)cell + cells->steps[side]);
    if (!(cells->ground[cell] & cells->ground[other] & PF_GROUND_FLOOR))
        return;
    const PfObstacles *obstacles = floor->regions->obstacles;
    PfTile first, last, other_first, other_last;
    pf_box_tiles(obstacles, square_around(pf_cell_centre(cells, place), PF_CELL_SIZE), &first,
                 &last);
    pf_box_tiles(obstacles,
                 square_around(pf_cell_centre(cells, pf_cell_place_of(cells, other)), PF_CELL_SIZE),
                 &other_first, &other_last);
    bool joined = false;
    for (int y = first.y; side == PF_WEST && y <= last.y; y++)
        joined = joined || (is_floor(floor, first.x, y) && is_floor(floor, other_last.x, y));
    for (int x = first.x; side == PF_NORTH && x <= last.x; x++)
        joined = joined || (is_floor(floor, x, first.y) && is_floor(floor, x, other_last.y));
    if (joined) {
        cells->ground[cell] |= (uint8_t)(1 << side);
        cells->ground[other] |= side == PF_WEST ? 1 << PF_EAST : 1 << PF_SOUTH;
    }
}

static int count_cells(double metres)
{
    return MAX((int)ceil(metres / PF_CELL_SIZE - 1e-3), 1);
}

void pf_cells_init(PfCells *cells, int lattice, const PfLevel *level, const PfRegions *regions,
                   uint32_t region)
{
    /* In whole tiles, or thin walls would fall inside cells. */
    const double apart = floor(PF_CELL_SIZE / 2 / level->tile_size) * level->tile_size;
    const double width = level->width * level->tile_size, height = level->height * level->tile_size;
    const double shift = lattice * apart;
    const int columns = count_cells(width + apart) + 2 * PF_CELL_MARGIN;
    const int rows = count_cells(height + apart) + 2 * PF_CELL_MARGIN;
    const uint32_t count = (uint32_t)(columns * rows);
    *cells = (PfCells){.lead = (float)shift + PF_CELL_MARGIN * PF_CELL_SIZE,
                       .columns = columns,
                       .rows = rows,
                       .last = {(float)(columns - 1), (float)(rows - 1)},
                       .count = count,
                       .steps = {1, -1, columns, -columns},
                       .ground = memset(g_malloc(count), PF_GROUND_OPAQUE, count),
                       .anchors = g_new0(PfVector, count)};
    const Floor ground = {level, regions, region};
    for (int y = PF_CELL_MARGIN; y < PF_CELL_MARGIN + count_cells(height + shift); y++) {
        for (int x = PF_CELL_MARGIN; x < PF_CELL_MARGIN + count_cells(width + shift); x++) {
            inspect(cells, &ground, (PfTile){x, y});
            link_back(cells, &ground, (PfTile){x, y}, PF_WEST);
            link_back(cells, &ground, (PfTile){x, y}, PF_NORTH);
        }
    }
}

void pf_cells_clear(PfCells *cells)
{
    g_free(cells->ground);
    g_free(cells->anchors);
}
