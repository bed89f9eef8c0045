/*
 * The floor is shared out among spots: the links' ends, and a lattice. Spots whose shares meet are
 * neighbours, and the table holds the shortest chains of neighbours.
 */
#include "models/level/sim/space/ways.h"

#include "models/level/sim/space/open_list.h"

#include <string.h>

enum { MOST_ENDS = 1536, LATTICE_SPOTS = 3000, MOST_SPOTS = 8000, NO_SPOT = UINT16_MAX };

static const float LEAST_SPACING = 2;
static const float LEAST_TOLL = 1; /* So that nobody steps through a link and back for nothing. */

struct PfWayTable {
    const PfTerrain *terrain;
    uint16_t (*ends)[2]; /* The spots of each way's entrance and exit. Such spots come first. */
    uint16_t *spot_of_tile;
    uint32_t n_ends, n_spots;
    float *metres; /* By end and spot. NULL if there are too many ends: straight lines must do. */
};

typedef struct {
    uint32_t pair; /* Two spots. */
    float metres;
} Edge;

typedef struct {
    PfWayTable *table;
    GArray *queue;   /* Of tiles. Each spot's own comes first, by the spot's number. */
    uint32_t *steps; /* For each tile, from its spot. */
    GArray *edges;
} Flood;

static uint16_t add_spot(Flood *flood, PfTile tile)
{
    PfWayTable *table = flood->table;
    uint16_t *spot = &table->spot_of_tile[pf_tile_index(table->terrain->solid, tile)];
    if (*spot == NO_SPOT && table->n_spots < MOST_SPOTS) {
        *spot = (uint16_t)table->n_spots++;
        g_array_append_val(flood->queue, tile);
    }
    return *spot;
}

static void lay_lattice(Flood *flood)
{
    const PfObstacles *solid = flood->table->terrain->solid;
    const float tiles = (float)solid->width * (float)solid->height;
    const int spacing =
        1 + (int)pf_greater(sqrtf(tiles / LATTICE_SPOTS), LEAST_SPACING * solid->tiles_per_metre);
    for (int y = spacing / 2; y < solid->height; y += spacing)
        for (int x = spacing / 2; x < solid->width; x += spacing)
            if (!pf_is_blocked(solid, (PfTile){x, y}))
                add_spot(flood, (PfTile){x, y});
}

/** Steps along rows and columns overstate a slanting walk, and a straight line a winding one. */
static float metres_from_spot(const Flood *flood, PfTile tile)
{
    const PfObstacles *solid = flood->table->terrain->solid;
    const size_t index = pf_tile_index(solid, tile);
    const PfTile spot = g_array_index(flood->queue, PfTile, flood->table->spot_of_tile[index]);
    const int detour = (int)flood->steps[index] - abs(tile.x - spot.x) - abs(tile.y - spot.y);
    return pf_distance(pf_tile_centre(solid, spot), pf_tile_centre(solid, tile)) +
           (float)detour * solid->tile_size;
}

static void share_floor(Flood *flood)
{
    static const PfTile STEPS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const PfObstacles *solid = flood->table->terrain->solid;
    uint16_t *spots = flood->table->spot_of_tile;
    for (guint i = 0; i < flood->queue->len; i++) {
        const PfTile tile = g_array_index(flood->queue, PfTile, i);
        const size_t here = pf_tile_index(solid, tile);
        for (size_t side = 0; side < G_N_ELEMENTS(STEPS); side++) {
            const PfTile next = {tile.x + STEPS[side].x, tile.y + STEPS[side].y};
            const size_t there = pf_tile_index(solid, next);
            if (pf_is_blocked(solid, next) || spots[there] == spots[here])
                continue;
            if (spots[there] == NO_SPOT) {
                spots[there] = spots[here];
                flood->steps[there] = flood->steps[here] + 1;
                g_array_append_val(flood->queue, next);
            } else {
                const Edge edge = {(uint32_t)spots[here] << 16 | spots[there],
                                   metres_from_spot(flood, tile) + solid->tile_size +
                                       metres_from_spot(flood, next)};
                g_array_append_val(flood->edges, edge);
            }
        }
    }
}

