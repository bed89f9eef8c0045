#include "tests/models/level/space/mazes.h"

PfLevel *random_maze(PfRandom *random)
{
    const uint32_t width = 2 + pf_random_below(random, 130);
    const uint32_t height = 2 + pf_random_below(random, 70);
    PfLevel *level = pf_level_new(width, height);
    level->tile_size = (const double[]){1, 0.3, 2.5}[pf_random_below(random, 3)];
    const double density = pf_random_below(random, 2) ? 0.35 * pf_random_unit(random) : 0.005;
    for (uint32_t i = 0; i < width * height; i++)
        level->tiles[i] = pf_random_unit(random) < density ? PF_TILE_WALL : 0;
    for (int wall = 0; wall < 6; wall++) {
        const uint32_t step = wall % 2 ? 1 : width;
        uint32_t at = pf_random_below(random, width * height);
        for (int left = 40; left > 0 && at < width * height; left--, at += step)
            level->tiles[at] = PF_TILE_WALL;
    }
    level->tiles[0] = 0;
    return level;
}

PfVector random_open_point(const PfObstacles *obstacles, PfRandom *random)
{
    for (;;) {
        const int x = (int)pf_random_below(random, obstacles->width);
        const int y = (int)pf_random_below(random, obstacles->height);
        const float across = (float)pf_random_unit(random) - 0.5F;
        const float down = (float)pf_random_unit(random) - 0.5F;
        const float spread = (float)pf_random_below(random, 2) * 0.98F * obstacles->tile_size;
        if (!pf_is_blocked(obstacles, (PfTile){x, y}))
            return pf_along(pf_tile_centre(obstacles, (PfTile){x, y}), (PfVector){across, down},
                            spread);
    }
}
