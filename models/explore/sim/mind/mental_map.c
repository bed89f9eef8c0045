#include "models/explore/sim/mind/mental_map.h"

#include <string.h>

enum { MAX_CAST_SAMPLES = 127 };

void pf_map_init(PfMentalMap *map, const PfCells *cells)
{
    /* pf_map_walk works in whole words. */
    *map = (PfMentalMap){.cells = cells, .marks = g_malloc0(cells->count + sizeof(uint64_t))};
}

void pf_map_clear(PfMentalMap *map)
{
    g_free(map->marks);
}

void pf_map_span(const PfMentalMap *map, uint32_t *first, uint32_t *end)
{
    const uint32_t reach = (uint32_t)(map->reach * (map->cells->columns + 1));
    *end = MIN(map->highest_walked + reach + 1, map->cells->count);
    *first = MIN(map->lowest_walked - MIN(map->lowest_walked, reach), *end);
}

void pf_map_box(const PfMentalMap *map, PfTile *first, PfTile *last)
{
    const PfCells *cells = map->cells;
    const int top = pf_cell_place_of(cells, map->lowest_walked).y;
    const int bottom = pf_cell_place_of(cells, map->highest_walked).y;
    *first = (PfTile){MAX(map->westmost - map->reach, 0), MAX(top - map->reach, 0)};
    *last = (PfTile){MIN(map->eastmost + map->reach, cells->columns - 1),
                     MIN(bottom + map->reach, cells->rows - 1)};
}

void pf_map_begin(PfMentalMap *map, const PfCells *cells)
{
    uint32_t first = 0, end = 0;
    pf_map_span(map, &first, &end);
    memset(map->marks + first, PF_MAP_UNKNOWN, end - first);
    map->last_walked = map->lowest_walked = UINT32_MAX;
    map->highest_walked = 0;
    map->westmost = INT_MAX;
    map->eastmost = 0;
    map->cells = cells;
}

void pf_map_walk(PfMentalMap *map, uint32_t cell)
{
    const uint64_t five_familiar = GUINT64_TO_LE(0x0101010101 * (uint64_t)PF_MAP_FAMILIAR);
    const size_t columns = (size_t)map->cells->columns;
    const size_t corner =
        MAX(cell, PF_CELL_MARGIN * (columns + 1)) - PF_CELL_MARGIN * (columns + 1);
    for (size_t at = corner, rows = 0; rows < 5 && at < map->cells->count; rows++, at += columns) {
        uint64_t word = 0;
        memcpy(&word, &map->marks[at], sizeof word);
        word |= five_familiar;
        memcpy(&map->marks[at], &word, sizeof word);
    }
    map->marks[cell] |= PF_MAP_WALKED;
    map->last_walked = cell;
    map->lowest_walked = MIN(map->lowest_walked, cell);
    map->highest_walked = MAX(map->highest_walked, cell);
    const int column = pf_cell_place_of(map->cells, cell).x;
    map->westmost = MIN(map->westmost, column);
    map->eastmost = MAX(map->eastmost, column);
}

static int mark_seen(uint8_t *mark)
{
    const int is_new = ~*mark & PF_MAP_SEEN;
    *mark |= PF_MAP_SEEN;
    return is_new;
}

int pf_map_reveal(PfMentalMap *map, const PfSightLine *sight, float dark_range)
{
    PfCellLine line = sight->cells;
    int step = sight->n_seen;
    const float clear = sight->length - 0.01F;
    const int steps = (int)(clear / line.step), columns = map->cells->columns;
    uint8_t *marks = map->marks;
    int discovered = 0;
    for (const int lit = (int)(pf_lesser(clear, dark_range) / line.step); step < lit; step++)
        discovered += mark_seen(&marks[pf_cell_line_next(&line, columns)]);
    for (; step <= steps; step++) {
        const size_t cell =
            step < steps ? pf_cell_line_next(&line, columns)
                         : pf_cell_at(map->cells, pf_along(sight->from, sight->direction, clear));
        if (clear <= dark_range || !(map->cells->ground[cell] & PF_GROUND_DARK))
            discovered += mark_seen(&marks[cell]);
    }
    return discovered;
}

float pf_map_familiar_metres(const PfMentalMap *map, PfVector from, PfVector direction,
                             float length)
{
    PfCellLine line = pf_cell_line(map->cells, from, direction);
    int sum = 0;
    for (int steps = (int)(length / line.step); steps > 0; steps--)
        sum += map->marks[pf_cell_line_next(&line, map->cells->columns)] & PF_MAP_FAMILIAR;
    return (float)sum * line.step / PF_MAP_FAMILIAR;
}

PfMapCast pf_map_cast(PfMentalMap *map, PfVector from, PfVector direction, float limit,
                      PfMapState mark)
{
    const PfCells *cells = map->cells;
    PfCellLine line = pf_cell_line(map->cells, from, direction);
    const int samples = (int)pf_lesser(limit / line.step - 1e-4F, MAX_CAST_SAMPLES);
    int passed = 0, unknown = 0, obstacles = 0;
    for (; passed < samples; passed++, line.at += line.stride) {
        const PfTile place = pf_cell_line_place(&line);
        if (place.x >= cells->columns || place.y >= cells->rows)
            break;
        uint8_t *cell = &map->marks[pf_cell_numbered(cells, place)];
        const int state = *cell & PF_MAP_STATE;
        if (obstacles >= 2 && (state == PF_MAP_SEEN || state == PF_MAP_WALKED))
            break;
        unknown += state == PF_MAP_UNKNOWN;
        obstacles += state == PF_MAP_OBSTACLE;
        *cell |= (uint8_t)mark;
    }
    return (PfMapCast){unknown, (float)passed * line.step};
}
