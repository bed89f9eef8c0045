#include "models/explore/mind/mental_map.h"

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
    *end = MIN(map->highest_walked + map->reach + 1, map->cells->count);
    *first = MIN(map->lowest_walked - MIN(map->lowest_walked, map->reach), *end);
}

void pf_map_begin(PfMentalMap *map, const PfCells *cells)
{
    uint32_t first = 0, end = 0;
    pf_map_span(map, &first, &end);
    memset(map->marks + first, PF_MAP_UNKNOWN, end - first);
    map->last_walked = map->lowest_walked = UINT32_MAX;
    map->highest_walked = 0;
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
}

/** Moves @line on to the last cell before an unseen one. Returns -1 if there is none in sight. */
static int skip_seen(const PfMentalMap *map, PfCellLine *line, int steps)
{
    const uint8_t *marks = map->marks, *ground = map->cells->ground;
    PfCellLine ahead = *line;
    for (int skipped = 0; skipped < steps; skipped++) {
        const uint32_t cell = pf_cell_line_next(&ahead, map->cells->columns);
        if (marks[cell] & PF_MAP_SEEN)
            continue;
        line->x = ahead.x - ahead.dx;
        line->y = ahead.y - ahead.dy;
        return ground[cell] & PF_GROUND_OPAQUE ? -1 : skipped;
    }
    return -1;
}

static int mark_seen(uint8_t *mark)
{
    const int is_new = ~*mark & PF_MAP_SEEN;
    *mark |= PF_MAP_SEEN;
    return is_new;
}

int pf_map_reveal(PfMentalMap *map, const PfObstacles *opaque, PfVector from, PfVector direction,
                  float range, float dark_range, float *length)
{
    /* The map is quicker to ask than the level, and most lines show nothing new. */
    PfCellLine line = pf_cell_line(map->cells, from, direction);
    int step = skip_seen(map, &line, (int)(range / line.step));
    if (step < 0)
        return 0;
    *length = pf_cast_ray(opaque, from, direction, range);
    const float clear = *length - 0.01F;
    const int steps = (int)(clear / line.step), columns = map->cells->columns;
    uint8_t *marks = map->marks;
    int discovered = 0;
    for (const int lit = (int)(pf_lesser(clear, dark_range) / line.step); step < lit; step++)
        discovered += mark_seen(&marks[pf_cell_line_next(&line, columns)]);
    for (; step <= steps; step++) {
        const uint32_t cell = step < steps
                                  ? pf_cell_line_next(&line, columns)
                                  : pf_cell_at(map->cells, pf_along(from, direction, clear));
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
    for (; passed < samples; passed++, line.x += line.dx, line.y += line.dy) {
        const PfTile place = {line.x >> 16, line.y >> 16};
        if ((unsigned)place.x >= (unsigned)cells->columns ||
            (unsigned)place.y >= (unsigned)cells->rows)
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
