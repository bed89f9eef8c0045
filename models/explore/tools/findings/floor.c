#include "models/explore/tools/findings/floor.h"

#include "models/explore/sim/explore.h"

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
    walkable->from_start =
        pf_walking_distances(&walkable->world->terrain, &start, 1, PF_FROM_SOURCES, INFINITY);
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
    walkable->to_goal = pf_walking_distances(&walkable->world->terrain, stands,
                                             walkable->final_goals->len, PF_TO_SOURCES, INFINITY);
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
