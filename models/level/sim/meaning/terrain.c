#include "models/level/sim/meaning/meaning.h"

#include "models/level/sim/meaning/brush.h"
#include "models/level/sim/meaning/filter.h"
#include "models/level/sim/words.h"

#include <math.h>
#include <string.h>

enum { MAX_CANDIDATES_LISTED = 20 };

/** The tiles of a level that a layer lies over. */
typedef struct {
    uint32_t left, top, right, bottom;
} Span;

static Span span_of(const PfLevel *level, const PfLayer *layer)
{
    const PfLevelPoint low = layer->corner;
    return (Span){
        (uint32_t)CLAMP(low.x, 0, level->width), (uint32_t)CLAMP(low.y, 0, level->height),
        (uint32_t)CLAMP(ceil(low.x + layer->width * layer->tile_size), 0, level->width),
        (uint32_t)CLAMP(ceil(low.y + layer->height * layer->tile_size), 0, level->height)};
}

static bool fill_all(PfBrush *brush, PfShapes shapes, PfLevelPoint offset, PfPlace place,
                     GError **error)
{
    for (size_t i = 0; i < shapes.count; i++)
        if (!pf_brush_fill(brush, shapes.items[i], offset))
            return pf_refuse(error, place,
                             "too many large shapes overlap; paint them on a tile layer instead");
    return true;
}

static bool fill_layer(PfBrush *brush, const PfMapFilter *filter, const PfLayer *layer,
                       GError **error)
{
    g_autofree bool *is_picked = g_new0(bool, layer->paints->len + 1);
    bool any = false;
    for (guint i = 0; i < layer->paints->len; i++) {
        is_picked[i + 1] = pf_map_filter_has_paint(filter, pf_layer_paint_at(layer, i));
        any |= is_picked[i + 1];
    }
    const bool by_shapes = pf_map_filter_wants_collision(filter);
    const Span span = span_of(brush->level, layer);
    for (uint32_t y = span.top; any && !by_shapes && y < span.bottom; y++)
        for (uint32_t x = span.left; x < span.right; x++)
            if (is_picked[pf_layer_sample(layer, x, y)])
                pf_brush_dab(brush, x, y);
    for (uint32_t i = 0; any && by_shapes && i < layer->width * layer->height; i++) {
        const uint32_t row = i / layer->width;
        const PfLevelPoint corner = {layer->corner.x + i % layer->width, layer->corner.y + row};
        if (is_picked[layer->tiles[i]] &&
            !fill_all(brush, pf_layer_paint_at(layer, layer->tiles[i] - 1)->collision, corner,
                      brush->level->place, error))
            return false;
    }
    return true;
}

/** An entity is no terrain just because it shares a layer with some. */
static bool fill_objects(PfBrush *brush, const PfMapFilter *filter, PfParsedLevel *parsed,
                         const PfLevelRequest *request, GError **error)
{
    for (guint i = 0; i < parsed->map->objects->len; i++) {
        const PfMapObject *object = pf_map_object_at(parsed->map, i);
        PfShape own = object->line.count > 0 ? object->line
                                             : (PfShape){object->outline, object->n_outline, false};
        if (own.count == 0 || !pf_map_filter_has_object(filter, object) ||
            (pf_map_filter_is_by_layer(filter) &&
             pf_parsed_level_is_entity(parsed, request, object)))
            continue;
        parsed->is_terrain[i] = true;
        const PfShapes shapes =
            pf_map_filter_wants_collision(filter) ? object->collision : (PfShapes){&own, 1};
        if (!fill_all(brush, shapes, (PfLevelPoint){0}, object->place, error))
            return false;
    }
    return true;
}

static PfPlace place_of(const PfMapSelector *selector)
{
    const PfAssignment parts[] = {selector->tiles,    selector->values, selector->tileset,
                                  selector->property, selector->type,   selector->layer};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (pf_is_given(parts[i]))
            return parts[i].place;
    return PF_NOWHERE;
}

