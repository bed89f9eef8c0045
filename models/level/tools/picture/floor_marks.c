#include "models/level/tools/picture/floor_marks.h"

#include "analysis/draw/text.h"
#include "models/level/tools/picture/palette.h"

#include <math.h>

enum { MOST_LINES = 60 };

static bool is_repeat(const PfLevel *level, const PfLevelLink *link)
{
    for (const PfLevelLink *earlier = level->links; earlier < link; earlier++)
        if (hypot(earlier->from.x - link->to.x, earlier->from.y - link->to.y) +
                hypot(earlier->to.x - link->from.x, earlier->to.y - link->from.y) <
            1)
            return true;
    return false;
}

/** A dot marks each exit, and each place where the ground goes on on another floor. */
static void draw_links(const PfLevelView *view)
{
    const PfLevel *level = view->level;
    const PfColour colour = pf_marker_shape("link").colour;
    cairo_t *cairo = view->cairo;
    size_t n_lines = 0;
    for (size_t i = 0; i < level->n_links; i++)
        n_lines += level->links[i].entity >= 0;
    for (size_t i = 0; i < level->n_links; i++) {
        const PfLevelLink *link = &level->links[i];
        const PfLevelPoint from = pf_view_point(view, link->from),
                           to = pf_view_point(view, link->to);
        pf_draw_dot(cairo, to.x, to.y, link->entity < 0 ? 1.3 : 2.2, colour);
        if (link->entity < 0 || n_lines > MOST_LINES || is_repeat(level, link))
            continue;
        const PfLevelPoint bend = {(from.x + to.x) / 2 + (to.y - from.y) / 10,
                                   (from.y + to.y) / 2 - (to.x - from.x) / 10};
        cairo_save(cairo);
        cairo_move_to(cairo, from.x, from.y);
        cairo_curve_to(cairo, bend.x, bend.y, bend.x, bend.y, to.x, to.y);
        cairo_set_dash(cairo, (double[]){3, 3}, 2, 0);
        cairo_set_line_width(cairo, 0.9);
        pf_set_colour(cairo, colour, 0.8);
        cairo_stroke(cairo);
        cairo_restore(cairo);
    }
}

void pf_draw_floor_marks(const PfLevelView *view)
{
    const PfLevel *level = view->level;
    draw_links(view);
    for (uint32_t i = 0; level->n_floors > 1 && i < level->n_floors; i++) {
        const PfLevelFloor *own = &level->floors[i];
        const PfLevelPoint corner = pf_view_point(view, (PfLevelPoint){own->left, own->top});
        const PfTextStyle style = {.size = 9.5,
                                   .colour = PF_INK,
                                   .is_bold = true,
                                   .max_width = fmax(own->width * view->scale, 30)};
        const double width = fmin(pf_text_width(own->name, style), style.max_width);
        const double top = fmax(corner.y - 13, view->top);
        pf_draw_box(view->cairo, (PfBox){corner.x, top, width + 6, 13}, PF_PAPER);
        pf_draw_text(view->cairo, corner.x + 3, top + 6.5, own->name, style);
    }
}

void pf_set_level_rulers(PfFigure *figure, const PfLevel *level, PfRuler *across, PfRuler *down)
{
    if (level->n_floors > 1)
        return;
    figure->x_ruler = across;
    figure->y_ruler = down;
    if (level->up == PF_UP_NONE)
        return;
    const double scale = across->is_whole ? level->tile_size : 1, top = level->origin_z;
    const double bottom = top - down->low * scale;
    *across = (PfRuler){
        .caption = "x (m)", .low = level->origin_x, .high = level->origin_x + across->high * scale};
    *down = level->up == PF_UP_Y ? (PfRuler){.caption = "z (m)", .low = -bottom, .high = -top}
                                 : (PfRuler){.caption = "y (m)", .low = bottom, .high = top};
}
