#include "models/arena/sim/world/waypoint_graph.h"

enum { UNCLAIMED = UINT16_MAX };

#define LATTICE_METRES 3.0F
#define USUAL_SPEED 6.0F /* Turns the time of a link into metres. */

/** Counts outwards from the middle, so that a symmetric level gets a symmetric lattice. */
static bool is_on_lattice(int line, int n_lines, int spacing)
{
    const int from_middle = MAX(line, n_lines - 1 - line) - n_lines / 2;
    return from_middle % spacing == (n_lines % 2 == 0 ? (spacing - 1) / 2 : 0);
}

static bool lay_lattice(PfArenaWaypointGraph *graph, int spacing)
{
    const PfObstacles *solid = graph->arena->terrain.solid;
    graph->n_spots = graph->n_notable;
    for (int y = 0; y < solid->height; y++) {
        for (int x = 0; x < solid->width && is_on_lattice(y, solid->height, spacing); x++) {
            const PfVector point = pf_tile_centre(solid, (PfTile){x, y});
            if (!is_on_lattice(x, solid->width, spacing) ||
                !pf_arena_level_reaches(graph->arena, point))
                continue;
            if (graph->n_spots == graph->n_notable + PF_WAYPOINT_MAX_LATTICE)
                return false;
            graph->spots[graph->n_spots++] = point;
        }
    }
    return true;
}

static void list_spots(PfArenaWaypointGraph *graph)
{
    const PfArenaLevel *arena = graph->arena;
    for (int i = 0; i < arena->n_pickups; i++)
        graph->spots[graph->n_notable++] = arena->pickups[i].at;
    for (int i = 0; i < arena->n_spawns; i++)
        graph->spots[graph->n_notable++] = arena->spawns[i].at;
    for (int i = 0; i < arena->n_key_places; i++)
        graph->spots[graph->n_notable++] = arena->key_places[i];
    int spacing = (int)pf_clamp(LATTICE_METRES * arena->terrain.solid->tiles_per_metre, 1, 4096);
    while (!lay_lattice(graph, spacing))
        spacing += 1 + spacing / 8;
}

static void sort_pickups(PfArenaWaypointGraph *graph)
{
    uint16_t count = 0;
    for (PfArenaSupply supply = 0; supply < PF_N_SUPPLIES; supply++) {
        for (int i = 0; i < graph->arena->n_pickups; i++)
            if (graph->arena->pickups[i].supply == supply)
                graph->by_supply[count++] = (uint16_t)i;
        graph->first_of_supply[supply + 1] = count;
    }
}

static float metres_to(const PfArenaWaypointGraph *graph, int spot, PfVector point)
{
    const PfLevel *level = graph->arena->level;
    const bool is_same_floor = pf_floor_of(level, graph->spots[spot]) == pf_floor_of(level, point);
    return is_same_floor ? pf_distance(graph->spots[spot], point) : LATTICE_METRES;
}

/** Records that a walk from spot @a to spot @b can pass through @gap. */
static void join(PfArenaWaypointGraph *graph, int a, int b, PfVector gap)
{
    const float length = metres_to(graph, a, gap) + metres_to(graph, b, gap);
    float *known = &graph->distances[a * graph->n_spots + b];
    *known = graph->distances[b * graph->n_spots + a] = pf_lesser(*known, length);
}

static void claim(PfArenaWaypointGraph *graph, GArray *queue, PfTile tile, int spot)
{
    const PfObstacles *solid = graph->arena->terrain.solid;
    uint16_t *owner = &graph->spot_of_tile[pf_tile_index(solid, tile)];
    if (*owner == UNCLAIMED) {
        *owner = (uint16_t)spot;
        g_array_append_val(queue, tile);
    } else if (*owner != spot) {
        join(graph, *owner, spot, pf_tile_centre(solid, tile));
    }
}

/** A stretch of floor with no spot goes with that of a link into it. */
static void claim_beyond_links(PfArenaWaypointGraph *graph, GArray *queue)
{
    const PfTerrain *terrain = &graph->arena->terrain;
    for (uint32_t i = 0; i < graph->n_ways; i++) {
        const PfWay *way = &terrain->ways[graph->ways[i].way];
        const int near = pf_waypoint_graph_spot(graph, way->from);
        if (near != UNCLAIMED && pf_waypoint_graph_spot(graph, way->to) == UNCLAIMED)
            claim(graph, queue, pf_tile_at(terrain->solid, way->to), near);
    }
}

