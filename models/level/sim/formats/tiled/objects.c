#include "models/level/sim/formats/tiled/tiled.h"

#include "common/base/portable_math.h"

#include <math.h>
#include <string.h>

enum { ELLIPSE_CORNERS = 64 };

typedef struct {
    const PfLayer *layer;
    const json_t *source;
} Indexed;

/** An object, with what its template and its tile supply. */
typedef struct {
    const PfTiled *tiled;
    const json_t *own, *template;
    bool is_tile;
    PfTiledTile tile;
    PfLevelPoint origin, size; /* In pixels. */
    PfLevelPoint corner;       /* Of its layer, in the map's tiles. */
    double cosine, sine;
    PfPlace place;
} Object;

static const json_t *holder_of(const Object *object, const char *key)
{
    return json_object_get(object->own, key) != NULL ? object->own : object->template;
}

static const json_t *get(const Object *object, const char *key)
{
    return json_object_get(holder_of(object, key), key);
}

static double number_of(const Object *object, const char *key)
{
    return pf_member_number(holder_of(object, key), key, 0);
}

static bool has(const Object *object, const char *key)
{
    return get(object, key) != NULL && !json_is_false(get(object, key));
}

/** Without a size of its own, a tile object is as large as its tileset's tiles. */
static bool take_tile(Object *object, const PfTiledFile *user, uint32_t gid, GError **error)
{
    if (!pf_tiled_find_tile(user, gid, object->place, &object->tile, error))
        return false;
    const PfLevelPoint size = pf_tiled_tile_size(object->tiled, &object->tile);
    object->size = (PfLevelPoint){object->size.x != 0 ? object->size.x : size.x,
                                  object->size.y != 0 ? object->size.y : size.y};
    return true;
}

static bool resolve(PfTiled *tiled, const Indexed *entry, Object *object, GError **error)
{
    *object = (Object){.tiled = tiled, .own = entry->source};
    object->place = pf_element_place(entry->source, tiled->map->place);
    const char *reference = pf_member_text(entry->source, "template");
    const PfTiledFile *template = NULL;
    if (*reference != '\0') {
        template = pf_tiled_open_template(tiled, reference, object->place, error);
        if (template == NULL)
            return false;
        object->template = json_object_get(template->root, "object")
                               ?: json_array_get(json_object_get(template->root, "objects"), 0);
        if (object->template == NULL)
            return pf_refuse(error, template->place, "this template holds no object");
    }
    object->origin = (PfLevelPoint){number_of(object, "x"), number_of(object, "y")};
    object->size = (PfLevelPoint){number_of(object, "width"), number_of(object, "height")};
    object->corner = (PfLevelPoint){entry->layer->corner.x - (double)tiled->map->left,
                                    entry->layer->corner.y - (double)tiled->map->top};
    const double gid = number_of(object, "gid"), degrees = number_of(object, "rotation");
    if (!(gid >= 0 && gid <= UINT32_MAX && fabs(degrees) < 1e6))
        return pf_refuse(error, object->place, "an object's gid or rotation is not valid");
    /* Right angles must be exact, or an edge on a tile's centre could fall to either side. */
    const bool is_square = fmod(degrees, 90) == 0;
    object->cosine = pf_cos(degrees * G_PI / 180);
    object->sine = pf_sin(degrees * G_PI / 180);
    object->cosine = is_square ? round(object->cosine) : object->cosine;
    object->sine = is_square ? round(object->sine) : object->sine;

    const uint32_t tile = (uint32_t)gid & PF_TILED_GID_MASK;
    const bool is_inherited = template != NULL && holder_of(object, "gid") != object->own;
    object->is_tile = tile != 0;
    return !object->is_tile ||
           take_tile(object, is_inherited ? template : tiled->main, tile, error);
}

/** From pixels relative to the object, before it is turned, to the map's tiles. */
static PfLevelPoint locate(const Object *object, double x, double y)
{
    const PfLevelPoint tile = object->tiled->tile;
    /* On an isometric map, both axes are measured in the tile's height. */
    const double across = object->tiled->is_isometric ? tile.y : tile.x;
    return (PfLevelPoint){
        object->corner.x + (object->origin.x + x * object->cosine - y * object->sine) / across,
        object->corner.y + (object->origin.y + x * object->sine + y * object->cosine) / tile.y};
}

/** The top left corner of a tile object, which hangs from its tileset's anchor. */
static PfLevelPoint top_left(const Object *object)
{
    if (!object->is_tile)
        return (PfLevelPoint){0};
    const char *anchor = pf_member_text(object->tile.tileset, "objectalignment");
    if (*anchor == '\0' || strcmp(anchor, "unspecified") == 0)
        anchor = "bottomleft";
    const double x = strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 1 : 0.5;
    const double y = strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? 1 : 0.5;
    return (PfLevelPoint){-x * object->size.x, -y * object->size.y};
}

