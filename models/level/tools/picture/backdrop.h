/* A level seen from above, in two coats: its floor, and what stands on the floor. */
#pragma once

#include "analysis/draw/figure.h"
#include "models/level/sim/level.h"

/** Where a level lies on the page. */
typedef struct {
    cairo_t *cairo;
    const PfLevel *level;
    double left, top;
    double scale; /* Points to a tile. */
} PfLevelView;

static inline PfLevelPoint pf_view_point(const PfLevelView *view, PfLevelPoint at)
{
    return (PfLevelPoint){view->left + at.x * view->scale, view->top + at.y * view->scale};
}

void pf_draw_floor(const PfLevelView *view);
void pf_draw_walls(const PfLevelView *view);

/** Fills the tiles for which @test holds. */
void pf_draw_tiles(const PfLevelView *view, bool (*test)(size_t tile, const void *data),
                   const void *data, PfColour colour, double opacity);

/** Adds a PfKey for each kind of terrain among @flags, the bits 1 << tile of the tiles in use. */
void pf_add_terrain_keys(GArray *keys, unsigned flags);
unsigned pf_terrain_in_use(const PfLevel *level);

/** Sizes the panels of @figure for maps of this shape, with the same scale on both sides. */
void pf_size_map_panels(PfFigure *figure, double width, double height);
