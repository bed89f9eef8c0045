#include "models/arena/sim/world/atlas.h"

enum { UNCLAIMED = UINT16_MAX };

#define LATTICE_METRES 3.0F

/** Counts outwards from the middle, so that a symmetric level gets a symmetric lattice. */
static bool is_on_lattice(int line, int n_lines, int spacing)
{
    const int from_middle = MAX(line, n_lines - 1 - line) - n_lines / 2;
    return from_middle % spacing == (n_lines % 2 == 0 ? (spacing - 1) / 2 : 0);
}

static bool lay_lattice(PfAtlas *atlas, int spacing)
{
    const PfObstacles *solid = atlas->venue->terrain.solid;
    atlas->n_spots = atlas->n_notable;
    for (int y = 0; y < solid->height; y++) {
        for (int x = 0; x < solid->width && is_on_lattice(y, solid->height, spacing); x++) {
            const PfVector point = pf_tile_centre(solid, (PfTile){x, y});
            if (!is_on_lattice(x, solid->width, spacing) || !pf_venue_reaches(atlas->venue, point))
                continue;
            if (atlas->n_spots == atlas->n_notable + PF_ATLAS_MAX_LATTICE)
                return false;
            atlas->spots[atlas->n_spots++] = point;
        }
    }
    return true;
}

static void list_spots(PfAtlas *atlas)
{
    const PfVenue *venue = atlas->venue;
    for (int i = 0; i < venue->n_pickups; i++)
        atlas->spots[atlas->n_notable++] = venue->pickups[i].at;
    for (int i = 0; i < venue->n_spawns; i++)
        atlas->spots[atlas->n_notable++] = venue->spawns[i].at;
    for (int i = 0; i < venue->n_key_places; i++)
        atlas->spots[atlas->n_notable++] = venue->key_places[i];
    int spacing = (int)pf_clamp(LATTICE_METRES * venue->terrain.solid->tiles_per_metre, 1, 4096);
    while (!lay_lattice(atlas, spacing))
        spacing += 1 + spacing / 8;
}

/** Records that a walk from spot @a to spot @b can pass through @gap. */
static void join(PfAtlas *atlas, int a, int b, PfVector gap)
{
    const float length = pf_distance(atlas->spots[a], gap) + pf_distance(atlas->spots[b], gap);
    float *known = &atlas->distances[a * atlas->n_spots + b];
    *known = atlas->distances[b * atlas->n_spots + a] = pf_lesser(*known, length);
}

static void claim(PfAtlas *atlas, GArray *queue, PfTile tile, int spot)
{
    const PfObstacles *solid = atlas->venue->terrain.solid;
    uint16_t *owner = &atlas->spot_of_tile[pf_tile_index(solid, tile)];
    if (*owner == UNCLAIMED) {
        *owner = (uint16_t)spot;
        g_array_append_val(queue, tile);
    } else if (*owner != spot) {
        join(atlas, *owner, spot, pf_tile_centre(solid, tile));
    }
}

/** Floods the floor from all spots at once, and joins those whose floods meet. */
static void share_floor(PfAtlas *atlas)
{
    static const PfTile STEPS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const PfObstacles *solid = atlas->venue->terrain.solid;
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(PfTile));
    for (int spot = 0; spot < atlas->n_spots; spot++)
        claim(atlas, queue, pf_tile_at(solid, atlas->spots[spot]), spot);
    for (guint i = 0; i < queue->len; i++) {
        const PfTile tile = g_array_index(queue, PfTile, i);
        for (size_t side = 0; side < G_N_ELEMENTS(STEPS); side++) {
            const PfTile next = {tile.x + STEPS[side].x, tile.y + STEPS[side].y};
            if (!pf_is_blocked(solid, next))
                claim(atlas, queue, next, atlas->spot_of_tile[pf_tile_index(solid, tile)]);
        }
    }
}

/** Floyd and Warshall's algorithm. */
static void find_distances(float *distances, int count)
{
    for (int via = 0; via < count; via++) {
        for (int from = 0; from < count; from++) {
            float *row = &distances[from * count];
            const float first_leg = row[via];
            for (int to = 0; first_leg < PF_ATLAS_FAR && to < count; to++)
                row[to] = pf_lesser(row[to], first_leg + distances[via * count + to]);
        }
    }
}

static void mark_reach(PfAtlas *atlas, PfVector pickup)
{
    const PfObstacles *solid = atlas->venue->terrain.solid;
    const PfTile first = pf_tile_at(solid, pf_along(pickup, (PfVector){1, 1}, -PF_PICKUP_REACH));
    const PfTile last = pf_tile_at(solid, pf_along(pickup, (PfVector){1, 1}, PF_PICKUP_REACH));
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            atlas->is_near_pickup[pf_tile_index(solid, (PfTile){x, y})] = true;
}

PfAtlas *pf_atlas_new(const PfVenue *venue)
{
    PfAtlas *atlas = g_new0(PfAtlas, 1);
    atlas->venue = venue;
    list_spots(atlas);

    const size_t n_tiles = (size_t)venue->level->width * venue->level->height;
    const int count = atlas->n_spots;
    atlas->is_near_pickup = g_new0(bool, n_tiles);
    atlas->spot_of_tile = g_new(uint16_t, n_tiles);
    atlas->distances = g_new(float, (size_t)count *(size_t)count);
    for (size_t i = 0; i < n_tiles; i++)
        atlas->spot_of_tile[i] = UNCLAIMED;
    for (int from = 0; from < count; from++)
        for (int to = 0; to < count; to++)
            atlas->distances[from * count + to] = from == to ? 0 : PF_ATLAS_FAR;
    share_floor(atlas);
    find_distances(atlas->distances, count);
    for (int i = 0; i < venue->n_pickups; i++)
        mark_reach(atlas, venue->pickups[i].at);
    return atlas;
}

void pf_atlas_free(PfAtlas *atlas)
{
    g_free(atlas->spot_of_tile);
    g_free(atlas->is_near_pickup);
    g_free(atlas->distances);
    g_free(atlas);
}
