#include "models/level/tools/describe/summary.h"

#include "analysis/phrase.h"
#include "models/level/tools/picture/floor_marks.h"
#include "models/level/tools/picture/markers.h"

#include <math.h>

#define CUT_OFF PF_RGB(0xf9d5d0)

typedef struct {
    const PfLevelSummary *summary;
    const PfMarkers *markers;
} Drawing;

static bool is_cut_off(size_t tile, const void *summary)
{
    return ((const PfLevelSummary *)summary)->is_cut_off[tile];
}

static void draw_ring(cairo_t *cairo, double x, double y, const PfKey *key)
{
    cairo_new_path(cairo);
    cairo_arc(cairo, x, y, key->symbol, 0, 2 * G_PI);
    cairo_set_line_width(cairo, 1.2);
    pf_set_colour(cairo, key->colour, 1);
    cairo_stroke(cairo);
}

#define UNMAPPED_KEY ((PfKey){"object not mapped", PF_MUTED, draw_ring, 3})
#define UNREACHABLE_KEY ((PfKey){"unreachable entity", PF_RGB(0xd1172b), draw_ring, 8})

static void draw_panel(cairo_t *cairo, PfBox box, size_t index G_GNUC_UNUSED, const void *data)
{
    const Drawing *drawing = data;
    const PfParsedLevel *parsed = drawing->summary->parsed;
    const PfLevelView view = {cairo, parsed->level, box.x, box.y, box.width / parsed->level->width};
    pf_draw_floor(&view);
    pf_draw_tiles(&view, is_cut_off, drawing->summary, CUT_OFF, 1);
    const PfLevel *played = drawing->summary->played;
    pf_draw_walls(&(PfLevelView){cairo, played, box.x, box.y, box.width / played->width});
    for (guint i = 0; i < parsed->unmapped->len; i++) {
        const PfLevelPoint at =
            pf_view_point(&view, g_array_index(parsed->unmapped, PfLevelPoint, i));
        draw_ring(cairo, at.x, at.y, &UNMAPPED_KEY);
    }
    pf_draw_entities(&view, drawing->markers);
    for (guint i = 0; i < drawing->summary->unreachable->len; i++) {
        const PfLevelEntity *entity = drawing->summary->unreachable->pdata[i];
        const PfLevelPoint at = pf_view_point(&view, entity->at);
        draw_ring(cairo, at.x, at.y, &UNREACHABLE_KEY);
    }
    pf_draw_entity_names(&view, NULL, NULL);
}

bool pf_level_summary_draw(const PfLevelSummary *summary, const char *path, GError **error)
{
    const PfParsedLevel *parsed = summary->parsed;
    const PfLevel *level = parsed->level;
    g_autoptr(PfMarkers) markers = pf_markers_new(&level, 1);
    if (summary->cut_off_tiles > 0)
        g_array_append_vals(markers->keys, &(PfKey){.label = "unreachable floor", CUT_OFF}, 1);
    if (summary->unreachable->len > 0)
        g_array_append_vals(markers->keys, &UNREACHABLE_KEY, 1);
    if (parsed->unmapped->len > 0)
        g_array_append_vals(markers->keys, &UNMAPPED_KEY, 1);

    g_autofree char *file = g_filename_display_basename(level->place.file);
    g_autofree char *title =
        g_strconcat(file, parsed->map->name != NULL ? ": " : NULL, parsed->map->name, NULL);
    g_autofree char *subtitle =
        level->n_floors > 1 || level->up != PF_UP_NONE
            ? pf_level_size_text(level)
            : g_strdup_printf("%u × %u cells of %g m, %s of them blocked; %s %s", level->width,
                              level->height, level->tile_size, pf_count_text(summary->walls).text,
                              pf_count_text(level->n_entities).text,
                              level->n_entities == 1 ? "entity" : "entities");
    PfRuler across = {.caption = "x (cells)", .high = level->width, .is_whole = true};
    PfRuler down = {.caption = "y (cells)", .low = level->height, .is_whole = true};
    PfFigure figure = {
        .title = title,
        .subtitle = subtitle,
        .footnote =
            parsed->problems->len > 0 ? ((GError *)parsed->problems->pdata[0])->message : NULL,
        .legend = {.keys = (PfKey *)markers->keys->data, .n_keys = markers->keys->len},
        .n_panels = 1,
        .draw_panel = draw_panel,
        .data = &(Drawing){summary, markers},
    };
    pf_set_level_rulers(&figure, level, &across, &down);
    pf_size_map_panels(&figure, level->width, level->height);
    return pf_figure_save(&figure, path, error);
}
