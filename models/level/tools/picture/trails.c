#include "models/level/tools/picture/trails.h"

#include <math.h>

enum { MOST_HUES = 7, ARROW_SPACING = 70 };

#define SURVIVED PF_RGB(0x1f6fd0)
#define DIED PF_RGB(0xd9480f)

PfTrail *pf_trail_new(void)
{
    PfTrail *trail = g_new0(PfTrail, 1);
    trail->points = g_array_new(false, false, sizeof(PfLevelPoint));
    return trail;
}

void pf_trail_free(void *data)
{
    PfTrail *trail = data;
    g_free(trail->label);
    g_array_unref(trail->points);
    g_free(trail);
}

/** A few trails get a hue each; a crowd is coloured by fate. */
static PfColour colour_of(const GPtrArray *trails, guint index)
{
    if (trails->len <= MOST_HUES)
        return pf_series_colour(index, trails->len);
    return ((PfTrail *)trails->pdata[index])->died ? DIED : SURVIVED;
}

static void trace_arrow(cairo_t *cairo, PfLevelPoint at, double angle, double size)
{
    const double dx = size * cos(angle), dy = size * sin(angle);
    cairo_move_to(cairo, at.x + dx, at.y + dy);
    cairo_line_to(cairo, at.x - dx * 0.8 - dy * 0.75, at.y - dy * 0.8 + dx * 0.75);
    cairo_line_to(cairo, at.x - dx * 0.35, at.y - dy * 0.35);
    cairo_line_to(cairo, at.x - dx * 0.8 + dy * 0.75, at.y - dy * 0.8 - dx * 0.75);
    cairo_close_path(cairo);
}

static PfLevelPoint point_of(const PfLevelView *view, const PfTrail *trail, guint index)
{
    return pf_view_point(view, g_array_index(trail->points, PfLevelPoint, index));
}

static void trace_arrows(const PfLevelView *view, const PfTrail *trail, double due, double size)
{
    for (guint i = 1; i < trail->points->len; i++) {
        const PfLevelPoint from = point_of(view, trail, i - 1), to = point_of(view, trail, i);
        const double dx = to.x - from.x, dy = to.y - from.y, length = fmax(hypot(dx, dy), 0);
        while (due < length) {
            const PfLevelPoint at = {from.x + dx * due / length, from.y + dy * due / length};
            trace_arrow(view->cairo, at, atan2(dy, dx), size);
            due += ARROW_SPACING;
        }
        due -= length;
    }
}

void pf_draw_trails(const PfLevelView *view, const GPtrArray *trails)
{
    cairo_t *cairo = view->cairo;
    const bool is_crowd = trails->len > MOST_HUES;
    const double opacity = is_crowd ? CLAMP(2.2 / sqrt(trails->len), 0.08, 0.7) : 0.9;
    const double weight =
        CLAMP(view->scale * view->level->width / 700, 0.65, 1) * (is_crowd ? 0.7 : 1);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cairo, 1.4 * weight);
    for (guint t = 0; t < trails->len; t++) {
        const PfTrail *trail = trails->pdata[t];
        for (guint i = 0; i < trail->points->len; i++) {
            const PfLevelPoint at = point_of(view, trail, i);
            if (isnan(at.x))
                cairo_new_sub_path(cairo);
            else
                cairo_line_to(cairo, at.x, at.y);
        }
        pf_set_colour(cairo, colour_of(trails, t), opacity);
        cairo_stroke(cairo);
        /* Staggered, so that trails which share a stretch do not hide each other's arrows. */
        trace_arrows(view, trail, 15 + ARROW_SPACING * (double)t / trails->len, 4.2 * weight);
        cairo_fill(cairo);
    }
}

static void draw_end(cairo_t *cairo, double x, double y, const PfKey *key)
{
    if (!key->symbol) {
        pf_draw_dot(cairo, x, y, 3.2, key->colour);
        return;
    }
    for (int coat = 0; coat < 2; coat++) {
        const PfColour colour = coat == 0 ? PF_PAPER : key->colour;
        pf_draw_line(cairo, x - 4, y - 4, x + 4, y + 4, coat == 0 ? 4 : 2, colour);
        pf_draw_line(cairo, x - 4, y + 4, x + 4, y - 4, coat == 0 ? 4 : 2, colour);
    }
}

void pf_draw_trail_ends(const PfLevelView *view, const GPtrArray *trails)
{
    for (guint t = 0; t < trails->len; t++) {
        const PfTrail *trail = trails->pdata[t];
        if (trail->points->len == 0)
            continue;
        const PfLevelPoint end = point_of(view, trail, trail->points->len - 1);
        draw_end(view->cairo, end.x, end.y,
                 &(PfKey){.colour = colour_of(trails, t), .symbol = trail->died});
    }
}

static void draw_stretch(cairo_t *cairo, double x, double y, const PfKey *key)
{
    pf_draw_line(cairo, x - 7, y, x + 7, y, 1.4, key->colour);
    trace_arrow(cairo, (PfLevelPoint){x + 1, y}, 0, 4.2);
    cairo_fill(cairo);
}

void pf_add_trail_keys(GArray *keys, const GPtrArray *trails, bool by_name)
{
    const PfKey ends[] = {{"stopped here", PF_INK, draw_end, false},
                          {"died here", PF_INK, draw_end, true}};
    const PfKey fates[] = {{"survived", SURVIVED, draw_stretch, 0},
                           {"died", DIED, draw_stretch, 0}};
    g_array_prepend_vals(keys, ends, G_N_ELEMENTS(ends));
    if (trails->len > MOST_HUES)
        g_array_prepend_vals(keys, fates, G_N_ELEMENTS(fates));
    for (guint i = 0; by_name && trails->len <= MOST_HUES && i < trails->len; i++) {
        const PfKey key = {((PfTrail *)trails->pdata[i])->label, colour_of(trails, i), draw_stretch,
                           0};
        g_array_insert_val(keys, i, key);
    }
}
