#include "models/level/meaning/meaning.h"

#include "models/level/meaning/filter.h"
#include "models/level/words.h"

#include <math.h>

enum { MAX_CANDIDATES_LISTED = 20 };

/** Steps of filling shapes, above which a map is refused: about a second's work. */
static const double MAX_SHAPE_WORK = 1e9;

/** Changes the cells that one selector picks. */
typedef struct {
    PfLevel *level;
    uint8_t set, clear;
    size_t picked;
} Brush;

static void dab(Brush *brush, uint32_t x, uint32_t y)
{
    uint8_t *cell = &brush->level->cells[(size_t)y * brush->level->width + x];
    *cell = (uint8_t)((*cell & ~brush->clear) | brush->set);
    brush->picked++;
}

static void fill_layer(Brush *brush, const PfMapFilter *filter, const PfLayer *layer)
{
    g_autofree bool *is_picked = g_new0(bool, layer->paints->len + 1);
    bool any = false;
    for (guint i = 0; i < layer->paints->len; i++) {
        is_picked[i + 1] = pf_map_filter_has_paint(filter, pf_layer_paint_at(layer, i));
        any |= is_picked[i + 1];
    }
    for (uint32_t y = 0; any && y < brush->level->height; y++)
        for (uint32_t x = 0; x < brush->level->width; x++)
            if (is_picked[pf_layer_sample(layer, x, y)])
                dab(brush, x, y);
}

/** The first cell whose centre is at or past @edge. */
static uint32_t first_cell_from(double edge, uint32_t limit)
{
    return (uint32_t)fmin(fmax(ceil(edge - 0.5), 0), limit);
}

static int compare_numbers(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void fill_shape(Brush *brush, const PfMapObject *shape)
{
    const PfLevel *level = brush->level;
    g_autofree double *crossings = g_new(double, shape->n_outline);
    const uint32_t end = first_cell_from(shape->area.bottom, level->height);
    for (uint32_t y = first_cell_from(shape->area.top, level->height); y < end; y++) {
        const double centre = y + 0.5;
        size_t count = 0;
        for (size_t i = 0, before = shape->n_outline - 1; i < shape->n_outline; before = i++) {
            const PfLevelPoint a = shape->outline[before], b = shape->outline[i];
            if ((a.y <= centre) != (b.y <= centre))
                crossings[count++] = a.x + (centre - a.y) / (b.y - a.y) * (b.x - a.x);
        }
        qsort(crossings, count, sizeof *crossings, compare_numbers);
        for (size_t i = 0; i + 1 < count; i += 2) {
            const uint32_t last = first_cell_from(crossings[i + 1], level->width);
            for (uint32_t x = first_cell_from(crossings[i], level->width); x < last; x++)
                dab(brush, x, y);
        }
    }
}

static bool fill_shapes(Brush *brush, const PfMapFilter *filter, PfSurvey *survey, GError **error)
{
    const PfMap *map = survey->map;
    double work = 0;
    for (guint i = 0; i < map->objects->len; i++) {
        const PfMapObject *object = pf_map_object_at(map, i);
        if (object->n_outline == 0 || !pf_map_filter_has_object(filter, object))
            continue;
        const PfLevelBox box = object->area;
        work += fmin(box.bottom - box.top, map->height) *
                (fmin(box.right - box.left, map->width) + 8.0 * (double)object->n_outline);
        if (work > MAX_SHAPE_WORK)
            return pf_refuse(error, object->place,
                             "too many large shapes overlap; paint them on a tile layer instead");
        survey->is_terrain[i] = true;
        fill_shape(brush, object);
    }
    return true;
}

static PfPlace place_of(const PfSelector *selector)
{
    const PfAssignment parts[] = {selector->tiles,    selector->values, selector->tileset,
                                  selector->property, selector->type,   selector->layer};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (pf_is_given(parts[i]))
            return parts[i].place;
    return PF_NOWHERE;
}

static bool apply(PfSurvey *survey, const PfSelector *selector, Brush brush, GError **error)
{
    if (!pf_selector_is_given(selector))
        return true;
    g_autoptr(PfMapFilter) filter = pf_map_filter_new(selector, survey->map, error);
    if (filter == NULL || !fill_shapes(&brush, filter, survey, error))
        return false;
    for (guint i = 0; i < survey->map->layers->len; i++)
        if (pf_map_filter_has_layer(filter, survey->map->layers->pdata[i]))
            fill_layer(&brush, filter, survey->map->layers->pdata[i]);
    if (brush.picked == 0 && brush.set == PF_CELL_WALL &&
        !pf_words_equal(selector->layer.text, "none"))
        pf_survey_add_problem(survey, place_of(selector),
                              "level.walls picks no cell of %s; for a level without walls, set "
                              "level.walls.layer to none",
                              survey->map->place.file);
    return true;
}

static void report_unclear_walls(PfSurvey *survey)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(survey->wall_candidates->len, MAX_CANDIDATES_LISTED); i++) {
        const PfWallCandidate *next = &g_array_index(survey->wall_candidates, PfWallCandidate, i);
        pf_words_append(list, "%s '%s'", next->layer != NULL ? "layer" : "property",
                        next->layer != NULL ? next->layer : next->property);
    }
    pf_survey_add_problem(survey, survey->map->place,
                          "it is not clear what is a wall; set level.walls.layer (to none, if "
                          "nothing is), .tiles or .property. Candidates: %s",
                          list->len > 0 ? list->str : "none");
}

