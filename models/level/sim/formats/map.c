#include "models/level/sim/formats/map.h"

#include "common/base/number.h"

#include <math.h>
#include <string.h>

static void free_layer(void *data)
{
    PfLayer *layer = data;
    g_free(layer->tiles);
    g_array_unref(layer->paints);
    g_hash_table_unref(layer->paint_numbers);
    g_free(layer);
}

PfMap *pf_map_new(PfPlace place)
{
    PfMap *map = g_new0(PfMap, 1);
    map->orientation = "orthogonal";
    map->place = place;
    map->levels = g_ptr_array_new();
    map->layers = g_ptr_array_new_with_free_func(free_layer);
    map->objects = g_array_new(false, false, sizeof(PfMapObject));
    map->parts = g_array_new(false, false, sizeof(PfMapPart));
    map->floors = g_array_new(false, true, sizeof(PfLevelFloor));
    map->pool = g_ptr_array_new_with_free_func(g_free);
    map->strings = g_string_chunk_new(4096);
    return map;
}

void pf_map_free(PfMap *map)
{
    if (map == NULL)
        return;
    g_ptr_array_unref(map->levels);
    g_ptr_array_unref(map->layers);
    g_array_unref(map->objects);
    g_array_unref(map->parts);
    g_array_unref(map->floors);
    pf_level_free(map->baked);
    g_ptr_array_unref(map->pool);
    g_string_chunk_free(map->strings);
    g_free(map);
}

const char *pf_map_text(PfMap *map, const char *text)
{
    return g_string_chunk_insert_const(map->strings, text);
}

static bool check_total(const PfMap *map, size_t total, size_t limit, const char *what,
                        GError **error)
{
    return total <= limit ||
           pf_refuse(error, map->place, "the map has more than %s %s, which is the limit",
                     pf_count_text(limit).text, what);
}

bool pf_map_check_size(double width, double height, PfPlace place, GError **error)
{
    if (!(width >= 1 && height >= 1) || width != floor(width) || height != floor(height))
        return pf_refuse(error, place, "the width and height must be whole numbers, at least 1");
    if (width > PF_LEVEL_MAX_SIDE || height > PF_LEVEL_MAX_SIDE ||
        width * height > PF_LEVEL_MAX_TILES)
        return pf_refuse(error, place,
                         "%.0f x %.0f cells is too large; the limits are %s cells a side and %s "
                         "in all",
                         width, height, pf_count_text(PF_LEVEL_MAX_SIDE).text,
                         pf_count_text(PF_LEVEL_MAX_TILES).text);
    return true;
}

bool pf_map_set_size(PfMap *map, double width, double height, PfPlace place, GError **error)
{
    if (!pf_map_check_size(width, height, place, error))
        return false;
    map->width = (uint32_t)width;
    map->height = (uint32_t)height;
    return true;
}

PfLayer *pf_map_add_layer(PfMap *map, PfLayerKind kind, const char *name, GError **error)
{
    if (!check_total(map, map->layers->len + 1, PF_MAP_MAX_LAYERS, "layers", error))
        return NULL;
    PfLayer *layer = g_new0(PfLayer, 1);
    layer->name = layer->path = pf_map_text(map, name);
    layer->kind = kind;
    layer->has_flags = map->knows_walls && kind != PF_LAYER_OBJECTS;
    layer->tile_size = 1;
    layer->paints = g_array_new(false, false, sizeof(PfPaint));
    layer->paint_numbers = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(map->layers, layer);
    return layer;
}

bool pf_layer_allocate(PfMap *map, PfLayer *layer, double width, double height, GError **error)
{
    if (!pf_map_check_size(width, height, map->place, error))
        return false;
    const size_t size = (size_t)(width * height);
    map->n_layer_tiles += size;
    if (!check_total(map, map->n_layer_tiles, PF_MAP_MAX_LAYER_TILES, "cells in its layers", error))
        return false;
    layer->width = (uint32_t)width;
    layer->height = (uint32_t)height;
    layer->tiles = g_new0(uint32_t, size);
    return true;
}

