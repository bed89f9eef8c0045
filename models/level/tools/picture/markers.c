#include "models/level/tools/picture/markers.h"

#include "analysis/draw/text.h"
#include "models/level/tools/level_json.h"
#include "models/level/tools/picture/floor_marks.h"
#include "models/level/tools/picture/palette.h"

#include <math.h>

enum { MAX_TYPES_LISTED = 20, MAX_NAMES = 80, START = -1 };

static PfMarkerShape shape_of(int symbol)
{
    return pf_marker_shape(symbol == START ? "start" : pf_page_role((PfLevelRole)symbol));
}

static void trace_cross(cairo_t *cairo, double x, double y, double radius)
{
    static const double corners[][2] = {{-1, -2.6}, {1, -2.6}, {1, -1},    {2.6, -1},
                                        {2.6, 1},   {1, 1},    {1, 2.6},   {-1, 2.6},
                                        {-1, 1},    {-2.6, 1}, {-2.6, -1}, {-1, -1}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        cairo_line_to(cairo, x + corners[i][0] * radius / 2.6, y + corners[i][1] * radius / 2.6);
}

/** A rim of paper around a line of ink keeps a symbol clear on pale floor and on dark heat. */
static void finish_symbol(cairo_t *cairo, PfColour colour, double radius)
{
    cairo_close_path(cairo);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cairo, radius * 0.45);
    pf_set_colour(cairo, PF_PAPER, 0.9);
    cairo_stroke_preserve(cairo);
    pf_set_colour(cairo, colour, 1);
    cairo_fill_preserve(cairo);
    cairo_set_line_width(cairo, radius * 0.15);
    pf_set_colour(cairo, PF_INK, 1);
    cairo_stroke(cairo);
}

static void draw_symbol(cairo_t *cairo, PfLevelPoint at, const PfKey *key, double radius)
{
    const PfMarkerShape shape = shape_of(key->symbol);
    cairo_new_path(cairo);
    if (shape.inner == 0)
        trace_cross(cairo, at.x, at.y, radius);
    for (int i = 0; shape.inner > 0 && i < shape.corners; i++) {
        const double angle = 2 * G_PI * (shape.turn + i / shape.corners);
        const double reach = radius * shape.size * (i % 2 == 1 ? shape.inner : 1);
        cairo_line_to(cairo, at.x + reach * sin(angle), at.y - reach * cos(angle));
    }
    finish_symbol(cairo, key->colour, radius);
}

static void draw_start(cairo_t *cairo, PfLevelPoint at, double heading, double radius)
{
    draw_symbol(cairo, at, &(PfKey){.colour = shape_of(START).colour, .symbol = START}, radius);
    cairo_save(cairo);
    cairo_translate(cairo, at.x, at.y);
    cairo_scale(cairo, radius, radius);
    if (isnan(heading)) {
        cairo_arc(cairo, 0, 0, 0.5, 0, 2 * G_PI);
    } else {
        cairo_rotate(cairo, heading * G_PI / 180);
        cairo_move_to(cairo, 0, -0.95);
        cairo_line_to(cairo, 0.65, 0.7);
        cairo_line_to(cairo, 0, 0.3);
        cairo_line_to(cairo, -0.65, 0.7);
    }
    pf_set_colour(cairo, PF_PAPER, 1);
    cairo_fill(cairo);
    cairo_restore(cairo);
}

static void draw_key(cairo_t *cairo, double x, double y, const PfKey *key)
{
    if (key->symbol == START)
        draw_start(cairo, (PfLevelPoint){x, y}, NAN, 4.6);
    else
        draw_symbol(cairo, (PfLevelPoint){x, y}, key, 5);
}

static int compare_types(const void *first, const void *second)
{
    const PfLevelEntity *a = *(void *const *)first, *b = *(void *const *)second;
    return a->role != b->role ? (int)a->role - (int)b->role
                              : (int)a->type_index - (int)b->type_index;
}