/** The user's choice of walls, or else the one that the map makes plain. */
static PfSelector choose_walls(PfSurvey *survey)
{
    PfSelector walls = survey->settings->walls;
    if (pf_selector_is_given(&walls) || survey->map->knows_walls)
        return walls;
    pf_survey_find_walls(survey);
    if (survey->walls == NULL) {
        report_unclear_walls(survey);
        return walls;
    }
    walls.layer = (PfAssignment){.text = survey->walls->layer, .place = survey->map->place};
    walls.values = (PfAssignment){.text = survey->walls->values, .place = survey->map->place};
    walls.property = (PfAssignment){.text = survey->walls->property, .place = survey->map->place};
    return walls;
}

/** LDtk's layers differ in the size of their cells. The walls' layer decides. */
static bool adopt_wall_grid(PfMap *map, const PfSelector *walls, GError **error)
{
    if (!pf_is_given(walls->layer))
        return true;
    g_autoptr(PfMapFilter) filter = pf_map_filter_new(walls, map, error);
    if (filter == NULL)
        return false;
    const PfLayer *finest = NULL;
    for (guint i = 0; i < map->layers->len; i++) {
        const PfLayer *layer = map->layers->pdata[i];
        if (layer->cells != NULL && pf_map_filter_has_layer(filter, layer) &&
            (finest == NULL || layer->cell_size < finest->cell_size))
            finest = layer;
    }
    if (finest != NULL && finest->cell_size != 1)
        pf_map_adopt_grid(map, finest);
    return true;
}

static void copy_own_flags(PfLevel *level, const PfLayer *layer, uint8_t kept)
{
    for (size_t i = 0; i < (size_t)level->width * level->height; i++)
        level->cells[i] = pf_layer_paint_at(layer, layer->cells[i] - 1)->flags & kept;
}

/** Tile ids or values without a layer of their own mean those of the walls' layer. */
static PfSelector within_walls(PfSelector selector, const PfSelector *walls)
{
    if (!pf_is_given(selector.layer) && !pf_words_equal(walls->layer.text, "none") &&
        (pf_is_given(selector.tiles) || pf_is_given(selector.values)))
        selector.layer = walls->layer;
    return selector;
}

static bool has_floor(const PfLevel *level)
{
    for (size_t i = 0; i < (size_t)level->width * level->height; i++)
        if (!(level->cells[i] & PF_CELL_BLOCKS_WALKING))
            return true;
    return false;
}

bool pf_survey_terrain(PfSurvey *survey, GError **error)
{
    PfMap *map = survey->map;
    const PfSelector walls = choose_walls(survey);
    const PfSelector obstacles = within_walls(survey->settings->obstacles, &walls);
    const PfSelector dark = within_walls(survey->settings->dark, &walls);
    if (!adopt_wall_grid(map, &walls, error))
        return false;

    PfLevel *level = survey->level = pf_level_new(map->width, map->height);
    level->place = map->place;
    survey->is_terrain = g_new0(bool, map->objects->len + 1);
    if (map->knows_walls)
        copy_own_flags(level, map->layers->pdata[0],
                       pf_selector_is_given(&walls) ? PF_CELL_DARK : UINT8_MAX);
    const Brush low = {level, .set = PF_CELL_BLOCKS_WALKING, .clear = PF_CELL_BLOCKS_SIGHT};
    if (!apply(survey, &walls, (Brush){level, .set = PF_CELL_WALL}, error) ||
        !apply(survey, &obstacles, low, error) ||
        !apply(survey, &dark, (Brush){level, .set = PF_CELL_DARK}, error))
        return false;
    if (!has_floor(level))
        pf_survey_add_problem(survey, map->place,
                              "every cell is a wall; say which ones are with level.walls.layer, "
                              ".tiles or .values");
    return true;
}