/** A corner of an ellipse or a capsule, in shares of its sides. */
static PfLevelPoint round_corner(const Object *object, int corner)
{
    const double angle = 2 * G_PI * corner / ELLIPSE_CORNERS;
    const double cosine = pf_cos(angle), sine = pf_sin(angle);
    if (has(object, "ellipse"))
        return (PfLevelPoint){(1 + cosine) / 2, (1 + sine) / 2};
    const double radius = fmin(object->size.x, object->size.y) / 2;
    const double u = radius / object->size.x, v = radius / object->size.y;
    return (PfLevelPoint){(cosine > 0 ? 1 - u : u) + u * cosine, (sine > 0 ? 1 - v : v) + v * sine};
}

static GArray *trace_shape(const Object *object)
{
    GArray *points = g_array_new(false, false, sizeof(PfLevelPoint));
    const json_t *listed = get(object, "polygon") ?: get(object, "polyline");
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const json_t *pair = json_array_get(listed, i);
        const PfLevelPoint point =
            locate(object, pf_member_number(pair, "x", NAN), pf_member_number(pair, "y", NAN));
        g_array_append_val(points, point);
    }
    const PfLevelPoint from = top_left(object), size = object->size;
    if (listed != NULL || (size.x == 0 && size.y == 0) || has(object, "text") ||
        (object->is_tile && object->tiled->is_isometric))
        return points;
    const bool is_round =
        (has(object, "ellipse") || has(object, "capsule")) && size.x * size.y != 0;
    for (int i = 0; i < (is_round ? ELLIPSE_CORNERS : 4); i++) {
        const PfLevelPoint at =
            is_round ? round_corner(object, i) : (PfLevelPoint){i == 1 || i == 2, i >= 2};
        const PfLevelPoint point = locate(object, from.x + at.x * size.x, from.y + at.y * size.y);
        g_array_append_val(points, point);
    }
    return points;
}

