#include "models/explore/sim/action/access.h"

#include "models/explore/sim/action/visits.h"
#include "models/explore/sim/play.h"
#include "models/level/sim/space/groups.h"

#include <string.h>

static const float PRICE_IN_METRES = 100;

void pf_access_init(PfExploreAccess *access, const PfExploreWorld *world)
{
    access->areas = g_new(uint32_t, world->n_zones);
    access->is_reached = g_new(bool, world->n_zones);
    access->open = g_new(PfOpenWay, world->n_ways + 1);
}

void pf_access_clear(PfExploreAccess *access)
{
    g_free(access->areas);
    g_free(access->is_reached);
    g_free(access->open);
}

void pf_access_configure(PfExplorePlay *play)
{
    play->access.matters = play->is_standard && play->world->n_zones > 0;
    play->access.has_links = play->is_standard && play->world->n_ways > 0;
}

void pf_access_begin(PfExplorePlay *play)
{
    play->access.n_open = 0;
    if (!play->access.matters)
        return;
    pf_groups_part(play->access.areas, play->world->n_zones);
    pf_access_survey(play);
}

void pf_access_open(PfExplorePlay *play, uint32_t door)
{
    const PfExploreWorld *world = play->world;
    const GArray *zones = world->door_zones[door];
    const uint32_t first_door = world->n_zones - world->n_doors;
    uint32_t *areas = play->access.areas;
    for (guint i = 1; i < zones->len; i++) {
        const uint32_t zone = g_array_index(zones, uint32_t, i);
        if (zone < first_door ||
            play->memory.entries[world->doors[zone - first_door]].flags & PF_MEMO_VISITED)
            pf_groups_join(areas, g_array_index(zones, uint32_t, 0), zone);
    }
    for (uint32_t zone = 0; zone < world->n_zones; zone++)
        areas[zone] = areas[areas[zone]];
    pf_access_survey(play);
}

static uint32_t area_at(const PfExplorePlay *play, PfVector point)
{
    return play->access.areas[pf_world_zone(play->world, point)];
}

static void list_open_ways(PfExplorePlay *play)
{
    const PfExploreWorld *world = play->world;
    PfExploreAccess *access = &play->access;
    access->n_open = 0;
    for (const PfOpenWay *listed = world->ways; listed < world->ways + world->n_ways; listed++) {
        const PfWay *way = &world->terrain.ways[listed->way];
        const uint32_t link = (uint32_t)way->entity;
        if (link != PF_NO_ENTITY && (!(play->memory.entries[link].flags & PF_MEMO_REMEMBERED) ||
                                     pf_desire_shortfall(play, link) != 0))
            continue;
        const float price =
            link != PF_NO_ENTITY && pf_visit_has_price(play, link) ? PRICE_IN_METRES : 0;
        access->open[access->n_open++] = (PfOpenWay){
            listed->way, access->areas[listed->from_area], access->areas[listed->to_area],
            way->time * (float)play->settings.speed + price};
    }
}

void pf_access_survey(PfExplorePlay *play)
{
    PfExploreAccess *access = &play->access;
    list_open_ways(play);
    memset(access->is_reached, 0, play->world->n_zones);
    access->is_reached[area_at(play, play->body.at)] = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (const PfOpenWay *way = access->open; way < access->open + access->n_open; way++) {
            has_grown |= access->is_reached[way->from_area] && !access->is_reached[way->to_area];
            access->is_reached[way->to_area] |= access->is_reached[way->from_area];
        }
    }
    play->choice.has_seen_all = play->choice.has_walked_all = false;
}

bool pf_can_reach(const PfExplorePlay *play, PfVector point)
{
    const PfTerrain *terrain = &play->world->terrain;
    if (!play->access.matters)
        return pf_region_of(terrain->regions, pf_tile_at(terrain->solid, point)) == terrain->home;
    return play->access.is_reached[area_at(play, point)];
}

bool pf_can_walk_to(const PfExplorePlay *play, PfVector point)
{
    return play->access.has_links ? area_at(play, point) == area_at(play, play->body.at)
                                  : pf_can_reach(play, point);
}

int32_t pf_access_way_to(const PfExplorePlay *play, PfVector point)
{
    return pf_way_towards(play->world->way_table, play->access.open, play->access.n_open,
                          (PfAreaPoint){play->body.at, area_at(play, play->body.at)},
                          (PfAreaPoint){point, area_at(play, point)});
}

bool pf_access_is_last_resort(const PfExplorePlay *play, uint32_t way)
{
    const int32_t link = play->world->terrain.ways[way].entity;
    return play->world->is_one_way[way] || (link >= 0 && pf_visit_has_price(play, (uint32_t)link));
}

static bool approach_door(const PfExplorePlay *play, uint32_t door, PfVector *stand)
{
    const PfObstacles *solid = play->doors.solid;
    float best = INFINITY;
    PfTile tile;
    for (int i = 0; pf_world_beside_door(play->world, door, i, &tile); i++) {
        const PfVector centre = pf_tile_centre(solid, tile);
        if (pf_is_blocked(solid, tile) || !pf_can_reach(play, centre))
            continue;
        const PfVector point =
            pf_tile_nearest(solid, tile, pf_rect_nearest(pf_entity(play, door)->zone, centre));
        if (pf_distance_squared(point, play->body.at) < best) {
            best = pf_distance_squared(point, play->body.at);
            *stand = point;
        }
    }
    return best < INFINITY;
}

bool pf_access_approach(const PfExplorePlay *play, uint32_t entity, PfVector *stand)
{
    if (pf_entity(play, entity)->base == PF_TYPE_DOOR)
        return approach_door(play, entity, stand);
    const bool moves = pf_enemy_moves(&play->enemies, entity);
    *stand = moves ? play->memory.entries[entity].at : pf_entity(play, entity)->stand;
    return (moves || pf_entity(play, entity)->is_reachable) && pf_can_reach(play, *stand);
}
