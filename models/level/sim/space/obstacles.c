#include "models/level/sim/space/obstacles.h"

#include <string.h>

enum { WESTWARD = 1, NORTHWARD = 2 }; /* The bits of a quadrant. */

static size_t count_lines(const PfObstacles *obstacles, PfSide side)
{
    return (size_t)(side <= PF_WEST ? obstacles->height : obstacles->width) + 2;
}

static void put_bit(PfBitLines *lines, int line, int position, bool value)
{
    uint8_t *byte = &lines->bits[(size_t)line * lines->pitch + (size_t)position / 8];
    const unsigned bit = 1U << (unsigned)position % 8;
    *byte = (uint8_t)(value ? *byte | bit : *byte & ~bit);
}

static void set_tile(PfObstacles *obstacles, int x, int y, bool blocked)
{
    put_bit(&obstacles->lines[PF_EAST], y + 1, x + 1, blocked);
    put_bit(&obstacles->lines[PF_WEST], y + 1, obstacles->width - x, blocked);
    put_bit(&obstacles->lines[PF_SOUTH], x + 1, y + 1, blocked);
    put_bit(&obstacles->lines[PF_NORTH], x + 1, obstacles->height - y, blocked);
}

static ptrdiff_t bordered_index(const PfObstacles *obstacles, PfTile tile)
{
    return (ptrdiff_t)(tile.y + 1) * (obstacles->width + 2) + tile.x + 1;
}

static void measure_squares(PfObstacles *obstacles, int quadrant)
{
    const ptrdiff_t across = quadrant & WESTWARD ? -1 : 1;
    const ptrdiff_t down = (quadrant & NORTHWARD ? -1 : 1) * (ptrdiff_t)(obstacles->width + 2);
    for (int row = 0; row < obstacles->height; row++) {
        for (int column = 0; column < obstacles->width; column++) {
            const PfTile tile = {across < 0 ? column : obstacles->width - 1 - column,
                                 down < 0 ? row : obstacles->height - 1 - row};
            if (pf_is_blocked(obstacles, tile))
                continue;
            uint8_t(*here)[4] = &obstacles->squares[bordered_index(obstacles, tile)];
            const int beside = MIN(here[across][quadrant], here[down][quadrant]);
            const int least = MIN(beside, here[across + down][quadrant]);
            (*here)[quadrant] = (uint8_t)MIN(least + 1, UINT8_MAX);
        }
    }
}

PfObstacles *pf_obstacles_new(const PfLevel *level, unsigned flags, const PfLevelRect *gates,
                              size_t n_gates)
{
    PfObstacles *obstacles = g_new0(PfObstacles, 1);
    obstacles->width = (int)level->width;
    obstacles->height = (int)level->height;
    obstacles->last = (PfVector){(float)(obstacles->width - 1), (float)(obstacles->height - 1)};
    obstacles->tile_size = (float)level->tile_size;
    obstacles->tiles_per_metre = (float)(1 / level->tile_size);
    obstacles->heights = flags == PF_TILE_BLOCKS_SIGHT ? level->heights : NULL;
    obstacles->eye_height = level->eye_height;
    for (PfSide side = 0; side < PF_N_SIDES; side++) {
        PfBitLines *lines = &obstacles->lines[side];
        /* A scan may load a whole word at a line's last tile. */
        lines->pitch = (side <= PF_WEST ? level->width : level->height) / 8 + 10;
        const size_t size = lines->pitch * count_lines(obstacles, side);
        lines->bits = memset(g_malloc(size), 0xFF, size);
    }
    for (int y = 0; y < obstacles->height; y++)
        for (int x = 0; x < obstacles->width; x++)
            if (!(pf_level_tile(level, x, y) & flags))
                set_tile(obstacles, x, y, false);
    for (size_t i = 0; i < n_gates; i++)
        pf_obstacles_set_gate(obstacles, level, flags, gates[i], true);

    obstacles->squares = g_malloc0_n((size_t)(level->width + 2) * (level->height + 2), 4);
    for (int quadrant = 0; quadrant < 4; quadrant++)
        measure_squares(obstacles, quadrant);
    return obstacles;
}

