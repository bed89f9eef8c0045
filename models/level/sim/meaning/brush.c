#include "models/level/sim/meaning/brush.h"

#include <math.h>

/** About a second's work. */
static const double MAX_WORK = 1e9;

/* Where a tile is tested, by axis: so near its centre that only exact ties are affected. */
static const double CENTRE[2] = {0.5 + 1e-6, 0.5 + 1e-9};

void pf_brush_dab(PfBrush *brush, uint32_t x, uint32_t y)
{
    uint8_t *tile = &brush->level->tiles[(size_t)y * brush->level->width + x];
    *tile = (uint8_t)((*tile & ~brush->clear) | brush->set);
    brush->picked++;
}

/** The rows of a level (axis 0), or its columns (axis 1), as they meet one shape. */
typedef struct {
    PfBrush *brush;
    PfShape shape;
    PfLevelPoint offset;
    int axis;
    uint32_t sides[2];
} Scan;

static double coordinate(const Scan *scan, size_t point, int axis)
{
    const PfLevelPoint at = scan->shape.points[point];
    return axis == 0 ? at.x + scan->offset.x : at.y + scan->offset.y;
}

/** The first tile along @axis whose centre is past @edge. */
static uint32_t first_tile_from(const Scan *scan, double edge, int axis)
{
    return (uint32_t)fmin(fmax(ceil(edge - CENTRE[axis]), 0), scan->sides[axis]);
}

/** Blocks the edge of a @line of tiles that lies before its @tile. */
static void block_edge(const Scan *scan, uint32_t line, uint32_t tile)
{
    PfBrush *brush = scan->brush;
    PfLevel *level = brush->level;
    if (tile == 0 || tile == scan->sides[scan->axis] || !(brush->set & PF_TILE_WALL))
        return;
    if (level->edges == NULL)
        level->edges = g_malloc0((size_t)level->width * level->height);
    const int shift = scan->axis * PF_EDGE_SOUTH_SHIFT;
    uint8_t *edges = &level->edges[scan->axis == 0 ? (size_t)line * level->width + tile - 1
                                                   : (size_t)(tile - 1) * level->width + line];
    *edges = (uint8_t)((*edges & ~(brush->clear << shift)) | brush->set << shift);
    brush->picked++;
}

static int compare_numbers(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void scan_line(const Scan *scan, uint32_t line, double *crossings)
{
    const int along = scan->axis, across = !scan->axis;
    const double centre = line + CENTRE[across];
    const size_t n_points = scan->shape.count, step = scan->shape.is_line ? 1 : 2;
    size_t count = 0;
    for (size_t i = scan->shape.is_line; i < n_points; i++) {
        const size_t before = (i + n_points - 1) % n_points;
        const double a = coordinate(scan, before, across), b = coordinate(scan, i, across);
        const double from = coordinate(scan, before, along), to = coordinate(scan, i, along);
        if ((a <= centre) != (b <= centre))
            crossings[count++] = from + (centre - a) / (b - a) * (to - from);
    }
    qsort(crossings, count, sizeof *crossings, compare_numbers);
    for (size_t i = 0; i + step <= count; i += step) {
        const uint32_t first = first_tile_from(scan, crossings[i], along);
        const uint32_t end = first_tile_from(scan, crossings[i + step - 1], along);
        if (first == end)
            block_edge(scan, line, first);
        for (uint32_t x = first; along == 0 && x < end; x++)
            pf_brush_dab(scan->brush, x, line);
    }
}

bool pf_brush_fill(PfBrush *brush, PfShape shape, PfLevelPoint offset)
{
    Scan scan = {brush, shape, offset, 0, {brush->level->width, brush->level->height}};
    uint32_t first[2] = {UINT32_MAX, UINT32_MAX}, end[2] = {0, 0};
    for (size_t i = 0; i < 2 * shape.count; i++) {
        const int axis = i % 2 != 0;
        const uint32_t tile = first_tile_from(&scan, coordinate(&scan, i / 2, axis), axis);
        first[axis] = MIN(first[axis], tile);
        end[axis] = MAX(end[axis], tile);
    }
    if (shape.count == 0)
        return true;
    const double width = end[0] - first[0], height = end[1] - first[1];
    brush->work += width * height + 4.0 * (double)shape.count * (width + height);
    if (brush->work > MAX_WORK)
        return false;
    g_autofree double *crossings = g_new(double, shape.count);
    for (scan.axis = 0; scan.axis < 2; scan.axis++)
        for (uint32_t line = first[!scan.axis]; line < end[!scan.axis]; line++)
            scan_line(&scan, line, crossings);
    return true;
}
