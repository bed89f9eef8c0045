#include "models/level/sim/formats/formats.h"

#include "common/base/suggest.h"
#include "models/level/sim/formats/document.h"
#include "models/level/sim/words.h"

#include <math.h>
#include <string.h>

typedef struct {
    PfMap *map;
    GHashTable *definitions; /* Of layers and entities, by their uid. */
    double pixels;           /* In the side of one of the map's tiles. */
    PfPlace place;           /* The file that holds the layers. */
} Project;

static void *uid_of(const json_t *object, const char *key)
{
    return GINT_TO_POINTER((int)fmin(fmax(pf_member_number(object, key, -1), -1), INT32_MAX));
}

static void index_definitions(Project *project, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        g_hash_table_insert(project->definitions, uid_of(json_array_get(list, i), "uid"),
                            json_array_get(list, i));
}

static const json_t *definition_of(const Project *project, const json_t *instance, const char *key)
{
    return g_hash_table_lookup(project->definitions, uid_of(instance, key));
}

typedef struct {
    const json_t *level, *world;
} Listed;

static void list_levels(PfMap *map, const json_t *world, bool with_world, GArray *levels)
{
    const json_t *list = json_object_get(world, "levels");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const Listed entry = {json_array_get(list, i), world};
        g_autofree char *name =
            g_strconcat(with_world ? pf_member_text(world, "identifier") : "",
                        with_world ? "/" : "", pf_member_text(entry.level, "identifier"), NULL);
        g_ptr_array_add(map->levels, (char *)pf_map_text(map, name));
        g_array_append_val(levels, entry);
    }
}

/** A level goes by "World/Level", or by "Level" if only one world has it. "World" is all its
 * levels. */
static bool choose_named(const PfMap *map, const GArray *levels, const char *name, PfPlace place,
                         bool *is_chosen, GError **error)
{
    g_autoptr(GString) matches = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < levels->len; i++) {
        const json_t *level = g_array_index(levels, Listed, i).level;
        if (g_ascii_strcasecmp(name, map->levels->pdata[i]) != 0 &&
            g_ascii_strcasecmp(name, pf_member_text(level, "identifier")) != 0)
            continue;
        pf_words_append(matches, "%s", (char *)map->levels->pdata[i]);
        is_chosen[i] = true;
        count++;
    }
    if (count > 1)
        return pf_refuse(error, place, "several worlds have a level '%s'; name one of %s", name,
                         matches->str);
    for (guint i = 0; matches->len == 0 && i < levels->len; i++) {
        if (g_ascii_strcasecmp(
                name, pf_member_text(g_array_index(levels, Listed, i).world, "identifier")) != 0)
            continue;
        is_chosen[i] = true;
        count++;
    }
    return count > 0 || pf_refuse_unknown(error, place, "level", name, pf_name_list(map->levels));
}

/** Without a name, the only world is taken whole; of several, the first level stands in. */
static bool choose_levels(PfMap *map, const GArray *levels, PfAssignment name, bool *is_chosen,
                          GError **error)
{
    if (levels->len == 0)
        return pf_refuse(error, map->place, "the project has no levels");
    g_auto(GStrv) names = pf_words_split(name.text);
    for (char **next = names; *next != NULL; next++)
        if (!choose_named(map, levels, *next, name.place, is_chosen, error))
            return false;
    const Listed *all = (const Listed *)levels->data;
    map->needs_name = *names == NULL && all[0].world != all[levels->len - 1].world;
    for (guint i = 0; *names == NULL && i < (map->needs_name ? 1 : levels->len); i++)
        is_chosen[i] = true;
    return true;
}

static const char *value_name(const Project *project, const json_t *instance, uint32_t value)
{
    const json_t *values =
        json_object_get(definition_of(project, instance, "layerDefUid"), "intGridValues");
    /* Projects have a handful; the limit keeps a hostile one from taking quadratic time. */
    for (size_t i = 0; i < MIN(json_array_size(values), 1024); i++) {
        const json_t *entry = json_array_get(values, i);
        if (pf_member_number(entry, "value", (double)i + 1) == value &&
            *pf_member_text(entry, "identifier") != '\0')
            return pf_map_text(project->map, pf_member_text(entry, "identifier"));
    }
    return NULL;
}

