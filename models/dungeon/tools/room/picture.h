/* Pictures of rooms: alone with their patterns, as a whole dungeon, or side by side. */
#pragma once

#include "analysis/draw/canvas.h"
#include "models/dungeon/sim/tour.h"

/** Fits @room into @box. @score, which may be NULL, adds its patterns and flaws. */
void pf_draw_room(cairo_t *cairo, PfBox box, const PfRoom *room, const PfScore *score);

bool pf_score_picture(const PfScore *score, const char *title, const char *path, GError **error);
bool pf_dungeon_picture(const PfDungeon *dungeon, const PfWishes *wishes, const char *title,
                        const char *path, GError **error);

typedef struct {
    PfRoom room;
    char caption[120];
    PfSpot cell;    /* Its column and row in the gallery. */
    double fitness; /* Of one that comes from a result. */
} PfExhibit;

/** Draws an array of PfExhibit. */
bool pf_gallery_picture(const GArray *exhibits, const char *title, const char *subtitle,
                        const char *path, GError **error);

/** Gives the exhibits cells, in rows of a fitting length. */
void pf_gallery_arrange(GArray *exhibits);