static bool apply(PfParsedLevel *parsed, const PfLevelRequest *request,
                  const PfMapSelector *selector, PfBrush brush, GError **error)
{
    if (!pf_selector_is_given(selector))
        return true;
    g_autoptr(PfMapFilter) filter = pf_map_filter_new(selector, parsed->map, error);
    if (filter == NULL || !fill_objects(&brush, filter, parsed, request, error))
        return false;
    for (guint i = 0; i < parsed->map->layers->len; i++)
        if (pf_map_filter_has_layer(filter, parsed->map->layers->pdata[i]) &&
            !fill_layer(&brush, filter, parsed->map->layers->pdata[i], error))
            return false;
    if (brush.picked == 0 && brush.set == PF_TILE_WALL &&
        !pf_words_equal(selector->layer.text, "none"))
        pf_parsed_level_add_problem(
            parsed, place_of(selector),
            "level.walls picks no cell of %s; for a level without walls, set "
            "level.walls.layer to none",
            parsed->map->place.file);
    return true;
}

static void report_unclear_walls(PfParsedLevel *parsed)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(parsed->wall_candidates->len, MAX_CANDIDATES_LISTED); i++) {
        const PfWallCandidate *next = &g_array_index(parsed->wall_candidates, PfWallCandidate, i);
        pf_words_append(list, "%s '%s'", next->layer != NULL ? "layer" : "property",
                        next->layer != NULL ? next->layer : next->property);
    }
    pf_parsed_level_add_problem(
        parsed, parsed->map->place,
        "it is not clear what is a wall; set level.walls.layer (to none, if "
        "nothing is), .tiles or .property. Candidates: %s",
        list->len > 0 ? list->str : "none");
}

/** The user's choice of walls, or else the one that the map makes plain. */
static PfMapSelector choose_walls(PfParsedLevel *parsed)
{
    PfMapSelector walls = parsed->settings->walls;
    if (pf_selector_is_given(&walls) || parsed->map->knows_walls)
        return walls;
    pf_parsed_level_find_walls(parsed);
    if (parsed->walls == NULL) {
        report_unclear_walls(parsed);
        return walls;
    }
    walls.layer = (PfAssignment){.text = parsed->walls->layer, .place = parsed->map->place};
    walls.values = (PfAssignment){.text = parsed->walls->values, .place = parsed->map->place};
    walls.property = (PfAssignment){.text = parsed->walls->property, .place = parsed->map->place};
    return walls;
}

/** LDtk's layers differ in the size of their tiles. The walls' layer decides. */
static bool adopt_wall_grid(PfMap *map, const PfMapSelector *walls, GError **error)
{
    if (!pf_is_given(walls->layer))
        return true;
    g_autoptr(PfMapFilter) filter = pf_map_filter_new(walls, map, error);
    if (filter == NULL)
        return false;
    const PfLayer *finest = NULL;
    for (guint i = 0; i < map->layers->len; i++) {
        const PfLayer *layer = map->layers->pdata[i];
        if (layer->tiles != NULL && pf_map_filter_has_layer(filter, layer) &&
            (finest == NULL || layer->tile_size < finest->tile_size))
            finest = layer;
    }
    if (finest != NULL && finest->tile_size != 1)
        pf_map_adopt_grid(map, finest);
    return true;
}

static void close_sides(PfLevel *level, uint32_t x, uint32_t y, unsigned sides)
{
    enum { SOUTH = 1, WEST = 2, EAST = 4, NORTH = 8, BLOCKS = PF_TILE_BLOCKS_WALKING };
    if (level->edges == NULL)
        level->edges = g_malloc0((size_t)level->width * level->height);
    uint8_t *own = &level->edges[(size_t)y * level->width + x];
    *own |= (sides & EAST ? BLOCKS : 0) | (sides & SOUTH ? BLOCKS << PF_EDGE_SOUTH_SHIFT : 0);
    if (sides & WEST && x > 0)
        own[-1] |= BLOCKS;
    if (sides & NORTH && y > 0)
        *(own - level->width) |= BLOCKS << PF_EDGE_SOUTH_SHIFT;
}