static bool read_values(const Project *project, PfLayer *layer, const json_t *instance,
                        GError **error)
{
    const json_t *values = json_object_get(instance, "intGridCsv");
    const size_t size = (size_t)layer->width * layer->height;
    if (json_array_size(values) != size)
        return pf_refuse(error, project->place,
                         "layer '%s' has %zu values in intGridCsv, but is %u x %u cells",
                         layer->name, json_array_size(values), layer->width, layer->height);
    for (size_t i = 0; i < size; i++) {
        const double value = json_number_value(json_array_get(values, i));
        PfPaint *fresh = NULL;
        if (!json_is_number(json_array_get(values, i)) || value < 0 || value > INT32_MAX)
            return pf_refuse(error, project->place, "value %zu of layer '%s' is not 0 or more",
                             i + 1, layer->name);
        if (value >= 1 && !pf_layer_paint(project->map, layer, i, (uint32_t)value, &fresh, error))
            return false;
        if (fresh != NULL)
            fresh->name = value_name(project, instance, fresh->id);
    }
    return true;
}

static PfLevelPoint pair_of(const json_t *object, const char *key)
{
    const json_t *pair = json_object_get(object, key);
    return (PfLevelPoint){json_number_value(json_array_get(pair, 0)),
                          json_number_value(json_array_get(pair, 1))};
}

static bool read_tiles(const Project *project, PfLayer *layer, const json_t *tiles, GError **error)
{
    const double pixels = project->pixels * layer->tile_size;
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const PfLevelPoint at = pair_of(json_array_get(tiles, i), "px");
        const double x = floor(at.x / pixels), y = floor(at.y / pixels);
        const uint32_t id = GPOINTER_TO_UINT(uid_of(json_array_get(tiles, i), "t"));
        PfPaint *fresh;
        if (x >= 0 && y >= 0 && x < layer->width && y < layer->height &&
            !pf_layer_paint(project->map, layer, (size_t)(y * layer->width + x), id, &fresh, error))
            return false;
    }
    return true;
}

static bool read_route(const Project *project, const PfLayer *layer, PfMapObject *object,
                       const json_t *stops, GError **error)
{
    const size_t count = (json_is_object(stops) ? 1 : json_array_size(stops)) + 1;
    g_autofree PfLevelPoint *points = g_new(PfLevelPoint, count);
    points[0] = object->at;
    for (size_t i = 1; i < count; i++) {
        const json_t *stop = json_array_get(stops, i - 1) ?: stops;
        points[i].x =
            layer->corner.x + (pf_member_number(stop, "cx", NAN) + 0.5) * layer->tile_size;
        points[i].y =
            layer->corner.y + (pf_member_number(stop, "cy", NAN) + 0.5) * layer->tile_size;
    }
    return count == 1 || pf_map_set_route(project->map, object, points, count, false, error);
}

static bool read_fields(const Project *project, const PfLayer *layer, PfMapObject *object,
                        const json_t *fields, GError **error)
{
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(PfLevelProperty));
    for (size_t i = 0; i < json_array_size(fields); i++) {
        const json_t *field = json_array_get(fields, i);
        const json_t *value = json_object_get(field, "__value");
        const char *name = pf_member_text(field, "__identifier");
        g_autofree char *text = pf_value_text(value);
        pf_map_add_property(project->map, list, name, text);
        if (pf_words_equal(name, "name"))
            object->name = pf_map_text(project->map, text);
        if (g_strv_contains((const char *[]){"Point", "Array<Point>", NULL},
                            pf_member_text(field, "__type")) &&
            pf_words_contain("patrol path route waypoints", name) &&
            !read_route(project, layer, object, value, error))
            return false;
    }
    return pf_map_keep_properties(project->map, list, &object->properties, error);
}

/** A sprite stands at its pivot, which is often on a tile's edge: step inside. */
static double stand(double pivot, double low, double high, double tile)
{
    return pivot + fmax(-tile / 2, fmin(tile / 2, (low + high) / 2 - pivot));
}

