#include "models/explore/sim/world/zones.h"

bool pf_world_beside_door(const PfExploreWorld *world, uint32_t door, int number, PfTile *tile)
{
    PfTile first, last;
    pf_rect_tiles(world->terrain.solid, world->entities[door].zone, &first, &last);
    const int width = last.x - first.x + 1, along = number / 2;
    if (along < width)
        *tile = (PfTile){first.x + along, number % 2 ? last.y + 1 : first.y - 1};
    else
        *tile = (PfTile){number % 2 ? last.x + 1 : first.x - 1, first.y + along - width};
    return along - width <= last.y - first.y;
}

static void number_floor(PfExploreWorld *world)
{
    const PfTerrain *terrain = &world->terrain;
    const PfRegions *between = world->regions_shut ?: terrain->regions;
    const size_t n_tiles = (size_t)world->level->width * world->level->height;
    g_autofree uint32_t *numbers = g_new0(uint32_t, between->count + 1);
    world->zones = g_new0(uint32_t, n_tiles);
    world->n_zones = 1;
    for (size_t i = 0; i < n_tiles; i++) {
        if (between->tiles[i] <= 0 || !terrain->is_reached[terrain->regions->tiles[i]])
            continue;
        uint32_t *number = &numbers[between->tiles[i]];
        world->zones[i] = *number = *number ?: world->n_zones++;
    }
}

static void add_zone(GArray *zones, uint32_t zone)
{
    for (guint i = 0; i < zones->len; i++)
        if (g_array_index(zones, uint32_t, i) == zone)
            return;
    if (zone != 0)
        g_array_append_val(zones, zone);
}

/** Where a door is drawn over a wall, the wall stays. */
static GArray *number_door(PfExploreWorld *world, uint32_t door)
{
    const PfObstacles *solid = world->terrain.solid;
    GArray *zones = g_array_new(false, false, sizeof(uint32_t));
    const uint32_t own = world->n_zones++;
    add_zone(zones, own);
    PfTile first, last;
    pf_rect_tiles(solid, world->entities[door].zone, &first, &last);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            uint32_t *zone = &world->zones[pf_tile_index(solid, (PfTile){x, y})];
            add_zone(zones, *zone);
            if (*zone == 0 && pf_terrain_reaches(&world->terrain, (PfTile){x, y}))
                *zone = own;
        }
    }
    return zones;
}

static void add_neighbours(const PfExploreWorld *world, uint32_t door, GArray *zones)
{
    const PfObstacles *solid = world->terrain.solid;
    PfTile first, last, tile;
    pf_rect_tiles(solid, world->entities[door].zone, &first, &last);
    for (int i = 0; pf_world_beside_door(world, door, i, &tile); i++) {
        const PfTile sill = {CLAMP(tile.x, first.x, last.x), CLAMP(tile.y, first.y, last.y)};
        if (!pf_is_blocked(solid, sill) && !pf_is_blocked(solid, tile))
            add_zone(zones, world->zones[pf_tile_index(solid, tile)]);
    }
}

static void list_ways(PfExploreWorld *world)
{
    PfTerrain *terrain = &world->terrain;
    for (uint32_t i = 0; world->n_doors > 0 && i < terrain->n_ways; i++) {
        terrain->ways[i].from = pf_nearest_open(world->regions_shut, terrain->ways[i].from);
        terrain->ways[i].to = pf_nearest_open(world->regions_shut, terrain->ways[i].to);
    }
    world->way_table = pf_way_table_new(terrain);
    world->ways = pf_open_ways(terrain, 0, &world->n_ways);
    PfOpenWay *end = world->ways + world->n_ways;
    for (PfOpenWay *way = world->ways; way < end; way++) {
        way->from_area = pf_world_zone(world, terrain->ways[way->way].from);
        way->to_area = pf_world_zone(world, terrain->ways[way->way].to);
    }
    world->is_one_way = g_new0(bool, terrain->n_ways + 1);
    for (const PfOpenWay *way = world->ways; way < end; way++) {
        const PfOpenWay *back = world->ways;
        while (back < end && (back->from_area != way->to_area || back->to_area != way->from_area))
            back++;
        world->is_one_way[way->way] = back == end;
    }
}

void pf_zones_lay(PfExploreWorld *world)
{
    number_floor(world);
    world->door_zones = g_new0(GArray *, world->n_entities + 1);
    for (uint32_t i = 0; i < world->n_doors; i++)
        world->door_zones[world->doors[i]] = number_door(world, world->doors[i]);
    for (uint32_t i = 0; i < world->n_doors; i++)
        add_neighbours(world, world->doors[i], world->door_zones[world->doors[i]]);
    list_ways(world);
}

void pf_zones_clear(PfExploreWorld *world)
{
    for (uint32_t i = 0; i < world->n_doors; i++)
        g_array_unref(world->door_zones[world->doors[i]]);
    g_free(world->door_zones);
    g_free(world->zones);
    g_free(world->ways);
    g_free(world->is_one_way);
    pf_way_table_free(world->way_table);
}
