/* A picture of one or more levels, each with something laid over it. */
#pragma once

#include "models/level/tools/picture/backdrop.h"

/** Where one player went. */
typedef struct {
    char *label;
    GArray *points; /* Of PfLevelPoint; one that is NAN stands for a link. */
    bool died;
} PfTrail;

PfTrail *pf_trail_new(void);
void pf_trail_free(void *trail);

/** Any of the three overlays may be absent. */
typedef struct {
    char *title;
    const PfLevel *level;

    double *grid; /* Row by row from the top left; NAN where there is nothing to show. */
    size_t columns, rows;
    double grid_step; /* The side of one of its squares, in the level's tiles. */

    double *by_entity; /* In the level's order; NAN where there is none. */
    GPtrArray *trails;
} PfMapPanel;

void pf_map_panel_clear(void *panel);

typedef struct {
    const char *title, *subtitle, *footnote;
    const PfMapPanel *panels;
    size_t n_panels;
    const char *caption; /* Of the values. */
    bool is_difference;
    bool is_spotty; /* The grid counts what happens at entities, whose symbols would hide it. */
    bool is_share;  /* Values are fractions of the players. */
} PfMapFigure;

/** All panels share one scale of length and one of colour. */
bool pf_map_figure_save(const PfMapFigure *figure, const char *path, GError **error);