static bool read_entity(const Project *project, PfLayer *layer, const json_t *entity,
                        GError **error)
{
    const PfLevelPoint pixel = pair_of(entity, "px"), pivot = pair_of(entity, "__pivot");
    const double x = layer->corner.x + pixel.x / project->pixels;
    const double y = layer->corner.y + pixel.y / project->pixels;
    const double width = pf_member_number(entity, "width", 0) / project->pixels;
    const double height = pf_member_number(entity, "height", 0) / project->pixels;
    const double left = x - pivot.x * width, top = y - pivot.y * height;
    const PfLevelBox box = {left, top, left + width, top + height};
    const json_t *definition = definition_of(project, entity, "defUid");
    PfMapObject object = {
        .name = "",
        .id = pf_map_text(project->map, pf_member_text(entity, "iid")),
        .type = pf_map_text(project->map, pf_member_text(entity, "__identifier")),
        .has_area = json_is_true(json_object_get(definition, "resizableX")) ||
                    json_is_true(json_object_get(definition, "resizableY")),
        .area = box,
        .outline = pf_map_points(project->map, 4, error),
        .n_outline = 4,
        .place = project->place,
    };
    if (object.outline == NULL)
        return false;
    if (!(fabs(box.left) + fabs(box.top) + fabs(box.right) + fabs(box.bottom) < 1e12))
        return pf_refuse(error, project->place, "a '%s' has no valid position or size",
                         object.type);
    for (int i = 0; i < 4; i++)
        object.outline[i] =
            (PfLevelPoint){i == 1 || i == 2 ? box.right : left, i < 2 ? top : box.bottom};
    const double reach = object.has_area ? INFINITY : layer->tile_size;
    object.at = (PfLevelPoint){stand(x, left, box.right, reach), stand(y, top, box.bottom, reach)};
    return read_fields(project, layer, &object, json_object_get(entity, "fieldInstances"), error) &&
           pf_map_add_object(project->map, layer, &object, error);
}

static bool read_layer(const Project *project, const json_t *instance, GError **error)
{
    const char *type = pf_member_text(instance, "__type");
    const PfLayerKind kind = strcmp(type, "IntGrid") == 0    ? PF_LAYER_VALUES
                             : strcmp(type, "Entities") == 0 ? PF_LAYER_OBJECTS
                                                             : PF_LAYER_TILES;
    PfLayer *layer =
        pf_map_add_layer(project->map, kind, pf_member_text(instance, "__identifier"), error);
    if (layer == NULL)
        return false;
    layer->tile_size = pf_member_number(instance, "__gridSize", 0) / project->pixels;
    layer->corner.x = pf_member_number(instance, "__pxTotalOffsetX", 0) / project->pixels;
    layer->corner.y = pf_member_number(instance, "__pxTotalOffsetY", 0) / project->pixels;
    if (!(layer->tile_size > 1e-6) || !isfinite(layer->corner.x + layer->corner.y))
        return pf_refuse(error, project->place, "layer '%s' has no valid grid", layer->name);

    const json_t *entities = json_object_get(instance, "entityInstances");
    for (size_t i = 0; kind == PF_LAYER_OBJECTS && i < json_array_size(entities); i++)
        if (!read_entity(project, layer, json_array_get(entities, i), error))
            return false;
    if (kind == PF_LAYER_OBJECTS)
        return true;
    if (!pf_layer_allocate(project->map, layer, pf_member_number(instance, "__cWid", 0),
                           pf_member_number(instance, "__cHei", 0), error))
        return false;
    if (kind == PF_LAYER_VALUES)
        return read_values(project, layer, instance, error);
    return read_tiles(project, layer, json_object_get(instance, "gridTiles"), error) &&
           read_tiles(project, layer, json_object_get(instance, "autoLayerTiles"), error);
}