/** The first entity of each type. */
static GPtrArray *find_types(const PfLevel *const *levels, size_t count)
{
    GPtrArray *firsts = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t l = 0; l < count; l++)
        for (size_t i = 0; i < levels[l]->n_entities; i++)
            if (g_hash_table_add(seen, (char *)levels[l]->entities[i].type))
                g_ptr_array_add(firsts, &levels[l]->entities[i]);
    g_ptr_array_sort(firsts, compare_types);
    return firsts;
}

/** Later types of a role, which are the stronger ones, get deeper shades. */
static PfColour shade_of(const GPtrArray *firsts, guint index)
{
    const PfLevelRole role = ((PfLevelEntity *)firsts->pdata[index])->role;
    double rank = 0, peers = 0;
    for (guint i = 0; i < firsts->len; i++) {
        peers += i != index && ((PfLevelEntity *)firsts->pdata[i])->role == role;
        rank = i == index ? peers : rank;
    }
    return pf_colour_mix(PF_PAPER, shape_of((int)role).colour,
                         peers > 0 ? 0.3 + 0.7 * rank / peers : 1);
}

PfMarkers *pf_markers_new(const PfLevel *const *levels, size_t count)
{
    PfMarkers *markers = g_new(PfMarkers, 1);
    markers->keys = g_array_new(false, false, sizeof(PfKey));
    markers->types = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    markers->labels = g_ptr_array_new_with_free_func(g_free);
    unsigned terrain = 0;
    for (size_t i = 0; i < count; i++) {
        terrain |= pf_terrain_in_use(levels[i]);
        if (levels[i]->has_start && markers->keys->len == 0)
            g_array_append_vals(markers->keys, &(PfKey){"start", PF_INK, draw_key, START}, 1);
    }
    g_autoptr(GPtrArray) firsts = find_types(levels, count);
    for (guint i = 0; i < MIN(firsts->len, MAX_TYPES_LISTED); i++) {
        const PfLevelEntity *entity = firsts->pdata[i];
        char *label = g_strdelimit(g_strdup(entity->type), "_", ' ');
        const PfKey key = {label, shade_of(firsts, i), draw_key, (int)entity->role};
        g_ptr_array_add(markers->labels, label);
        g_array_append_val(markers->keys, key);
        g_hash_table_insert(markers->types, (char *)entity->type, g_memdup2(&key, sizeof key));
    }
    pf_add_terrain_keys(markers->keys, terrain);
    return markers;
}

void pf_markers_free(PfMarkers *markers)
{
    if (markers == NULL)
        return;
    g_array_unref(markers->keys);
    g_hash_table_unref(markers->types);
    g_ptr_array_unref(markers->labels);
    g_free(markers);
}

double pf_marker_radius(const PfLevelView *view)
{
    const double area = view->level->width * view->scale * view->level->height * view->scale;
    const double roomy =
        fmin(sqrt(area) / 90, sqrt(area / (double)(view->level->n_entities + 1)) / 7);
    return CLAMP(roomy, 2.2, 6);
}

static PfKey key_of(const PfMarkers *markers, const PfLevelEntity *entity)
{
    const PfKey *key = g_hash_table_lookup(markers->types, entity->type);
    return key != NULL
               ? *key
               : (PfKey){.colour = shape_of((int)entity->role).colour, .symbol = (int)entity->role};
}

static void draw_reach(const PfLevelView *view, const PfLevelEntity *entity)
{
    cairo_t *cairo = view->cairo;
    const PfColour colour = shape_of((int)entity->role).colour;
    const PfLevelBox box = entity->area;
    if (entity->has_area) {
        const PfLevelPoint corner = pf_view_point(view, (PfLevelPoint){box.left, box.top});
        cairo_rectangle(cairo, corner.x, corner.y, (box.right - box.left) * view->scale,
                        (box.bottom - box.top) * view->scale);
        pf_set_colour(cairo, colour, 0.14);
        cairo_fill_preserve(cairo);
        cairo_new_sub_path(cairo);
    }
    for (size_t i = 0; i < entity->n_patrol; i++) {
        const PfLevelPoint point = pf_view_point(view, entity->patrol[i]);
        cairo_line_to(cairo, point.x, point.y);
    }
    if (entity->n_patrol > 2)
        cairo_close_path(cairo);
    pf_set_colour(cairo, colour, 0.85);
    cairo_stroke(cairo);
}