static void copy_own_flags(PfLevel *level, const PfLayer *layer, uint8_t kept)
{
    const Span span = span_of(level, layer);
    for (uint32_t y = span.top; y < span.bottom; y++) {
        for (uint32_t x = span.left; x < span.right; x++) {
            const uint32_t content = pf_layer_sample(layer, x, y);
            const PfPaint *paint =
                content > 0 ? pf_layer_paint_at(layer, content - 1) : &(PfPaint){0};
            level->tiles[(size_t)y * level->width + x] = paint->flags & kept;
            if (paint->closed_sides != 0 && kept & PF_TILE_BLOCKS_WALKING)
                close_sides(level, x, y, paint->closed_sides);
        }
    }
}

/** Whatever lies between the maps of a world is wall. */
static void wall_off_gaps(PfLevel *level, const GArray *parts)
{
    const size_t size = (size_t)level->width * level->height;
    g_autofree bool *is_inside = g_new0(bool, size);
    for (guint i = 0; i < parts->len; i++) {
        const PfMapPart *part = &g_array_index(parts, PfMapPart, i);
        for (size_t y = part->top; y < part->top + part->height; y++)
            memset(&is_inside[y * level->width + part->left], true, part->width);
    }
    for (size_t i = 0; i < size; i++)
        level->tiles[i] = is_inside[i] ? level->tiles[i] : PF_TILE_WALL;
}

/** Tile ids or values without a layer of their own mean those of the walls' layer. */
static PfMapSelector within_walls(PfMapSelector selector, const PfMapSelector *walls)
{
    if (!pf_is_given(selector.layer) && !pf_words_equal(walls->layer.text, "none") &&
        (pf_is_given(selector.tiles) || pf_is_given(selector.values)))
        selector.layer = walls->layer;
    return selector;
}

static bool has_floor(const PfLevel *level)
{
    for (size_t i = 0; i < (size_t)level->width * level->height; i++)
        if (!(level->tiles[i] & PF_TILE_BLOCKS_WALKING))
            return true;
    return false;
}

bool pf_parsed_level_terrain(PfParsedLevel *parsed, const PfLevelRequest *request, GError **error)
{
    PfMap *map = parsed->map;
    const PfMapSelector walls = choose_walls(parsed);
    const PfMapSelector obstacles = within_walls(parsed->settings->obstacles, &walls);
    const PfMapSelector dark = within_walls(parsed->settings->dark, &walls);
    if (!adopt_wall_grid(map, &walls, error) ||
        !pf_map_join_parts(map, parsed->settings->tile_size, error))
        return false;

    PfLevel *level = parsed->level = pf_level_new(map->width, map->height);
    level->place = map->place;
    level->tile_size = parsed->settings->tile_size;
    pf_level_set_floors(level, (PfLevelFloor *)map->floors->data, map->n_floors,
                        map->floors->len - map->n_floors);
    parsed->is_terrain = g_new0(bool, map->objects->len + 1);
    for (guint i = 0; i < map->layers->len; i++)
        if (((PfLayer *)map->layers->pdata[i])->has_flags)
            copy_own_flags(level, map->layers->pdata[i],
                           map->knows_walls && pf_selector_is_given(&walls) ? PF_TILE_DARK
                                                                            : UINT8_MAX);
    const PfBrush low = {level, .set = PF_TILE_BLOCKS_WALKING, .clear = PF_TILE_BLOCKS_SIGHT};
    if (!apply(parsed, request, &walls, (PfBrush){level, .set = PF_TILE_WALL}, error) ||
        !apply(parsed, request, &obstacles, low, error) ||
        !apply(parsed, request, &dark, (PfBrush){level, .set = PF_TILE_DARK}, error))
        return false;
    if (map->parts->len > 1)
        wall_off_gaps(level, map->parts);
    const double parts = PF_LEVEL_SUBDIVISION;
    if (pf_level_count_edges(level) > 0 &&
        !pf_map_check_size(level->width * parts, level->height * parts, map->place, NULL))
        return pf_refuse(error, map->place,
                         "a map with walls between its cells can have a third of the usual width "
                         "and height; paint the thin walls on a tile layer instead");
    if (!has_floor(level))
        pf_parsed_level_add_problem(
            parsed, map->place,
            "every cell is a wall; say which ones are with level.walls.layer, "
            ".tiles or .values");
    return true;
}
