/* Pictures of rooms: alone with their patterns, as a whole dungeon, or side by side. */
#pragma once

#include "analysis/draw/canvas.h"
#include "models/dungeon/sim/traversal.h"

/** Fits @room into @box. @score, which may be NULL, adds its patterns and flaws. */
void pf_draw_room(cairo_t *cairo, PfBox box, const PfRoom *room, const PfDungeonScore *score);

bool pf_score_picture(const PfDungeonScore *score, const char *title, const char *path,
                      GError **error);
bool pf_dungeon_picture(const PfDungeon *dungeon, const PfRoomOverrides *overrides,
                        const char *title, const char *path, GError **error);

typedef struct {
    PfRoom room;
    char caption[120];
    PfRoomSpot cell; /* Its column and row in the gallery. */
    double fitness;  /* Of one that comes from a result. */
} PfDungeonPanel;

/** Draws an array of PfDungeonPanel. */
bool pf_gallery_picture(const GArray *panels, const char *title, const char *subtitle,
                        const char *path, GError **error);

/** Gives the panels cells, in rows of a fitting length. */
void pf_gallery_arrange(GArray *panels);
