/* What can be seen: a cone of view, and a table of the fixed points that show from each tile. */
#pragma once

#include "models/level/sim/space/obstacles.h"

typedef struct {
    PfVector eye, facing;
    float range;
    float cosine; /* Of half the angle of view. */
} PfView;

/** Leaves obstacles aside. */
static inline bool pf_view_contains(const PfView *view, PfVector point)
{
    const PfVector offset = pf_between(view->eye, point);
    const float ahead = pf_dot(offset, view->facing), squared = pf_dot(offset, offset);
    return squared < view->range * view->range &&
           ahead * fabsf(ahead) >= view->cosine * fabsf(view->cosine) * squared;
}

/** Obstacles are judged from the centre of the eye's tile, so that a table can hold the answer. */
static inline bool pf_shows_from(const PfObstacles *obstacles, PfTile from, PfVector point)
{
    return pf_line_is_clear(obstacles, pf_tile_centre(obstacles, from), point);
}

typedef struct PfSightTable PfSightTable;

/**
 * Tabulates pf_shows_from for the open tiles of @standing within @range of each point. A table
 * that would take more than @max_rays to fill is left empty, and looks cast their own rays, with
 * the same outcome. The obstacles must outlive the table.
 */
PfSightTable *pf_sight_table_new(const PfObstacles *opaque, const PfObstacles *standing,
                                 const PfVector *points, size_t n_points, float range,
                                 uint64_t max_rays);
void pf_sight_table_free(PfSightTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSightTable, pf_sight_table_free)

/** One viewer's latest look at a table. Most looks find just what the one before did. */
typedef struct PfSightQuery PfSightQuery;

PfSightQuery *pf_sight_query_new(const PfSightTable *table);
void pf_sight_query_free(PfSightQuery *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSightQuery, pf_sight_query_free)

/** Returns false only if the same points are in view as at the last look. */
bool pf_sight_query_look(PfSightQuery *query, const PfView *view);

/** Indexes of points, in rising order, with room for all. */
typedef struct {
    uint32_t *indexes;
    size_t count;
} PfPointList;

/**
 * Lists what has changed since the last call, or since pf_sight_query_forget. @come has all points
 * that have come into view, and maybe some that stayed. @gone has all that have left it, and maybe
 * some that are in @come or were not in view before.
 */
void pf_sight_query_changes(PfSightQuery *query, PfPointList *come, PfPointList *gone);
void pf_sight_query_forget(PfSightQuery *query);

/** Writes the indexes of the points in view, in rising order, and returns how many. */
size_t pf_sight_query_list(const PfSightQuery *query, uint32_t *seen);
