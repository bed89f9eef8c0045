#include "models/explore/tools/findings/likeness.h"

#include <stdlib.h>

enum {
    N_RAYS = 32,
    MOST_DIFFERING = N_RAYS / 8, /* A door or a pillar more does not make another room. */
    DEEPEST = 255,               /* A ray that meets nothing. */
    N_VIEWPOINTS = 400,
    MOST_COPIES = 100,
};

/** How far the eye gets in each direction, in 255ths of the range of sight. */
typedef struct {
    uint8_t depths[N_RAYS];
} Outline;

typedef struct {
    const PfExploreFloor *walkable;
    float range;
    GArray *points;   /* Of PfVector. */
    GArray *outlines; /* Of Outline, one for each point. */
} Views;

static void gather_views(Views *views)
{
    const PfExploreFloor *walkable = views->walkable;
    PfVector directions[N_RAYS];
    for (size_t ray = 0; ray < N_RAYS; ray++)
        directions[ray] = pf_turn(((double)ray + 0.5) * 360 / N_RAYS);
    const int stride = (int)ceil(sqrt((double)walkable->n_floor / PF_MOST_VIEWS));
    for (size_t i = 0; i < walkable->n_tiles; i++) {
        const PfTile tile = pf_floor_tile(walkable, i);
        if (tile.x % stride != 0 || tile.y % stride != 0 || !pf_floor_is_floor(walkable, tile))
            continue;
        const PfVector eye = pf_floor_centre(walkable, i);
        Outline outline;
        for (size_t ray = 0; ray < N_RAYS; ray++) {
            const float depth =
                pf_cast_ray(walkable->world->terrain.opaque, eye, directions[ray], views->range);
            outline.depths[ray] = (uint8_t)lroundf(DEEPEST * depth / views->range);
        }
        g_array_append_val(views->points, eye);
        g_array_append_val(views->outlines, outline);
    }
}

/** Open ground looks the same everywhere, but nobody built it twice. */
static bool is_enclosed(const Outline *outline)
{
    int walls = 0;
    for (size_t ray = 0; ray < N_RAYS; ray++)
        walls += outline->depths[ray] < DEEPEST;
    return 2 * walls > N_RAYS;
}

static bool is_within(const Outline *outline, const Outline *nearest, const Outline *farthest)
{
    uint8_t differing = 0;
    for (size_t ray = 0; ray < N_RAYS; ray++)
        differing += (uint8_t)((outline->depths[ray] < nearest->depths[ray]) |
                               (outline->depths[ray] > farthest->depths[ray]));
    return differing <= MOST_DIFFERING;
}

static bool is_apart(const Views *views, PfVector point, const PfVector *others, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (pf_line_is_clear(views->walkable->world->terrain.opaque, point, others[i]) &&
            pf_is_within(point, others[i], views->range))
            return false;
    return true;
}

/** The eye tells two depths apart when they differ by a tenth. */
static uint32_t count_copies(const Views *views, guint index)
{
    const Outline *outlines = (const Outline *)views->outlines->data;
    if (!is_enclosed(&outlines[index]))
        return 1;
    Outline nearest, farthest;
    for (size_t ray = 0; ray < N_RAYS; ray++) {
        const int depth = outlines[index].depths[ray], slack = depth / 10 + 1;
        nearest.depths[ray] = (uint8_t)MAX(depth - slack, 0);
        farthest.depths[ray] = (uint8_t)MIN(depth + slack, DEEPEST);
    }
    const PfVector *points = (const PfVector *)views->points->data;
    PfVector copies[MOST_COPIES] = {points[index]};
    uint32_t count = 1;
    for (guint i = 0; i < views->points->len && count < MOST_COPIES; i++)
        if (is_within(&outlines[i], &nearest, &farthest) &&
            is_apart(views, points[i], copies, count))
            copies[count++] = points[i];
    return count;
}

static bool sees_landmark(const Views *views, PfVector eye)
{
    const PfExploreWorld *world = views->walkable->world;
    for (uint32_t i = 0; i < world->n_entities; i++) {
        const PfLevelRole role = world->level->entities[i].role;
        const PfVector face = world->entities[i].face;
        if ((role == PF_ROLE_LANDMARK || role == PF_ROLE_GOAL) &&
            pf_is_within(eye, face, views->range) &&
            pf_line_is_clear(world->terrain.opaque, eye, face))
            return true;
    }
    return false;
}

GArray *pf_viewpoints_of(const PfExploreFloor *walkable, double sight_range)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfVector));
    g_autoptr(GArray) outlines = g_array_new(FALSE, FALSE, sizeof(Outline));
    Views views = {walkable, (float)fmax(sight_range, walkable->level->tile_size), points,
                   outlines};
    gather_views(&views);
    GArray *viewpoints = g_array_new(FALSE, FALSE, sizeof(PfExploreViewpoint));
    for (guint i = 0; i < N_VIEWPOINTS && points->len > 0; i++) {
        /* Steps of the golden ratio fall in with no period of the level's own. */
        const guint index = (guint)(fmod(i * 0.6180339887498949, 1) * points->len);
        const PfVector at = g_array_index(points, PfVector, index);
        const PfExploreViewpoint viewpoint = {at, count_copies(&views, index),
                                              sees_landmark(&views, at)};
        g_array_append_val(viewpoints, viewpoint);
    }
    return viewpoints;
}