static bool read_level(Project *project, const json_t *level, GError **error)
{
    const json_t *layers = json_object_get(level, "layerInstances");
    if (!json_is_array(layers))
        return pf_refuse(error, project->place, "level '%s' has no layers", project->map->name);
    for (size_t i = 0; i < json_array_size(layers); i++)
        if (strcmp(pf_member_text(json_array_get(layers, i), "__type"), "IntGrid") == 0)
            project->pixels = pf_member_number(json_array_get(layers, i), "__gridSize", 0);
    if (!pf_map_set_size(project->map, ceil(pf_member_number(level, "pxWid", 0) / project->pixels),
                         ceil(pf_member_number(level, "pxHei", 0) / project->pixels),
                         project->place, error))
        return false;
    for (size_t i = 0; i < json_array_size(layers); i++)
        if (!read_layer(project, json_array_get(layers, i), error))
            return false;
    return true;
}

static bool read_level_file(Project *project, const json_t *level, PfInputs *inputs, GError **error)
{
    const char *path = pf_member_text(level, "externalRelPath");
    project->place = project->map->place;
    if (*path == '\0' || json_is_array(json_object_get(level, "layerInstances")))
        return read_level(project, level, error);
    const PfInput *file = pf_inputs_open(inputs, project->place, path, error);
    g_autoptr(json_t) separate = file != NULL ? pf_document_parse(file, error) : NULL;
    if (separate == NULL)
        return false;
    project->place = pf_place(file->path, 0);
    return read_level(project, separate, error);
}

/** Levels of one depth are joined where they lie. A linear world says nothing of how they meet. */
static bool end_part(const Project *project, Listed entry, GError **error)
{
    const double x = pf_member_number(entry.level, "worldX", 0) / project->pixels;
    const double y = pf_member_number(entry.level, "worldY", 0) / project->pixels;
    const bool is_placed =
        !g_str_has_prefix(pf_member_text(entry.world, "worldLayout"), "Linear") &&
        fabs(x) + fabs(y) < 1e12;
    const char *world = pf_member_text(entry.world, "identifier");
    g_autofree char *depth = g_strdup_printf("%s%sdepth %g", world, *world ? " " : "",
                                             pf_member_number(entry.level, "worldDepth", 0));
    PfMapPart part = {.name = project->map->name};
    if (is_placed)
        part = (PfMapPart){part.name, depth, .x = llround(x), .y = llround(y)};
    return pf_map_end_part(project->map, part, error);
}

bool pf_read_ldtk(PfMap *map, const json_t *root, PfInputs *inputs, PfAssignment name,
                  GError **error)
{
    map->format = "ldtk";
    const char *version = pf_member_text(root, "jsonVersion");
    if (g_regex_match_simple("^0\\.[0-8](\\.|$)", version, 0, 0))
        return pf_refuse(error, map->place, "LDtk %s is too old; save with 0.9 or later", version);

    g_autoptr(GArray) levels = g_array_new(false, false, sizeof(Listed));
    const json_t *worlds = json_object_get(root, "worlds");
    g_ptr_array_set_size(map->levels, 0);
    list_levels(map, root, false, levels);
    for (size_t i = 0; i < json_array_size(worlds); i++)
        list_levels(map, json_array_get(worlds, i), true, levels);
    g_autofree bool *is_chosen = g_new0(bool, levels->len + 1);
    if (!choose_levels(map, levels, name, is_chosen, error))
        return false;

    g_autoptr(GHashTable) definitions = g_hash_table_new(NULL, NULL);
    Project project = {map, definitions, pf_member_number(root, "defaultGridSize", 16), map->place};
    index_definitions(&project, json_object_get(json_object_get(root, "defs"), "layers"));
    index_definitions(&project, json_object_get(json_object_get(root, "defs"), "entities"));
    guint count = 0;
    for (guint i = 0; i < levels->len; i++) {
        const Listed entry = g_array_index(levels, Listed, i);
        map->name = is_chosen[i] ? map->levels->pdata[i] : map->name;
        count += is_chosen[i];
        if (is_chosen[i] && (!read_level_file(&project, entry.level, inputs, error) ||
                             !end_part(&project, entry, error)))
            return false;
    }
    map->name = count == 1 ? map->name : NULL;
    return true;
}