bool pf_layer_paint(PfMap *map, PfLayer *layer, size_t index, uint32_t key, PfPaint **fresh,
                    GError **error)
{
    *fresh = NULL;
    if (layer->tiles[index] != 0) {
        pf_layer_paint_at(layer, layer->tiles[index] - 1)->tiles--;
        layer->count--;
    }
    uint32_t number =
        GPOINTER_TO_UINT(g_hash_table_lookup(layer->paint_numbers, GUINT_TO_POINTER(key)));
    if (number == 0) {
        if (!check_total(map, ++map->n_paints, PF_MAP_MAX_PAINTS, "different tiles or colours",
                         error))
            return false;
        const PfPaint paint = {.id = key};
        number = g_array_append_val(layer->paints, paint)->len;
        g_hash_table_insert(layer->paint_numbers, GUINT_TO_POINTER(key), GUINT_TO_POINTER(number));
        *fresh = pf_layer_paint_at(layer, number - 1);
    }
    pf_layer_paint_at(layer, number - 1)->tiles++;
    layer->tiles[index] = number;
    layer->count++;
    return true;
}

uint32_t pf_layer_sample(const PfLayer *layer, uint32_t x, uint32_t y)
{
    const double column = (x + 0.5 - layer->corner.x) / layer->tile_size;
    const double row = (y + 0.5 - layer->corner.y) / layer->tile_size;
    if (!(column >= 0 && row >= 0 && column < layer->width && row < layer->height))
        return 0;
    return layer->tiles[(size_t)row * layer->width + (size_t)column];
}

bool pf_map_add_object(PfMap *map, PfLayer *layer, const PfMapObject *object, GError **error)
{
    if (!check_total(map, map->objects->len + 1, PF_MAP_MAX_OBJECTS, "objects", error))
        return false;
    g_array_append_vals(map->objects, object, 1);
    pf_map_object_at(map, map->objects->len - 1)->layer = layer;
    if (layer != NULL && layer->kind == PF_LAYER_OBJECTS)
        layer->count++;
    return true;
}

PfLevelPoint *pf_map_points(PfMap *map, size_t count, GError **error)
{
    map->n_points += count;
    if (!check_total(map, map->n_points, PF_MAP_MAX_POINTS, "points in its shapes", error))
        return NULL;
    PfLevelPoint *points = g_new0(PfLevelPoint, count + 1);
    g_ptr_array_add(map->pool, points);
    return points;
}

bool pf_map_set_route(PfMap *map, PfMapObject *object, const PfLevelPoint *points, size_t count,
                      bool is_loop, GError **error)
{
    object->n_route = is_loop || count < 2 ? count : 2 * count - 2;
    object->route = pf_map_points(map, object->n_route, error);
    if (object->route == NULL)
        return false;
    for (size_t i = 0; i < object->n_route; i++)
        object->route[i] = points[i < count ? i : object->n_route - i];
    return true;
}

void pf_map_add_property(PfMap *map, GArray *list, const char *name, const char *text)
{
    if (text == NULL || *text == '\0')
        return;
    const PfLevelProperty property = {pf_map_text(map, name), pf_map_text(map, text)};
    g_array_append_val(list, property);
}

bool pf_map_keep_properties(PfMap *map, const GArray *list, PfProperties *kept, GError **error)
{
    map->n_properties += list->len;
    if (!check_total(map, map->n_properties, PF_MAP_MAX_PROPERTIES, "properties", error))
        return false;
    PfLevelProperty *items = g_memdup2(list->data, list->len * sizeof *items);
    g_ptr_array_add(map->pool, items);
    *kept = (PfProperties){items, list->len};
    return true;
}

const char *pf_layer_kind_name(PfLayerKind kind)
{
    static const char *const names[] = {"tiles", "values", "characters", "pixels", "objects"};
    return names[kind];
}
