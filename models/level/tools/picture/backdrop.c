#include "models/level/tools/picture/backdrop.h"

#include "models/level/tools/picture/palette.h"

#include <math.h>

#define FLOOR pf_map_colour("floor")
#define WALL pf_map_colour("wall")
#define WALL_EDGE pf_map_colour("edge")
#define OBSTACLE pf_map_colour("obstacle")
#define DARK pf_map_colour("shade")

/** Tiles smaller than half a pixel are sampled. */
static uint32_t stride_of(const PfLevelView *view)
{
    return (uint32_t)fmax(1, floor(0.5 / view->scale));
}

static void trace_tiles(const PfLevelView *view, bool (*test)(size_t tile, const void *data),
                        const void *data)
{
    const PfLevel *level = view->level;
    const uint32_t stride = stride_of(view);
    for (uint32_t y = 0; y < level->height; y += stride) {
        for (uint32_t x = 0; x < level->width; x += stride) {
            const uint32_t first = x;
            while (x < level->width && test((size_t)y * level->width + x, data))
                x += stride;
            if (x > first)
                cairo_rectangle(view->cairo, view->left + first * view->scale,
                                view->top + y * view->scale,
                                (MIN(x, level->width) - first) * view->scale,
                                MIN(stride, level->height - y) * view->scale);
        }
    }
}

void pf_draw_tiles(const PfLevelView *view, bool (*test)(size_t tile, const void *data),
                   const void *data, PfColour colour, double opacity)
{
    trace_tiles(view, test, data);
    pf_set_colour(view->cairo, colour, opacity);
    cairo_fill(view->cairo);
}

static bool is_wall(size_t tile, const void *level)
{
    return ((const PfLevel *)level)->tiles[tile] & PF_TILE_BLOCKS_SIGHT;
}

static bool is_obstacle(size_t tile, const void *level)
{
    return (((const PfLevel *)level)->tiles[tile] & PF_TILE_WALL) == PF_TILE_BLOCKS_WALKING;
}

static bool is_dark(size_t tile, const void *level)
{
    return ((const PfLevel *)level)->tiles[tile] & PF_TILE_DARK;
}

/** Whether just one of the tiles on either side of an edge has @flag. */
static bool parts(const PfLevel *level, uint8_t flag, bool is_upright, int64_t line, int64_t along)
{
    const uint8_t before =
        is_upright ? pf_level_tile(level, line - 1, along) : pf_level_tile(level, along, line - 1);
    const uint8_t after =
        is_upright ? pf_level_tile(level, line, along) : pf_level_tile(level, along, line);
    return (before ^ after) & flag;
}

static void trace_edges(const PfLevelView *view, uint8_t flag, bool is_upright)
{
    const PfLevel *level = view->level;
    const uint32_t lines = is_upright ? level->width : level->height;
    const uint32_t length = is_upright ? level->height : level->width;
    for (uint32_t line = 0; line <= lines; line++) {
        for (uint32_t along = 0; along < length; along++) {
            const uint32_t first = along;
            while (along < length && parts(level, flag, is_upright, line, along))
                along++;
            if (along == first)
                continue;
            const PfLevelPoint from = pf_view_point(view, is_upright ? (PfLevelPoint){line, first}
                                                                     : (PfLevelPoint){first, line});
            const double reach = (along - first) * view->scale;
            cairo_move_to(view->cairo, from.x, from.y);
            cairo_rel_line_to(view->cairo, is_upright ? 0 : reach, is_upright ? reach : 0);
        }
    }
}

static void outline(const PfLevelView *view, uint8_t flag, PfColour colour)
{
    if (stride_of(view) > 1)
        return;
    trace_edges(view, flag, false);
    trace_edges(view, flag, true);
    cairo_set_line_width(view->cairo, CLAMP(view->scale / 5, 0.35, 1.1));
    cairo_set_line_cap(view->cairo, CAIRO_LINE_CAP_SQUARE);
    pf_set_colour(view->cairo, colour, 1);
    cairo_stroke(view->cairo);
}

void pf_draw_floor(const PfLevelView *view)
{
    const PfLevel *level = view->level;
    pf_draw_box(
        view->cairo,
        (PfBox){view->left, view->top, level->width * view->scale, level->height * view->scale},
        FLOOR);
    pf_draw_tiles(view, is_dark, level, DARK, 1);
}

/** Heat hides the tint of dark floor, so hatching says it again on top. */
static void hatch_dark(const PfLevelView *view)
{
    const double width = view->level->width * view->scale,
                 height = view->level->height * view->scale;
    cairo_save(view->cairo);
    trace_tiles(view, is_dark, view->level);
    cairo_clip(view->cairo);
    for (int x = 0; x < width + height; x += 6) {
        cairo_move_to(view->cairo, view->left + x, view->top);
        cairo_rel_line_to(view->cairo, -height, height);
    }
    cairo_set_line_width(view->cairo, 0.5);
    pf_set_colour(view->cairo, WALL_EDGE, 0.4);
    cairo_stroke(view->cairo);
    cairo_restore(view->cairo);
}

void pf_draw_walls(const PfLevelView *view)
{
    hatch_dark(view);
    pf_draw_tiles(view, is_obstacle, view->level, OBSTACLE, 1);
    pf_draw_tiles(view, is_wall, view->level, WALL, 1);
    if (pf_terrain_in_use(view->level) & 1U << PF_TILE_BLOCKS_WALKING)
        outline(view, PF_TILE_BLOCKS_WALKING, pf_colour_mix(OBSTACLE, WALL_EDGE, 0.4));
    outline(view, PF_TILE_BLOCKS_SIGHT, WALL_EDGE);
}

unsigned pf_terrain_in_use(const PfLevel *level)
{
    unsigned used = 0;
    for (size_t i = 0; i < (size_t)level->width * level->height; i++)
        used |= 1U << (level->tiles[i] & PF_TILE_WALL ?: level->tiles[i] & PF_TILE_DARK);
    return used;
}

void pf_add_terrain_keys(GArray *keys, unsigned flags)
{
    const PfKey all[] = {
        {.label = "wall", .colour = WALL, .symbol = PF_TILE_WALL},
        {.label = "blocks walking only", .colour = OBSTACLE, .symbol = PF_TILE_BLOCKS_WALKING},
        {.label = "dark", .colour = DARK, .symbol = PF_TILE_DARK},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        if (flags & 1U << all[i].symbol)
            g_array_append_val(keys, all[i]);
}

void pf_size_map_panels(PfFigure *figure, double width, double height)
{
    /* Maps carry more detail than charts do. */
    pf_figure_size_panels(figure, width / height);
    const double scale = 1.2 * fmin(figure->panel_width / width, figure->panel_height / height);
    figure->panel_width = width * scale;
    figure->panel_height = height * scale;
}