void pf_draw_entities(const PfLevelView *view, const PfMarkers *markers)
{
    const PfLevel *level = view->level;
    const double radius = pf_marker_radius(view);
    pf_draw_floor_marks(view);
    cairo_save(view->cairo);
    cairo_set_line_cap(view->cairo, CAIRO_LINE_CAP_BUTT);
    cairo_set_line_width(view->cairo, radius / 5);
    cairo_set_dash(view->cairo, (double[]){radius * 0.6, radius * 0.4}, 2, 0);
    for (size_t i = 0; i < level->n_entities; i++)
        draw_reach(view, &level->entities[i]);
    cairo_restore(view->cairo);
    for (size_t i = 0; i < level->n_entities; i++) {
        const PfKey key = key_of(markers, &level->entities[i]);
        draw_symbol(view->cairo, pf_view_point(view, level->entities[i].at), &key, radius);
    }
    if (level->has_start)
        draw_start(view->cairo, pf_view_point(view, level->start), level->heading,
                   fmax(radius, 3.5));
}

static bool is_free(const GArray *taken, PfBox box)
{
    for (guint i = 0; i < taken->len; i++) {
        const PfBox other = g_array_index(taken, PfBox, i);
        if (box.x < other.x + other.width && other.x < box.x + box.width &&
            box.y < other.y + other.height && other.y < box.y + box.height)
            return false;
    }
    return true;
}

static void draw_name(const PfLevelView *view, GArray *taken, PfLevelPoint at, double radius,
                      const char *name)
{
    const PfTextStyle style = {.size = 8.5, .colour = PF_INK, .max_width = 130};
    const double width = fmin(pf_text_width(name, style), style.max_width) + 4, height = 11;
    const PfLevelPoint end =
        pf_view_point(view, (PfLevelPoint){view->level->width, view->level->height});
    const PfLevelPoint corners[] = {{at.x + radius + 1, at.y - height / 2},
                                    {at.x - radius - 1 - width, at.y - height / 2},
                                    {at.x - width / 2, at.y + radius + 1},
                                    {at.x - width / 2, at.y - radius - 1 - height}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        const PfBox box = {corners[i].x, corners[i].y, width, height};
        if (box.x < view->left || box.y < view->top || box.x + width > end.x ||
            box.y + height > end.y || !is_free(taken, box))
            continue;
        cairo_rectangle(view->cairo, box.x, box.y, width, height);
        pf_set_colour(view->cairo, PF_PAPER, 0.8);
        cairo_fill(view->cairo);
        pf_draw_text(view->cairo, box.x + 2, box.y + height / 2, name, style);
        g_array_append_val(taken, box);
        return;
    }
}

void pf_draw_entity_names(const PfLevelView *view, const char *const *names, const double *radii)
{
    const PfLevel *level = view->level;
    if (level->n_entities > MAX_NAMES || pf_marker_radius(view) < 4.5)
        return;
    g_autoptr(GArray) taken = g_array_new(false, false, sizeof(PfBox));
    for (size_t i = 0; i < level->n_entities + level->has_start; i++) {
        const bool is_start = i == level->n_entities;
        const PfLevelPoint at =
            pf_view_point(view, is_start ? level->start : level->entities[i].at);
        const double radius = fmax(radii && !is_start ? radii[i] : 0, 1.3 * pf_marker_radius(view));
        const PfBox box = {at.x - radius, at.y - radius, 2 * radius, 2 * radius};
        g_array_append_val(taken, box);
    }
    for (size_t i = 0; i < level->n_entities; i++)
        draw_name(view, taken, pf_view_point(view, level->entities[i].at),
                  g_array_index(taken, PfBox, i).width / 2,
                  names != NULL ? names[i] : level->entities[i].name);
}
