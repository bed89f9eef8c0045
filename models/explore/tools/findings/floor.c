#include "models/explore/tools/findings/floor.h"

#include "models/explore/sim/explore.h"

/* Whole costs in the ratio of 1 to 1.4 let a ring of buckets stand for a priority queue. */
enum { STRAIGHT = 5, DIAGONAL = 7, N_BUCKETS = DIAGONAL + 1 };

static const PfTile STEPS[] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                               {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};

typedef struct {
    const PfExploreFloor *walkable;
    float *costs;
    GArray *buckets[N_BUCKETS];
    size_t n_waiting;
} Wave;

static void offer(Wave *wave, size_t tile, uint32_t cost)
{
    if (wave->costs[tile] <= (float)cost)
        return;
    wave->costs[tile] = (float)cost;
    g_array_append_val(wave->buckets[cost % N_BUCKETS], tile);
    wave->n_waiting++;
}

static void spread(Wave *wave, size_t index, uint32_t cost)
{
    const PfObstacles *solid = wave->walkable->world->terrain.solid;
    const PfTile from = pf_floor_tile(wave->walkable, index);
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        const PfTile to = {from.x + STEPS[i].x, from.y + STEPS[i].y};
        if (!pf_is_blocked(solid, to) && !pf_is_blocked(solid, (PfTile){from.x, to.y}) &&
            !pf_is_blocked(solid, (PfTile){to.x, from.y}))
            offer(wave, pf_floor_index(wave->walkable, to), cost + (i < 4 ? STRAIGHT : DIAGONAL));
    }
}

float *pf_floor_distances(const PfExploreFloor *walkable, const size_t *sources, size_t count,
                          double limit)
{
    Wave wave = {.walkable = walkable, .costs = g_new(float, walkable->n_tiles)};
    for (size_t i = 0; i < walkable->n_tiles; i++)
        wave.costs[i] = INFINITY;
    for (size_t i = 0; i < N_BUCKETS; i++)
        wave.buckets[i] = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < count; i++)
        offer(&wave, sources[i], 0);

    const double metres = walkable->level->tile_size / STRAIGHT;
    for (uint32_t cost = 0; wave.n_waiting > 0 && cost * metres <= limit; cost++) {
        GArray *bucket = wave.buckets[cost % N_BUCKETS];
        for (guint i = 0; i < bucket->len; i++)
            if (wave.costs[g_array_index(bucket, size_t, i)] == (float)cost)
                spread(&wave, g_array_index(bucket, size_t, i), cost);
        wave.n_waiting -= bucket->len;
        g_array_set_size(bucket, 0);
    }
    for (size_t i = 0; i < walkable->n_tiles; i++)
        wave.costs[i] =
            wave.costs[i] * metres <= limit ? (float)(wave.costs[i] * metres) : INFINITY;
    for (size_t i = 0; i < N_BUCKETS; i++)
        g_array_unref(wave.buckets[i]);
    return wave.costs;
}

GArray *pf_floor_flood(const PfExploreFloor *walkable, size_t seed, bool *taken)
{
    GArray *tiles = g_array_new(FALSE, FALSE, sizeof(size_t));
    taken[seed] = true;
    g_array_append_val(tiles, seed);
    for (guint next = 0; next < tiles->len; next++) {
        const PfTile from = pf_floor_tile(walkable, g_array_index(tiles, size_t, next));
        for (size_t i = 0; i < 4; i++) {
            const PfTile to = {from.x + STEPS[i].x, from.y + STEPS[i].y};
            const size_t index = pf_floor_index(walkable, to);
            if (pf_floor_contains(walkable, to) && !taken[index]) {
                taken[index] = true;
                g_array_append_val(tiles, index);
            }
        }
    }
    return tiles;
}

bool *pf_floor_walls(const PfExploreFloor *walkable)
{
    bool *walls = g_new(bool, walkable->n_tiles);
    for (size_t i = 0; i < walkable->n_tiles; i++)
        walls[i] = !isfinite(walkable->from_start[i]);
    return walls;
}

PfFindingPlace pf_floor_place(const PfExploreFloor *walkable, const GArray *tiles)
{
    double x = 0, y = 0, squares = 0;
    for (guint i = 0; i < tiles->len; i++) {
        const PfVector point = pf_floor_centre(walkable, g_array_index(tiles, size_t, i));
        x += (double)point.x / tiles->len;
        y += (double)point.y / tiles->len;
    }
    const PfVector middle = {(float)x, (float)y};
    PfVector best = {INFINITY, INFINITY};
    for (guint i = 0; i < tiles->len; i++) {
        const PfVector point = pf_floor_centre(walkable, g_array_index(tiles, size_t, i));
        squares += pf_distance_squared(point, middle);
        if (pf_distance_squared(point, middle) < pf_distance_squared(best, middle))
            best = point;
    }
    return (PfFindingPlace){best.x, best.y,
                            fmax(sqrt(squares / tiles->len), walkable->level->tile_size)};
}

PfExploreFloor *pf_floor_new(PfScenario *scenario)
{
    const PfExploreRules *rules = pf_explore_rules(scenario->data);
    PfExploreFloor *walkable = g_new(PfExploreFloor, 1);
    *walkable = (PfExploreFloor){.scenario = scenario,
                                 .level = rules->level,
                                 .world = pf_world_new(rules),
                                 .n_tiles = (size_t)rules->level->width * rules->level->height,
                                 .final_goals = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    const size_t start = pf_floor_index_at(walkable, walkable->world->start);
    walkable->from_start = pf_floor_distances(walkable, &start, 1, INFINITY);
    for (size_t i = 0; i < walkable->n_tiles; i++)
        walkable->n_floor += isfinite(walkable->from_start[i]) != 0;

    g_autofree size_t *stands = g_new(size_t, walkable->world->n_entities + 1);
    for (uint32_t i = 0; i < walkable->world->n_entities; i++) {
        const PfExploreEntity *entity = &walkable->world->entities[i];
        if (entity->base == PF_TYPE_FINAL_GOAL && entity->is_reachable) {
            stands[walkable->final_goals->len] = pf_floor_stand(walkable, i);
            g_array_append_val(walkable->final_goals, i);
        }
    }
    walkable->to_goal = pf_floor_distances(walkable, stands, walkable->final_goals->len, INFINITY);
    return walkable;
}

void pf_floor_free(PfExploreFloor *walkable)
{
    if (walkable == NULL)
        return;
    g_free(walkable->from_start);
    g_free(walkable->to_goal);
    g_array_unref(walkable->final_goals);
    pf_world_free(walkable->world);
    pf_scenario_free(walkable->scenario);
    g_free(walkable);
}