static bool bound(const Object *object, const GArray *points, PfLevelBox *box, GError **error)
{
    *box = (PfLevelBox){INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (guint i = 0; i < MAX(points->len, 1); i++) {
        const PfLevelPoint at =
            points->len > 0 ? g_array_index(points, PfLevelPoint, i) : locate(object, 0, 0);
        if (!(fabs(at.x) + fabs(at.y) < 1e12))
            return pf_refuse(error, object->place, "object '%s' has no valid position or size",
                             pf_member_text(object->own, "name"));
        *box = (PfLevelBox){fmin(box->left, at.x), fmin(box->top, at.y), fmax(box->right, at.x),
                            fmax(box->bottom, at.y)};
    }
    return true;
}

static bool read_shape(const Object *object, PfMapObject *made, GError **error)
{
    PfMap *map = object->tiled->map;
    g_autoptr(GArray) shape = trace_shape(object);
    const PfLevelPoint *points = (const PfLevelPoint *)shape->data;
    if (!bound(object, shape, &made->area, error))
        return false;
    made->at = (PfLevelPoint){(made->area.left + made->area.right) / 2,
                              (made->area.top + made->area.bottom) / 2};
    if (shape->len == 0)
        return true;
    PfLevelPoint *kept = pf_map_points(map, shape->len, error);
    if (kept == NULL)
        return false;
    memcpy(kept, points, shape->len * sizeof *points);
    if (has(object, "polyline")) {
        const PfLevelPoint last = points[shape->len - 1];
        const bool is_loop = shape->len > 2 && last.x == points[0].x && last.y == points[0].y;
        made->at = points[0];
        made->line = (PfShape){kept, shape->len, true};
        return pf_map_set_route(map, made, points, shape->len - is_loop, is_loop, error);
    }
    /* A sprite stands on its feet, however tall it is. */
    if (object->is_tile)
        made->at.y = fmax(made->at.y, made->area.bottom - 0.5);
    made->has_area = !object->is_tile;
    made->n_outline = shape->len;
    made->outline = kept;
    return true;
}

static PfLevelPoint flip(PfLevelPoint at, uint32_t gid)
{
    if (gid & PF_TILED_TRANSPOSE)
        at = (PfLevelPoint){at.y, at.x};
    return (PfLevelPoint){gid & PF_TILED_MIRROR_X ? 1 - at.x : at.x,
                          gid & PF_TILED_MIRROR_Y ? 1 - at.y : at.y};
}

bool pf_tiled_trace_collision(PfTiled *tiled, const PfTiledTile *tile, uint32_t gid,
                              PfShapes *shapes, GError **error)
{
    const json_t *sources = pf_tiled_collision_objects(tile);
    const PfTiled picture = {.map = tiled->map, .tile = pf_tiled_tile_size(tiled, tile)};
    *shapes = (PfShapes){g_new0(PfShape, json_array_size(sources) + 1), json_array_size(sources)};
    g_ptr_array_add(tiled->map->pool, shapes->items);
    for (size_t i = 0; i < shapes->count; i++) {
        Object object;
        PfMapObject made = {0};
        if (!resolve(tiled, &(Indexed){&(PfLayer){0}, json_array_get(sources, i)}, &object, error))
            return false;
        object.tiled = &picture;
        object.corner = (PfLevelPoint){0};
        if (!read_shape(&object, &made, error))
            return false;
        PfShape *shape = &shapes->items[i];
        *shape = made.line.count > 0 ? made.line : (PfShape){made.outline, made.n_outline, false};
        for (size_t n = 0; n < shape->count; n++)
            shape->points[n] = flip(shape->points[n], gid);
    }
    return true;
}

/** A tile's collision shapes stretch and turn with the object that shows it. */
static bool read_collision(PfTiled *tiled, const Object *object, PfShapes *shapes, GError **error)
{
    if (json_array_size(pf_tiled_collision_objects(&object->tile)) == 0)
        return true;
    if (!pf_tiled_trace_collision(tiled, &object->tile, (uint32_t)number_of(object, "gid"), shapes,
                                  error))
        return false;
    const PfLevelPoint from = top_left(object), size = object->size;
    for (const PfShape *shape = shapes->items; shape < shapes->items + shapes->count; shape++)
        for (PfLevelPoint *at = shape->points; at < shape->points + shape->count; at++)
            *at = locate(object, from.x + at->x * size.x, from.y + at->y * size.y);
    return true;
}

/** A `patrol` property may refer to a polyline or a polygon by its id. */
static bool follow_patrol(PfTiled *tiled, PfMapObject *made, GError **error)
{
    const char *id = pf_properties_get(made->properties, "patrol");
    const Indexed *entry = id != NULL ? g_hash_table_lookup(tiled->objects, id) : NULL;
    Object object;
    PfMapObject path = {0};
    if (entry == NULL)
        return true;
    if (!resolve(tiled, entry, &object, error) || !read_shape(&object, &path, error))
        return false;
    if (path.n_route + path.n_outline == 0)
        return pf_map_set_route(tiled->map, made, (PfLevelPoint[]){made->at, path.at}, 2, true,
                                error);
    made->route = path.n_route > 0 ? path.route : path.outline;
    made->n_route = path.n_route + path.n_outline;
    return true;
}

static bool read_object(PfTiled *tiled, PfLayer *layer, const json_t *source, GError **error)
{
    PfMap *map = tiled->map;
    Object object;
    if (!resolve(tiled, &(Indexed){layer, source}, &object, error))
        return false;
    g_autofree char *id = pf_value_text(json_object_get(source, "id"));
    PfMapObject made = {.name = "", .type = "", .id = pf_map_text(map, id), .place = object.place};
    g_autoptr(GArray) properties = g_array_new(false, false, sizeof(PfLevelProperty));
    const json_t *const owners[] = {source, object.template, object.tile.details};
    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++) {
        if (*made.name == '\0')
            made.name = pf_map_text(map, pf_member_text(owners[i], "name"));
        if (*made.type == '\0')
            made.type = pf_map_text(map, pf_tiled_type(owners[i]));
        pf_tiled_add_properties(map, properties, owners[i]);
    }
    if (!read_shape(&object, &made, error) ||
        !read_collision(tiled, &object, &made.collision, error))
        return false;
    if (made.collision.count > 0)
        pf_map_add_property(map, properties, PF_COLLISION_SHAPE, "true");
    return pf_map_keep_properties(map, properties, &made.properties, error) &&
           follow_patrol(tiled, &made, error) && pf_map_add_object(map, layer, &made, error);
}

void pf_tiled_index_objects(PfTiled *tiled, const PfLayer *layer, const json_t *source)
{
    const json_t *list = json_object_get(source, "objects");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const Indexed entry = {layer, json_array_get(list, i)};
        g_hash_table_insert(tiled->objects, pf_value_text(json_object_get(entry.source, "id")),
                            g_memdup2(&entry, sizeof entry));
    }
}

bool pf_tiled_read_objects(PfTiled *tiled, PfLayer *layer, const json_t *source, GError **error)
{
    const json_t *list = json_object_get(source, "objects");
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_object(tiled, layer, json_array_get(list, i), error))
            return false;
    return true;
}
