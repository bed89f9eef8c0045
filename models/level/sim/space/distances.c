#include "models/level/sim/space/distances.h"

/* Whole costs in the ratio of 1 to 1.4 let a ring of buckets stand for a priority queue. */
enum { STRAIGHT = 5, DIAGONAL = 7, N_BUCKETS = DIAGONAL + 1 };

static const PfTile STEPS[] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                               {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};

typedef struct {
    const PfObstacles *solid;
    float *costs;
    GArray *buckets[N_BUCKETS];
    size_t n_waiting;
    const PfTerrain *terrain;
    PfWalkSense sense;
    bool *has_link; /* For each tile. */
} Wave;

static void offer(Wave *wave, size_t tile, uint32_t cost)
{
    if (wave->costs[tile] <= (float)cost)
        return;
    wave->costs[tile] = (float)cost;
    g_array_append_val(wave->buckets[cost % N_BUCKETS], tile);
    wave->n_waiting++;
}

static size_t end_of(const Wave *wave, const PfWay *way, bool is_far)
{
    const bool is_exit = is_far == (wave->sense == PF_FROM_SOURCES);
    return pf_tile_index(wave->solid, pf_tile_at(wave->solid, is_exit ? way->to : way->from));
}

static void spread(Wave *wave, size_t index, uint32_t cost)
{
    const PfObstacles *solid = wave->solid;
    const PfTile from = {(int)index % solid->width, (int)index / solid->width};
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        const PfTile to = {from.x + STEPS[i].x, from.y + STEPS[i].y};
        if (!pf_is_blocked(solid, to) && !pf_is_blocked(solid, (PfTile){from.x, to.y}) &&
            !pf_is_blocked(solid, (PfTile){to.x, from.y}))
            offer(wave, pf_tile_index(solid, to), cost + (i < 4 ? STRAIGHT : DIAGONAL));
    }
    for (uint32_t i = 0; wave->has_link[index] && i < wave->terrain->n_ways; i++)
        if (end_of(wave, &wave->terrain->ways[i], false) == index)
            offer(wave, end_of(wave, &wave->terrain->ways[i], true), cost + STRAIGHT);
}

float *pf_walking_distances(const PfTerrain *terrain, const size_t *sources, size_t count,
                            PfWalkSense sense, double limit)
{
    const size_t n_tiles = (size_t)terrain->level->width * terrain->level->height;
    g_autofree bool *has_link = g_new0(bool, n_tiles);
    Wave wave = {terrain->solid, g_new(float, n_tiles), .terrain = terrain, .sense = sense,
                 .has_link = has_link};
    for (uint32_t i = 0; i < terrain->n_ways; i++)
        has_link[end_of(&wave, &terrain->ways[i], false)] = true;
    for (size_t i = 0; i < n_tiles; i++)
        wave.costs[i] = INFINITY;
    for (size_t i = 0; i < N_BUCKETS; i++)
        wave.buckets[i] = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < count; i++)
        offer(&wave, sources[i], 0);

    const double metres = terrain->level->tile_size / STRAIGHT;
    for (uint32_t cost = 0; wave.n_waiting > 0 && cost * metres <= limit; cost++) {
        GArray *bucket = wave.buckets[cost % N_BUCKETS];
        for (guint i = 0; i < bucket->len; i++)
            if (wave.costs[g_array_index(bucket, size_t, i)] == (float)cost)
                spread(&wave, g_array_index(bucket, size_t, i), cost);
        wave.n_waiting -= bucket->len;
        g_array_set_size(bucket, 0);
    }
    for (size_t i = 0; i < n_tiles; i++)
        wave.costs[i] =
            wave.costs[i] * metres <= limit ? (float)(wave.costs[i] * metres) : INFINITY;
    for (size_t i = 0; i < N_BUCKETS; i++)
        g_array_unref(wave.buckets[i]);
    return wave.costs;
}

GArray *pf_flood_tiles(uint32_t width, uint32_t height, size_t seed, bool *taken)
{
    GArray *tiles = g_array_new(FALSE, FALSE, sizeof(size_t));
    taken[seed] = true;
    g_array_append_val(tiles, seed);
    for (guint next = 0; next < tiles->len; next++) {
        const uint32_t from = (uint32_t)g_array_index(tiles, size_t, next);
        for (size_t i = 0; i < PF_N_SIDES; i++) {
            const uint32_t x = from % width + (uint32_t)STEPS[i].x;
            const uint32_t y = from / width + (uint32_t)STEPS[i].y;
            const size_t index = (size_t)y * width + x;
            if (x < width && y < height && !taken[index]) {
                taken[index] = true;
                g_array_append_val(tiles, index);
            }
        }
    }
    return tiles;
}
