#include "models/level/sim/space/box_cover.h"

static bool is_solid(const PfObstacles *obstacles, PfTile first, PfTile last)
{
    if (first.x < 0 || first.y < 0 || last.x >= obstacles->width || last.y >= obstacles->height)
        return false;
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            if (!pf_is_blocked(obstacles, (PfTile){x, y}))
                return false;
    return true;
}

static PfTileBox grow(const PfObstacles *obstacles, PfTile seed)
{
    PfTile first = seed, last = seed;
    while (is_solid(obstacles, (PfTile){last.x + 1, first.y}, (PfTile){last.x + 1, last.y}))
        last.x++;
    while (is_solid(obstacles, (PfTile){first.x, last.y + 1}, (PfTile){last.x, last.y + 1}))
        last.y++;
    while (is_solid(obstacles, (PfTile){first.x - 1, first.y}, (PfTile){first.x - 1, last.y}))
        first.x--;
    while (is_solid(obstacles, (PfTile){first.x, first.y - 1}, (PfTile){last.x, first.y - 1}))
        first.y--;
    return (PfTileBox){first, last};
}

static int area(const PfTileBox *box)
{
    return (box->last.x - box->first.x + 1) * (box->last.y - box->first.y + 1);
}

static int larger_first(const void *a, const void *b)
{
    return area(b) - area(a);
}

GArray *pf_box_cover(const PfObstacles *obstacles, guint most)
{
    const size_t n_tiles = (size_t)obstacles->width * (size_t)obstacles->height;
    g_autofree bool *is_covered = g_new0(bool, n_tiles);
    g_autoptr(GArray) boxes = g_array_new(false, false, sizeof(PfTileBox));
    for (PfTile tile = {0, 0}; tile.y < obstacles->height; tile.y++) {
        for (tile.x = 0; tile.x < obstacles->width; tile.x++) {
            if (is_covered[pf_tile_index(obstacles, tile)] || !pf_is_blocked(obstacles, tile))
                continue;
            if (boxes->len == most)
                return NULL;
            const PfTileBox box = grow(obstacles, tile);
            g_array_append_val(boxes, box);
            for (int y = box.first.y; y <= box.last.y; y++)
                for (int x = box.first.x; x <= box.last.x; x++)
                    is_covered[pf_tile_index(obstacles, (PfTile){x, y})] = true;
        }
    }
    g_array_sort(boxes, larger_first);
    return g_steal_pointer(&boxes);
}
