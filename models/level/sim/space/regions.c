#include "models/level/sim/space/regions.h"

static const PfTile STEPS[PF_N_SIDES] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

static PfTile tile_numbered(const PfObstacles *obstacles, int32_t index)
{
    return (PfTile){index % obstacles->width, index / obstacles->width};
}

/** @queue has room for every tile. */
static void flood(PfRegions *regions, int32_t first, int32_t *queue)
{
    const PfObstacles *obstacles = regions->obstacles;
    const int32_t region = (int32_t)++regions->count;
    regions->tiles[first] = region;
    queue[0] = first;
    for (size_t head = 0, length = 1; head < length; head++) {
        const PfTile at = tile_numbered(obstacles, queue[head]);
        for (PfSide side = 0; side < PF_N_SIDES; side++) {
            const PfTile next = {at.x + STEPS[side].x, at.y + STEPS[side].y};
            const size_t index = pf_tile_index(obstacles, next);
            if (!pf_is_blocked(obstacles, next) && regions->tiles[index] == 0) {
                regions->tiles[index] = region;
                queue[length++] = (int32_t)index;
            }
        }
    }
}

static int distance_squared(PfTile a, PfTile b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/** Lets each tile take over the nearest open tile of the neighbours that were swept before it. */
static void sweep(const PfObstacles *obstacles, PfTile *nearest, int step)
{
    const int width = obstacles->width, height = obstacles->height;
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            const PfTile at = {step > 0 ? column : width - 1 - column,
                               step > 0 ? row : height - 1 - row};
            PfTile *own = &nearest[pf_tile_index(obstacles, at)];
            const PfTile beside = own[column > 0 ? -step : 0];
            const PfTile above = own[row > 0 ? -step * width : 0];
            if (distance_squared(at, beside) < distance_squared(at, *own))
                *own = beside;
            if (distance_squared(at, above) < distance_squared(at, *own))
                *own = above;
        }
    }
}

static void find_nearest(PfRegions *regions, int32_t n_tiles)
{
    const PfObstacles *obstacles = regions->obstacles;
    const PfTile far_away = {-PF_LEVEL_MAX_SIDE, -PF_LEVEL_MAX_SIDE + 1};
    g_autofree PfTile *nearest = g_new0(PfTile, (size_t)n_tiles);
    for (int32_t i = 0; i < n_tiles; i++)
        nearest[i] = regions->tiles[i] > 0 ? tile_numbered(obstacles, i) : far_away;
    for (int pass = 0; pass < 3; pass++)
        sweep(obstacles, nearest, pass % 2 == 0 ? 1 : -1);
    for (int32_t i = 0; i < n_tiles; i++)
        if (regions->tiles[i] == 0)
            regions->tiles[i] = -(int32_t)pf_tile_index(obstacles, nearest[i]);
}

PfRegions *pf_regions_new(const PfObstacles *obstacles)
{
    const int32_t n_tiles = obstacles->width * obstacles->height;
    PfRegions *regions = g_new0(PfRegions, 1);
    regions->obstacles = obstacles;
    regions->tiles = g_new0(int32_t, (size_t)n_tiles);
    int32_t *queue = g_new(int32_t, (size_t)n_tiles);
    for (int32_t i = 0; i < n_tiles; i++)
        if (regions->tiles[i] == 0 && !pf_is_blocked(obstacles, tile_numbered(obstacles, i)))
            flood(regions, i, queue);
    g_free(queue);
    find_nearest(regions, n_tiles);
    return regions;
}

void pf_regions_free(PfRegions *regions)
{
    if (regions == NULL)
        return;
    g_free(regions->tiles);
    g_free(regions);
}

PfVector pf_tile_nearest(const PfObstacles *obstacles, PfTile tile, PfVector point)
{
    const PfVector centre = pf_tile_centre(obstacles, tile), diagonal = {1, 1};
    const float half = 0.4F * obstacles->tile_size;
    const PfLevelRect inside = {pf_along(centre, diagonal, -half),
                                pf_along(centre, diagonal, half)};
    return pf_rect_nearest(inside, point);
}

PfVector pf_nearest_open(const PfRegions *regions, PfVector point)
{
    const PfObstacles *obstacles = regions->obstacles;
    const PfTile tile = pf_tile_at(obstacles, point);
    const int32_t entry = regions->tiles[pf_tile_index(obstacles, tile)];
    if (entry <= 0)
        return pf_tile_nearest(obstacles, tile_numbered(obstacles, -entry), point);
    const PfVector tiles = pf_scaled(point, obstacles->tiles_per_metre);
    const bool is_inside = tiles.x >= 0 && tiles.y >= 0 && tiles.x < (float)obstacles->width &&
                           tiles.y < (float)obstacles->height;
    return is_inside ? point : pf_tile_nearest(obstacles, tile, point);
}
