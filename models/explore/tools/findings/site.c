#include "models/explore/tools/findings/site.h"

#include "models/explore/sim/explore.h"

/* Whole costs in the ratio of 1 to 1.4 let a ring of buckets stand for a priority queue. */
enum { STRAIGHT = 5, DIAGONAL = 7, N_BUCKETS = DIAGONAL + 1 };

static const PfTile STEPS[] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                               {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};

typedef struct {
    const PfSite *site;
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
    const PfObstacles *solid = wave->site->world->terrain.solid;
    const PfTile from = pf_site_tile(wave->site, index);
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        const PfTile to = {from.x + STEPS[i].x, from.y + STEPS[i].y};
        if (!pf_is_blocked(solid, to) && !pf_is_blocked(solid, (PfTile){from.x, to.y}) &&
            !pf_is_blocked(solid, (PfTile){to.x, from.y}))
            offer(wave, pf_site_index(wave->site, to), cost + (i < 4 ? STRAIGHT : DIAGONAL));
    }
}

float *pf_site_distances(const PfSite *site, const size_t *sources, size_t count, double limit)
{
    Wave wave = {.site = site, .costs = g_new(float, site->n_tiles)};
    for (size_t i = 0; i < site->n_tiles; i++)
        wave.costs[i] = INFINITY;
    for (size_t i = 0; i < N_BUCKETS; i++)
        wave.buckets[i] = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < count; i++)
        offer(&wave, sources[i], 0);

    const double metres = site->level->tile_size / STRAIGHT;
    for (uint32_t cost = 0; wave.n_waiting > 0 && cost * metres <= limit; cost++) {
        GArray *bucket = wave.buckets[cost % N_BUCKETS];
        for (guint i = 0; i < bucket->len; i++)
            if (wave.costs[g_array_index(bucket, size_t, i)] == (float)cost)
                spread(&wave, g_array_index(bucket, size_t, i), cost);
        wave.n_waiting -= bucket->len;
        g_array_set_size(bucket, 0);
    }
    for (size_t i = 0; i < site->n_tiles; i++)
        wave.costs[i] =
            wave.costs[i] * metres <= limit ? (float)(wave.costs[i] * metres) : INFINITY;
    for (size_t i = 0; i < N_BUCKETS; i++)
        g_array_unref(wave.buckets[i]);
    return wave.costs;
}

GArray *pf_site_flood(const PfSite *site, size_t seed, bool *taken)
{
    GArray *tiles = g_array_new(FALSE, FALSE, sizeof(size_t));
    taken[seed] = true;
    g_array_append_val(tiles, seed);
    for (guint next = 0; next < tiles->len; next++) {
        const PfTile from = pf_site_tile(site, g_array_index(tiles, size_t, next));
        for (size_t i = 0; i < 4; i++) {
            const PfTile to = {from.x + STEPS[i].x, from.y + STEPS[i].y};
            const size_t index = pf_site_index(site, to);
            if (pf_site_contains(site, to) && !taken[index]) {
                taken[index] = true;
                g_array_append_val(tiles, index);
            }
        }
    }
    return tiles;
}

bool *pf_site_walls(const PfSite *site)
{
    bool *walls = g_new(bool, site->n_tiles);
    for (size_t i = 0; i < site->n_tiles; i++)
        walls[i] = !isfinite(site->from_start[i]);
    return walls;
}

PfFindingPlace pf_site_place(const PfSite *site, const GArray *tiles)
{
    double x = 0, y = 0, squares = 0;
    for (guint i = 0; i < tiles->len; i++) {
        const PfVector point = pf_site_centre(site, g_array_index(tiles, size_t, i));
        x += (double)point.x / tiles->len;
        y += (double)point.y / tiles->len;
    }
    const PfVector middle = {(float)x, (float)y};
    PfVector best = {INFINITY, INFINITY};
    for (guint i = 0; i < tiles->len; i++) {
        const PfVector point = pf_site_centre(site, g_array_index(tiles, size_t, i));
        squares += pf_distance_squared(point, middle);
        if (pf_distance_squared(point, middle) < pf_distance_squared(best, middle))
            best = point;
    }
    return (PfFindingPlace){best.x, best.y,
                            fmax(sqrt(squares / tiles->len), site->level->tile_size)};
}

PfSite *pf_site_new(PfScenario *scenario)
{
    const PfRules *rules = pf_explore_rules(scenario->data);
    PfSite *site = g_new(PfSite, 1);
    *site = (PfSite){.scenario = scenario,
                     .level = rules->level,
                     .world = pf_world_new(rules),
                     .n_tiles = (size_t)rules->level->width * rules->level->height,
                     .final_goals = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    const size_t start = pf_site_index_at(site, site->world->start);
    site->from_start = pf_site_distances(site, &start, 1, INFINITY);
    for (size_t i = 0; i < site->n_tiles; i++)
        site->n_floor += isfinite(site->from_start[i]) != 0;

    g_autofree size_t *stands = g_new(size_t, site->world->n_entities + 1);
    for (uint32_t i = 0; i < site->world->n_entities; i++) {
        const PfEntity *entity = &site->world->entities[i];
        if (entity->base == PF_TYPE_FINAL_GOAL && entity->is_reachable) {
            stands[site->final_goals->len] = pf_site_stand(site, i);
            g_array_append_val(site->final_goals, i);
        }
    }
    site->to_goal = pf_site_distances(site, stands, site->final_goals->len, INFINITY);
    return site;
}

void pf_site_free(PfSite *site)
{
    if (site == NULL)
        return;
    g_free(site->from_start);
    g_free(site->to_goal);
    g_array_unref(site->final_goals);
    pf_world_free(site->world);
    pf_scenario_free(site->scenario);
    g_free(site);
}