PfObstacles *pf_obstacles_copy(const PfObstacles *obstacles)
{
    PfObstacles *copy = g_memdup2(obstacles, sizeof *obstacles);
    copy->is_copy = true;
    for (PfSide side = 0; side < PF_N_SIDES; side++) {
        PfBitLines *lines = &copy->lines[side];
        lines->bits = g_memdup2(lines->bits, lines->pitch * count_lines(copy, side));
    }
    return copy;
}

void pf_rect_tiles(const PfObstacles *obstacles, PfLevelRect box, PfTile *first, PfTile *last)
{
    const PfVector margin = pf_scaled((PfVector){1, 1}, obstacles->tile_size / 64);
    *first = pf_tile_at(obstacles, pf_along(box.low, margin, 1));
    const PfTile end = pf_tile_at(obstacles, pf_along(box.high, margin, -1));
    *last = (PfTile){MAX(first->x, end.x), MAX(first->y, end.y)};
}

void pf_obstacles_set_gate(PfObstacles *obstacles, const PfLevel *level, unsigned flags,
                           PfLevelRect gate, bool shut)
{
    PfTile first, last;
    pf_rect_tiles(obstacles, gate, &first, &last);
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            set_tile(obstacles, x, y, shut || pf_level_tile(level, x, y) & flags);
}

void pf_obstacles_free(PfObstacles *obstacles)
{
    if (obstacles == NULL)
        return;
    for (PfSide side = 0; side < PF_N_SIDES; side++)
        g_free(obstacles->lines[side].bits);
    if (!obstacles->is_copy)
        g_free(obstacles->squares);
    g_free(obstacles);
}

/*
 * The ray is mirrored to run east and south, and crosses one open square at a time. It leaves a
 * square through a side, never a corner.
 */
float pf_cast_ray(const PfObstacles *obstacles, PfVector from, PfVector direction, float limit)
{
    const PfTile start = pf_tile_at(obstacles, from);
    const bool west = direction.x < 0, north = direction.y < 0;
    const int quadrant = west * WESTWARD + north * NORTHWARD;
    const PfTile step = {west ? -1 : 1, north ? -1 : 1};
    const PfVector tiles = pf_scaled(from, obstacles->tiles_per_metre);
    const float u = fabsf(tiles.x - (float)(start.x + west));
    const float v = fabsf(tiles.y - (float)(start.y + north));
    const float du = fabsf(direction.x) + 1e-9F, dv = fabsf(direction.y) + 1e-9F;
    const float per_u = 1 / du, per_v = 1 / dv, end = limit * obstacles->tiles_per_metre;
    const uint8_t *squares = &obstacles->squares[bordered_index(obstacles, start)][quadrant];
    const ptrdiff_t across = 4 * (ptrdiff_t)step.x;
    const ptrdiff_t down = 4 * (ptrdiff_t)step.y * (obstacles->width + 2);

    float travelled = 0;
    for (int i = 0, j = 0;;) {
        int side = squares[i * across + j * down];
        if (side == 0) {
            if (!obstacles->is_copy ||
                pf_is_blocked(obstacles, (PfTile){start.x + i * step.x, start.y + j * step.y}))
                return pf_clamp(travelled * obstacles->tile_size, 0, limit);
            side = 1; /* An open gate. */
        }
        const float exit_u = ((float)(i + side) - u) * per_u;
        const float exit_v = ((float)(j + side) - v) * per_v;
        travelled = pf_lesser(exit_u, exit_v);
        if (travelled >= end)
            return limit;
        const int sideways = exit_u < exit_v;
        const int next_i = (int)(u + travelled * du);
        const int next_j = (int)(v + travelled * dv);
        i = MIN(MAX(next_i, i + side * sideways), i + side - !sideways);
        j = MIN(MAX(next_j, j + side * !sideways), j + side - sideways);
    }
}

static float height_at(const PfObstacles *obstacles, PfVector point)
{
    return obstacles->heights[pf_tile_index(obstacles, pf_tile_at(obstacles, point))];
}

bool pf_line_clears_ground(const PfObstacles *obstacles, PfVector from, PfVector to)
{
    const float first = height_at(obstacles, from), rise = height_at(obstacles, to) - first;
    const int steps = (int)(pf_distance(from, to) / pf_greater(0.75F, obstacles->tile_size)) + 1;
    for (int i = 1; i < steps; i++) {
        const float share = (float)i / (float)steps;
        if (height_at(obstacles, pf_along(from, pf_between(from, to), share)) >
            first + share * rise + obstacles->eye_height)
            return false;
    }
    return true;
}