static int compare_edges(const void *first, const void *second)
{
    const Edge *a = first, *b = second;
    return a->pair != b->pair ? (a->pair > b->pair) - (a->pair < b->pair)
                              : (a->metres > b->metres) - (a->metres < b->metres);
}

/** Keeps the shortest edge of each pair, and returns where each spot's begin. */
static uint32_t *index_edges(GArray *list, uint32_t n_spots)
{
    g_array_sort(list, compare_edges);
    Edge *edges = (Edge *)list->data;
    uint32_t *first = g_new0(uint32_t, n_spots + 1), kept = 0;
    for (guint i = 0; i < list->len; i++) {
        if (kept > 0 && edges[kept - 1].pair == edges[i].pair)
            continue;
        first[(edges[i].pair >> 16) + 1]++;
        edges[kept++] = edges[i];
    }
    for (uint32_t spot = 0; spot < n_spots; spot++)
        first[spot + 1] += first[spot];
    return first;
}

static void measure(PfWayTable *table, GArray *edges)
{
    g_autofree uint32_t *first = index_edges(edges, table->n_spots);
    PfOpenList open = pf_open_list_new(table->n_spots);
    table->metres = g_new(float, (size_t)table->n_ends * table->n_spots);
    for (uint32_t end = 0; end < table->n_ends; end++) {
        float *metres = &table->metres[(size_t)end * table->n_spots];
        for (uint32_t spot = 0; spot < table->n_spots; spot++)
            metres[spot] = spot == end ? 0 : INFINITY;
        for (pf_open_list_push(&open, end, 0); open.length > 0;) {
            const uint32_t spot = pf_open_list_pop(&open);
            for (uint32_t i = first[spot]; i < first[spot + 1]; i++) {
                const Edge edge = g_array_index(edges, Edge, i);
                const uint32_t next = edge.pair & UINT16_MAX;
                const float sum = metres[spot] + edge.metres;
                if (sum >= metres[next])
                    continue;
                (isinf(metres[next]) ? pf_open_list_push : pf_open_list_lower)(&open, next, sum);
                metres[next] = sum;
            }
        }
    }
    pf_open_list_clear(&open);
}

PfWayTable *pf_way_table_new(const PfTerrain *terrain)
{
    PfWayTable *table = g_new0(PfWayTable, 1);
    table->terrain = terrain;
    if (terrain->n_ways == 0)
        return table;
    const size_t n_tiles = (size_t)terrain->level->width * terrain->level->height;
    table->ends = g_malloc_n(terrain->n_ways, sizeof *table->ends);
    table->spot_of_tile = memset(g_new(uint16_t, n_tiles), 0xFF, n_tiles * sizeof(uint16_t));
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(PfTile));
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(Edge));
    g_autofree uint32_t *steps = g_new0(uint32_t, n_tiles);
    Flood flood = {table, queue, steps, edges};
    for (uint32_t i = 0; i < terrain->n_ways; i++) {
        table->ends[i][0] = add_spot(&flood, pf_tile_at(terrain->solid, terrain->ways[i].from));
        table->ends[i][1] = add_spot(&flood, pf_tile_at(terrain->solid, terrain->ways[i].to));
    }
    table->n_ends = table->n_spots;
    if (table->n_ends > MOST_ENDS)
        return table;
    lay_lattice(&flood);
    share_floor(&flood);
    measure(table, edges);
    return table;
}

void pf_way_table_free(PfWayTable *table)
{
    if (table == NULL)
        return;
    g_free(table->ends);
    g_free(table->spot_of_tile);
    g_free(table->metres);
    g_free(table);
}

