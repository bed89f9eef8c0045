#include "models/level/sim/space/reach.h"

#include "models/level/sim/space/groups.h"

static bool has_floor(const PfLevel *level)
{
    for (size_t i = 0; i < (size_t)level->width * level->height; i++)
        if (!(level->tiles[i] & PF_TILE_BLOCKS_WALKING))
            return true;
    return false;
}

static uint32_t largest_region(const PfTerrain *terrain)
{
    const PfRegions *regions = terrain->regions;
    g_autofree size_t *sizes = g_new0(size_t, regions->count + 1);
    g_autofree uint32_t *groups = pf_groups_new(regions->count + 1);
    for (const PfWay *way = terrain->ways; way < terrain->ways + terrain->n_ways; way++)
        if (way->entity < 0)
            pf_groups_join(groups, way->from_region, way->to_region);
    uint32_t largest = 1;
    for (size_t i = 0; i < (size_t)terrain->level->width * terrain->level->height; i++) {
        const uint32_t group = pf_group_of(groups, (uint32_t)MAX(regions->tiles[i], 0));
        if (group > 0 && ++sizes[group] > sizes[largest])
            largest = group;
    }
    return largest;
}

static void list_ways(PfTerrain *terrain)
{
    const PfLevel *level = terrain->level;
    terrain->ways = g_new0(PfWay, level->n_links + 1);
    for (size_t i = 0; i < level->n_links; i++) {
        const PfLevelLink *link = &level->links[i];
        const PfVector from = pf_nearest_open(terrain->regions, pf_metres(level, link->from));
        const PfVector to = pf_nearest_open(terrain->regions, pf_metres(level, link->to));
        terrain->ways[terrain->n_ways++] =
            (PfWay){from,
                    to,
                    pf_region_of(terrain->regions, pf_tile_at(terrain->solid, from)),
                    pf_region_of(terrain->regions, pf_tile_at(terrain->solid, to)),
                    (float)link->time,
                    link->entity};
    }
}

static bool *regions_joined(const PfTerrain *terrain, bool is_backwards)
{
    bool *is_joined = g_new0(bool, terrain->regions->count + 1);
    is_joined[terrain->home] = terrain->home != 0;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (const PfWay *way = terrain->ways; way < terrain->ways + terrain->n_ways; way++) {
            const uint32_t near = is_backwards ? way->to_region : way->from_region;
            const uint32_t far = is_backwards ? way->from_region : way->to_region;
            has_grown |= is_joined[near] && !is_joined[far];
            is_joined[far] |= is_joined[near];
        }
    }
    return is_joined;
}

void pf_terrain_settle(PfTerrain *terrain, uint32_t home, bool must_return)
{
    terrain->home = home;
    g_free(terrain->is_reached);
    terrain->is_reached = regions_joined(terrain, false);
    g_autofree bool *returns = must_return ? regions_joined(terrain, true) : NULL;
    for (uint32_t region = 0; must_return && region <= terrain->regions->count; region++)
        terrain->is_reached[region] &= returns[region];
}

void pf_terrain_init(PfTerrain *terrain, const PfLevel *level)
{
    *terrain = (PfTerrain){.level = level,
                           .solid = pf_obstacles_new(level, PF_TILE_BLOCKS_WALKING, NULL, 0),
                           .opaque = pf_obstacles_new(level, PF_TILE_BLOCKS_SIGHT, NULL, 0)};
    if (!has_floor(level))
        return;
    terrain->regions = pf_regions_new(terrain->solid);
    list_ways(terrain);
    const PfTile start = {(int)level->start.x, (int)level->start.y};
    pf_terrain_settle(
        terrain, level->has_start ? pf_region_of(terrain->regions, start) : largest_region(terrain),
        false);
}

void pf_terrain_clear(PfTerrain *terrain)
{
    g_clear_pointer(&terrain->is_reached, g_free);
    g_clear_pointer(&terrain->ways, g_free);
    g_clear_pointer(&terrain->regions, pf_regions_free);
    g_clear_pointer(&terrain->solid, pf_obstacles_free);
    g_clear_pointer(&terrain->opaque, pf_obstacles_free);
}

PfLevelBox pf_covered_tiles(const PfLevel *level, const PfLevelEntity *entity)
{
    const double parts = level->subdivision, inset = entity->has_area ? 0.05 : 0;
    const PfLevelPoint at = entity->at;
    const PfLevelBox box = entity->has_area ? entity->area : (PfLevelBox){at.x, at.y, at.x, at.y};
    const double left = floor(box.left / parts + inset), top = floor(box.top / parts + inset);
    return (PfLevelBox){left * parts, top * parts,
                        MAX(ceil(box.right / parts - inset), left + 1) * parts,
                        MAX(ceil(box.bottom / parts - inset), top + 1) * parts};
}

static PfLevelRect box_in_metres(const PfLevel *level, PfLevelBox box)
{
    return (PfLevelRect){pf_metres(level, (PfLevelPoint){box.left, box.top}),
                         pf_metres(level, (PfLevelPoint){box.right, box.bottom})};
}

/** A hazard ends where its area does. Anything else is at least as easy to touch as a point. */
static PfApproach shape_zone(const PfLevel *level, const PfLevelEntity *entity, float radius)
{
    const PfVector at = pf_metres(level, entity->at);
    if (entity->role == PF_ROLE_DOOR)
        return (PfApproach){.zone = box_in_metres(level, pf_covered_tiles(level, entity)),
                            .reach = pf_greater(radius, (float)level->tile_size / 4)};
    if (!entity->has_area)
        return (PfApproach){.zone = {at, at}, .reach = radius};
    const PfLevelRect zone = box_in_metres(level, entity->area);
    const PfVector size = pf_between(zone.low, zone.high);
    const float lacking = radius - pf_lesser(size.x, size.y) / 2;
    return (PfApproach){.zone = zone,
                        .reach = pf_greater(entity->role == PF_ROLE_HAZARD ? 0 : lacking, 0.01F)};
}

PfApproach pf_approach(const PfTerrain *terrain, const PfLevelEntity *entity, float radius)
{
    const PfObstacles *solid = terrain->solid;
    const PfVector at = pf_metres(terrain->level, entity->at);
    PfApproach approach = shape_zone(terrain->level, entity, radius);
    approach.stand = pf_nearest_open(terrain->regions, at);
    approach.is_reachable = pf_terrain_reaches(terrain, pf_tile_at(solid, at));
    if (entity->role == PF_ROLE_LINK)
        approach.is_reachable = pf_terrain_reaches(terrain, pf_tile_at(solid, approach.stand));
    if (approach.is_reachable)
        return approach;

    const bool is_walled = pf_is_blocked(solid, pf_tile_at(solid, at));
    const float beside = 1.2F * (float)pf_level_map_tile_size(terrain->level);
    float best = pf_greater(approach.reach, is_walled ? beside : 0);
    PfTile first, last;
    pf_rect_tiles(solid, pf_rect_widened(approach.zone, best), &first, &last);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            const PfVector point = pf_tile_nearest(solid, (PfTile){x, y}, at);
            const PfVector nearest = pf_rect_nearest(approach.zone, point);
            const float gap = pf_distance(point, nearest);
            if (gap < best && pf_terrain_reaches(terrain, (PfTile){x, y}) &&
                (is_walled || pf_line_is_clear(terrain->opaque, point, nearest))) {
                best = gap;
                approach.stand = point;
                approach.is_reachable = true;
            }
        }
    }
    if (approach.is_reachable)
        approach.reach = pf_greater(approach.reach, best + 0.05F);
    return approach;
}
