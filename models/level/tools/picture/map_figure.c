#include "models/level/tools/picture/map_figure.h"

#include "analysis/phrase.h"
#include "models/level/tools/picture/floor_marks.h"
#include "models/level/tools/picture/markers.h"
#include "models/level/tools/picture/trails.h"

#include <math.h>

/** The share of the squares in use that may lie beyond the end of the colours. */
static const double BEYOND_SCALE = 0.005;

typedef struct {
    const PfMapFigure *figure;
    const PfMarkers *markers;
    PfScale scale;
    double peak;          /* The largest value, either way from zero. */
    double width, height; /* Of the largest level, in metres. */
} Painter;

void pf_map_panel_clear(void *data)
{
    PfMapPanel *panel = data;
    g_free(panel->title);
    g_free(panel->grid);
    g_free(panel->by_entity);
    g_clear_pointer(&panel->trails, g_ptr_array_unref);
}

static int compare_numbers(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void collect_sizes(GArray *sizes, const double *values, size_t count)
{
    for (size_t i = 0; values != NULL && i < count; i++)
        if (isfinite(values[i]) && values[i] != 0)
            g_array_append_vals(sizes, &(double){fabs(values[i])}, 1);
}

/** Everyone stands on the start, so the few hottest squares would leave the rest too pale. */
static void fit_scale(Painter *painter)
{
    const PfMapFigure *figure = painter->figure;
    const bool is_grid = figure->panels[0].grid != NULL;
    g_autoptr(GArray) sizes = g_array_new(false, false, sizeof(double));
    for (const PfMapPanel *panel = figure->panels; panel < figure->panels + figure->n_panels;
         panel++) {
        collect_sizes(sizes, panel->grid, panel->columns * panel->rows);
        collect_sizes(sizes, panel->by_entity, panel->level->n_entities);
    }
    g_array_sort(sizes, compare_numbers);
    double high = 1;
    if (sizes->len > 0) {
        const guint beyond = is_grid ? (guint)(sizes->len * BEYOND_SCALE) : 0;
        painter->peak = g_array_index(sizes, double, sizes->len - 1);
        high = g_array_index(sizes, double, sizes->len - 1 - beyond);
    }
    if (figure->is_share && !figure->is_difference && !is_grid)
        high = 1;
    painter->scale = (PfScale){figure->is_difference ? PF_PALETTE_CHANGE : PF_PALETTE_HEAT,
                               figure->is_difference ? -high : 0, high,
                               .is_root = is_grid && !figure->is_difference};
}

static void draw_grid(const PfLevelView *view, const PfMapPanel *panel, const PfScale *scale)
{
    const double side = panel->grid_step * view->scale;
    const size_t size = panel->columns * panel->rows;
    g_autofree double *values = g_new(double, size);
    for (size_t i = 0; i < size; i++)
        values[i] = panel->grid[i] == 0 ? NAN : panel->grid[i];
    cairo_save(view->cairo);
    cairo_rectangle(view->cairo, view->left, view->top, view->level->width * view->scale,
                    view->level->height * view->scale);
    cairo_clip(view->cairo);
    pf_draw_field(
        view->cairo,
        (PfBox){view->left, view->top, (double)panel->columns * side, (double)panel->rows * side},
        &(PfRaster){values, panel->columns, panel->rows, scale, .fades = false});
    cairo_restore(view->cairo);
}

typedef struct {
    double size; /* First, for compare_numbers. */
    size_t square;
} Spot;

/** Each square in use as a dot that no symbol can cover, the strongest uppermost. */
static void draw_spots(const PfLevelView *view, const PfMapPanel *panel, const PfScale *scale)
{
    g_autoptr(GArray) spots = g_array_new(false, false, sizeof(Spot));
    for (size_t i = 0; i < panel->columns * panel->rows; i++)
        if (fabs(panel->grid[i]) > 0)
            g_array_append_vals(spots, &(Spot){fabs(panel->grid[i]), i}, 1);
    g_array_sort(spots, compare_numbers);
    const double radius = fmax(0.55 * panel->grid_step * view->scale, 1.5 * pf_marker_radius(view));
    for (guint i = 0; i < spots->len; i++) {
        const size_t square = g_array_index(spots, Spot, i).square;
        const size_t column = square % panel->columns, row = square / panel->columns;
        const PfLevelPoint at =
            pf_view_point(view, (PfLevelPoint){((double)column + 0.5) * panel->grid_step,
                                               ((double)row + 0.5) * panel->grid_step});
        cairo_new_path(view->cairo);
        cairo_arc(view->cairo, at.x, at.y, radius, 0, 2 * G_PI);
        pf_set_colour(view->cairo, pf_scale_colour(scale, panel->grid[square]), 1);
        cairo_fill(view->cairo);
    }
}

static char *value_label(const PfMapFigure *figure, const char *name, double value)
{
    const char *sign = figure->is_difference && value > 0 ? "+" : "";
    if (isnan(value))
        return g_strdup(name);
    if (figure->is_share)
        return g_strdup_printf("%s%.0f%% %s", sign, round(100 * value) + 0.0, name);
    return g_strdup_printf("%s%s %s", sign, pf_phrase_number(value).text, name);
}

/** The area of a disc, outside the symbol at its centre, grows with the value. */
static void draw_discs(const PfLevelView *view, const PfMapPanel *panel, const Painter *painter)
{
    const PfLevel *level = panel->level;
    const double least = 1.3 * pf_marker_radius(view), most = 3 * least;
    g_autofree double *radii = g_new(double, level->n_entities);
    g_auto(GStrv) names = g_new0(char *, level->n_entities + 1);
    for (size_t i = 0; i < level->n_entities; i++) {
        const double value = panel->by_entity[i];
        const double share = isnan(value) ? 0 : fabs(value) / painter->scale.high;
        const PfLevelPoint at = pf_view_point(view, level->entities[i].at);
        radii[i] = sqrt(least * least + share * (most * most - least * least));
        names[i] = value_label(painter->figure, level->entities[i].name, value);
        if (share == 0)
            continue;
        cairo_new_path(view->cairo);
        cairo_arc(view->cairo, at.x, at.y, radii[i], 0, 2 * G_PI);
        pf_set_colour(view->cairo, pf_scale_colour(&painter->scale, value), 0.9);
        cairo_fill_preserve(view->cairo);
        cairo_set_line_width(view->cairo, 0.6);
        pf_set_colour(view->cairo, PF_INK, 0.5);
        cairo_stroke(view->cairo);
    }
    pf_draw_entities(view, painter->markers);
    pf_draw_entity_names(view, (const char *const *)names, radii);
}

static void draw_panel(cairo_t *cairo, PfBox box, size_t index, const void *data)
{
    const Painter *painter = data;
    const PfMapPanel *panel = &painter->figure->panels[index];
    const PfLevelView view = {cairo, panel->level, box.x, box.y,
                              box.width / painter->width * panel->level->tile_size};
    pf_draw_floor(&view);
    if (panel->grid != NULL && !painter->figure->is_spotty)
        draw_grid(&view, panel, &painter->scale);
    pf_draw_walls(&view);
    if (panel->grid != NULL && painter->figure->is_spotty)
        draw_spots(&view, panel, &painter->scale);
    if (panel->trails != NULL)
        pf_draw_trails(&view, panel->trails);
    if (panel->by_entity != NULL)
        draw_discs(&view, panel, painter);
    else
        pf_draw_entities(&view, painter->markers);

    if (panel->trails != NULL)
        pf_draw_trail_ends(&view, panel->trails);
}

static char *footnote_of(const Painter *painter)
{
    const char *own = painter->figure->footnote ?: "";
    if (painter->peak == 0 && painter->figure->panels[0].trails == NULL)
        return g_strconcat("No value differs from zero. ", own, NULL);
    if (painter->peak <= painter->scale.high)
        return g_strdup(own);
    return g_strdup_printf("%s%sThe colours stop at %s; a few squares reach %s.", own,
                           *own != '\0' ? " " : "", pf_phrase_number(painter->scale.high).text,
                           pf_phrase_number(painter->peak).text);
}

bool pf_map_figure_save(const PfMapFigure *figure, const char *path, GError **error)
{
    g_assert(figure->n_panels > 0 && figure->n_panels <= PF_FIGURE_MAX_PANELS);
    const PfLevel *levels[PF_FIGURE_MAX_PANELS];
    const char *titles[PF_FIGURE_MAX_PANELS];
    Painter painter = {.figure = figure};
    for (size_t i = 0; i < figure->n_panels; i++) {
        levels[i] = figure->panels[i].level;
        titles[i] = figure->panels[i].title;
        painter.width = fmax(painter.width, levels[i]->width * levels[i]->tile_size);
        painter.height = fmax(painter.height, levels[i]->height * levels[i]->tile_size);
    }
    g_autoptr(PfMarkers) markers = pf_markers_new(levels, figure->n_panels);
    painter.markers = markers;
    fit_scale(&painter);
    const GPtrArray *trails = figure->panels[0].trails;
    if (trails != NULL)
        pf_add_trail_keys(markers->keys, trails, figure->n_panels == 1);

    g_autofree char *footnote = footnote_of(&painter);
    PfRuler across = {.caption = "x (m)", .high = painter.width};
    PfRuler down = {.caption = "y (m)", .low = painter.height};
    PfFigure page = {
        .title = figure->title,
        .subtitle = figure->subtitle,
        .footnote = *footnote != '\0' ? footnote : NULL,
        .legend = {.scale = trails == NULL ? &painter.scale : NULL,
                   .scale_caption = figure->caption,
                   .keys = (PfKey *)markers->keys->data,
                   .n_keys = markers->keys->len},
        .n_panels = figure->n_panels,
        .panel_titles = figure->n_panels > 1 ? titles : NULL,
        .draw_panel = draw_panel,
        .data = &painter,
    };
    pf_set_level_rulers(&page, levels[0], &across, &down);
    pf_size_map_panels(&page, painter.width, painter.height);
    return pf_figure_save(&page, path, error);
}