PfOpenWay *pf_open_ways(const PfTerrain *terrain, float speed, uint32_t *count)
{
    PfOpenWay *open = g_new(PfOpenWay, terrain->n_ways + 1);
    *count = 0;
    for (uint32_t i = 0; i < terrain->n_ways; i++) {
        const PfWay *way = &terrain->ways[i];
        if (terrain->is_reached[way->from_region] && terrain->is_reached[way->to_region])
            open[(*count)++] = (PfOpenWay){i, way->from_region, way->to_region, way->time * speed};
    }
    return open;
}

typedef struct {
    PfVector at;
    uint32_t spot;
} Place;

static Place place_at(const PfWayTable *table, PfVector at)
{
    const PfObstacles *solid = table->terrain->solid;
    return (Place){at, table->spot_of_tile[pf_tile_index(solid, pf_tile_at(solid, at))]};
}

static float metres_between(const PfWayTable *table, uint32_t way, bool is_exit, Place place)
{
    if (table->metres == NULL || place.spot == NO_SPOT)
        return pf_distance(is_exit ? table->terrain->ways[way].to : table->terrain->ways[way].from,
                           place.at);
    return table->metres[(size_t)table->ends[way][is_exit] * table->n_spots + place.spot];
}

/** The table has no walk between two lattice spots, but by way of any end it has a least length. */
static float direct_walk(const PfWayTable *table, const PfOpenWay *open, uint32_t count,
                         uint32_t area, Place from, Place to)
{
    float least = pf_distance(from.at, to.at);
    for (uint32_t i = 0; table->metres != NULL && i < count; i++) {
        if (open[i].from_area == area)
            least = pf_greater(least, fabsf(metres_between(table, open[i].way, false, from) -
                                            metres_between(table, open[i].way, false, to)));
    }
    return least;
}

typedef struct {
    float metres; /* To the way's exit. */
    uint16_t index, first;
} Lead;

int32_t pf_way_towards(const PfWayTable *table, const PfOpenWay *open, uint32_t count,
                       PfAreaPoint from, PfAreaPoint to)
{
    int32_t chosen = from.area == to.area ? PF_JUST_WALK : PF_NO_WAY;
    if (count == 0 || (chosen == PF_JUST_WALK && table->metres == NULL))
        return chosen;
    const Place start = place_at(table, from.at), goal = place_at(table, to.at);
    float best =
        chosen == PF_NO_WAY ? INFINITY : direct_walk(table, open, count, to.area, start, goal);
    Lead leads[PF_LEVEL_MAX_LINKS];
    for (uint32_t i = 0; i < count; i++) {
        const float walk = open[i].from_area == from.area
                               ? metres_between(table, open[i].way, false, start)
                               : INFINITY;
        leads[i] = (Lead){walk + open[i].toll + LEAST_TOLL, (uint16_t)i, (uint16_t)open[i].way};
    }
    for (uint32_t left = count; left > 0;) {
        Lead *nearest = leads;
        for (Lead *lead = leads + 1; lead < leads + left; lead++)
            nearest = lead->metres < nearest->metres ? lead : nearest;
        const Lead taken = *nearest;
        if (taken.metres >= best)
            break;
        *nearest = leads[--left];
        const PfOpenWay *way = &open[taken.index];
        const float total = way->to_area == to.area
                                ? taken.metres + metres_between(table, way->way, true, goal)
                                : INFINITY;
        chosen = total < best ? taken.first : chosen;
        best = pf_lesser(best, total);
        for (Lead *lead = leads; lead < leads + left; lead++) {
            const PfOpenWay *next = &open[lead->index];
            if (next->from_area != way->to_area)
                continue;
            const Place entrance = {table->terrain->ways[next->way].from,
                                    table->ends[next->way][0]};
            const float sum = taken.metres + metres_between(table, way->way, true, entrance) +
                              next->toll + LEAST_TOLL;
            if (sum < lead->metres)
                *lead = (Lead){sum, lead->index, taken.first};
        }
    }
    return chosen;
}