static void join_by_links(PfArenaWaypointGraph *graph)
{
    for (uint32_t i = 0; i < graph->n_ways; i++) {
        const PfWay *way = &graph->arena->terrain.ways[graph->ways[i].way];
        const int a = pf_waypoint_graph_spot(graph, way->from),
                  b = pf_waypoint_graph_spot(graph, way->to);
        const float length =
            metres_to(graph, a, way->from) + graph->ways[i].toll + metres_to(graph, b, way->to);
        float *known = &graph->distances[a * graph->n_spots + b];
        *known = pf_lesser(*known, length);
    }
}

/** Floods the floor from all spots at once, and joins those whose floods meet. */
static void share_floor(PfArenaWaypointGraph *graph)
{
    static const PfTile STEPS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const PfObstacles *solid = graph->arena->terrain.solid;
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(PfTile));
    for (int spot = 0; spot < graph->n_spots; spot++)
        claim(graph, queue, pf_tile_at(solid, graph->spots[spot]), spot);
    for (guint i = 0; i < queue->len; i++) {
        const PfTile tile = g_array_index(queue, PfTile, i);
        for (size_t side = 0; side < G_N_ELEMENTS(STEPS); side++) {
            const PfTile next = {tile.x + STEPS[side].x, tile.y + STEPS[side].y};
            if (!pf_is_blocked(solid, next))
                claim(graph, queue, next, graph->spot_of_tile[pf_tile_index(solid, tile)]);
        }
        if (i + 1 == queue->len)
            claim_beyond_links(graph, queue);
    }
}

/** Floyd and Warshall's algorithm. */
static void find_distances(float *distances, int count)
{
    for (int via = 0; via < count; via++) {
        for (int from = 0; from < count; from++) {
            float *row = &distances[from * count];
            const float first_leg = row[via];
            for (int to = 0; first_leg < PF_WAYPOINT_FAR && to < count; to++)
                row[to] = pf_lesser(row[to], first_leg + distances[via * count + to]);
        }
    }
}

static void mark_reach(PfArenaWaypointGraph *graph, PfVector pickup)
{
    const PfObstacles *solid = graph->arena->terrain.solid;
    const PfTile first = pf_tile_at(solid, pf_along(pickup, (PfVector){1, 1}, -PF_PICKUP_REACH));
    const PfTile last = pf_tile_at(solid, pf_along(pickup, (PfVector){1, 1}, PF_PICKUP_REACH));
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            graph->is_near_pickup[pf_tile_index(solid, (PfTile){x, y})] = true;
}

PfArenaWaypointGraph *pf_waypoint_graph_new(const PfArenaLevel *arena)
{
    PfArenaWaypointGraph *graph = g_new0(PfArenaWaypointGraph, 1);
    graph->arena = arena;
    graph->walls = pf_wall_boxes_new(arena->terrain.opaque);
    graph->way_table = pf_way_table_new(&arena->terrain);
    graph->ways = pf_open_ways(&arena->terrain, USUAL_SPEED, &graph->n_ways);
    list_spots(graph);
    sort_pickups(graph);

    const size_t n_tiles = (size_t)arena->level->width * arena->level->height;
    const int count = graph->n_spots;
    graph->is_near_pickup = g_new0(bool, n_tiles);
    graph->spot_of_tile = g_new(uint16_t, n_tiles);
    graph->distances = g_new(float, (size_t)count *(size_t)count);
    for (size_t i = 0; i < n_tiles; i++)
        graph->spot_of_tile[i] = UNCLAIMED;
    for (int from = 0; from < count; from++)
        for (int to = 0; to < count; to++)
            graph->distances[from * count + to] = from == to ? 0 : PF_WAYPOINT_FAR;
    share_floor(graph);
    join_by_links(graph);
    find_distances(graph->distances, count);
    for (int i = 0; i < arena->n_pickups; i++)
        mark_reach(graph, arena->pickups[i].at);
    return graph;
}

void pf_waypoint_graph_free(PfArenaWaypointGraph *graph)
{
    pf_wall_boxes_free(graph->walls);
    pf_way_table_free(graph->way_table);
    g_free(graph->ways);
    g_free(graph->spot_of_tile);
    g_free(graph->is_near_pickup);
    g_free(graph->distances);
    g_free(graph);
}
