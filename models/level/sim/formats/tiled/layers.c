#include "models/level/sim/formats/formats.h"

#include "models/level/sim/formats/tiled/tiled.h"

#include <math.h>
#include <string.h>

enum { MAX_GROUP_DEPTH = 32, MAX_PATH_LENGTH = 4096 };

/** A layer, and where the file describes it. */
typedef struct {
    PfLayer *layer;
    const json_t *source;
} Listed;

/** A rectangle of tiles. A finite layer is one of these; an infinite one is many. */
typedef struct {
    PfLayer *layer;
    double x, y;
    uint32_t width, height;
    uint32_t *gids;
    PfPlace place;
} Chunk;

static PfLevelPoint shifted(const PfTiled *tiled, PfLevelPoint corner, const json_t *source)
{
    const double x = pf_member_number(source, "offsetx", 0) / tiled->tile.x;
    const double y = pf_member_number(source, "offsety", 0) / tiled->tile.y;
    return tiled->is_isometric ? (PfLevelPoint){corner.x + y + x, corner.y + y - x}
                               : (PfLevelPoint){corner.x + x, corner.y + y};
}

static bool list_layers(PfTiled *tiled, GArray *listed, const json_t *group, const char *prefix,
                        PfLevelPoint corner, int depth, GError **error)
{
    const json_t *sources = json_object_get(group, "layers");
    if (depth > MAX_GROUP_DEPTH || strlen(prefix) > MAX_PATH_LENGTH)
        return pf_refuse(error, tiled->map->place,
                         "groups are nested more than %d deep, or their names pass %d bytes",
                         MAX_GROUP_DEPTH, MAX_PATH_LENGTH);
    for (size_t i = 0; i < json_array_size(sources); i++) {
        const json_t *source = json_array_get(sources, i);
        const char *type = pf_member_text(source, "type"), *name = pf_member_text(source, "name");
        const PfLevelPoint own = shifted(tiled, corner, source);
        const bool is_group = strcmp(type, "group") == 0, is_tiles = strcmp(type, "tilelayer") == 0;
        g_autofree char *path = g_strconcat(prefix, name, is_group ? "/" : "", NULL);
        if (!isfinite(own.x + own.y))
            return pf_refuse(error, pf_element_place(source, tiled->map->place),
                             "the offset of layer '%s' is not a number", name);
        if (is_group && !list_layers(tiled, listed, source, path, own, depth + 1, error))
            return false;
        if (is_group || strcmp(type, "imagelayer") == 0)
            continue;
        if (!is_tiles && strcmp(type, "objectgroup") != 0)
            return pf_refuse(error, tiled->map->place, "layer '%s' has the unknown type '%s'", name,
                             type);
        const Listed entry = {
            pf_map_add_layer(tiled->map, is_tiles ? PF_LAYER_TILES : PF_LAYER_OBJECTS, name, error),
            source};
        if (entry.layer == NULL)
            return false;
        entry.layer->path = pf_map_text(tiled->map, path);
        entry.layer->corner = own;
        g_array_append_val(listed, entry);
    }
    return true;
}

static bool read_chunk(PfTiled *tiled, const Listed *entry, const json_t *source, GArray *chunks,
                       double *total, GError **error)
{
    PfMap *map = tiled->map;
    Chunk chunk = {.layer = entry->layer, .place = pf_element_place(source, map->place)};
    const double width = pf_member_number(source, "width", map->width);
    const double height = pf_member_number(source, "height", map->height);
    chunk.x = floor(pf_member_number(source, "x", 0));
    chunk.y = floor(pf_member_number(source, "y", 0));
    if (!pf_map_check_size(width, height, chunk.place, error))
        return false;
    if (!(fabs(chunk.x) + fabs(chunk.y) < INT32_MAX))
        return pf_refuse(error, chunk.place, "a chunk has no valid position");
    *total += width * height;
    if (*total > PF_MAP_MAX_LAYER_TILES)
        return pf_refuse(error, chunk.place, "the map is too large: its layers have over %d cells",
                         PF_MAP_MAX_LAYER_TILES);
    chunk.width = (uint32_t)width;
    chunk.height = (uint32_t)height;
    chunk.gids =
        pf_tiled_decode(entry->source, source, (size_t)(width * height), chunk.place, error);
    g_array_append_val(chunks, chunk);
    return chunk.gids != NULL;
}

static bool read_chunks(PfTiled *tiled, const GArray *listed, GArray *chunks, GError **error)
{
    double total = 0;
    for (guint i = 0; i < listed->len; i++) {
        const Listed *entry = &g_array_index(listed, Listed, i);
        const json_t *list = json_object_get(entry->source, "chunks");
        if (entry->layer->kind == PF_LAYER_TILES && !tiled->map->is_infinite && list == NULL &&
            !read_chunk(tiled, entry, entry->source, chunks, &total, error))
            return false;
        for (size_t c = 0; entry->layer->kind == PF_LAYER_TILES && c < json_array_size(list); c++)
            if (!read_chunk(tiled, entry, json_array_get(list, c), chunks, &total, error))
                return false;
    }
    return true;
}

/** An infinite map's stated size means nothing: it is as large as what is painted. */
static bool fit_to_tiles(PfMap *map, const json_t *root, const GArray *chunks, GError **error)
{
    PfLevelBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (guint i = 0; i < chunks->len; i++) {
        const Chunk *chunk = &g_array_index(chunks, Chunk, i);
        for (uint32_t tile = 0; tile < chunk->width * chunk->height; tile++) {
            const uint32_t row = tile / chunk->width;
            const double x = chunk->x + tile % chunk->width, y = chunk->y + row;
            if ((chunk->gids[tile] & PF_TILED_GID_MASK) != 0)
                box = (PfLevelBox){fmin(box.left, x), fmin(box.top, y), fmax(box.right, x + 1),
                                   fmax(box.bottom, y + 1)};
        }
    }
    if (isinf(box.left))
        box = (PfLevelBox){0, 0, pf_member_number(root, "width", 1),
                           pf_member_number(root, "height", 1)};
    map->left = (int64_t)box.left;
    map->top = (int64_t)box.top;
    return pf_map_set_size(map, box.right - box.left, box.bottom - box.top, map->place, error);
}

/** A tile's picture stands on the bottom left corner of its tile's box, however large it is. */
static bool shape_tile(PfTiled *tiled, const PfTiledTile *tile, uint32_t gid, PfShapes *shapes,
                       GError **error)
{
    if (!pf_tiled_trace_collision(tiled, tile, gid, shapes, error))
        return false;
    PfLevelPoint size = pf_tiled_tile_size(tiled, tile);
    if (strcmp(pf_member_text(tile->tileset, "tilerendersize"), "grid") == 0)
        size = tiled->tile;
    else if (gid & PF_TILED_TRANSPOSE)
        size = (PfLevelPoint){size.y, size.x};
    const json_t *offset = json_object_get(tile->tileset, "tileoffset");
    for (const PfShape *shape = shapes->items; shape < shapes->items + shapes->count; shape++) {
        for (PfLevelPoint *at = shape->points; at < shape->points + shape->count; at++) {
            const double x = (pf_member_number(offset, "x", 0) + at->x * size.x) / tiled->tile.x;
            const double y =
                (pf_member_number(offset, "y", 0) + (at->y - 1) * size.y) / tiled->tile.y + 1;
            if (!(fabs(x) + fabs(y) < 1e12))
                return pf_refuse(error, tiled->map->place, "tile %u has no valid size or offset",
                                 tile->id);
            *at = tiled->is_isometric ? (PfLevelPoint){y + x - 0.5, y - x + 0.5}
                                      : (PfLevelPoint){x, y};
        }
    }
    return true;
}

/** A turned tile is a paint of its own only if it has shapes that turn with it. */
static uint32_t paint_key(const PfTiled *tiled, uint32_t gid)
{
    const uint32_t plain = gid & PF_TILED_GID_MASK;
    PfTiledTile tile;
    const bool turns = gid != plain &&
                       pf_tiled_find_tile(tiled->main, plain, PF_NOWHERE, &tile, NULL) &&
                       json_array_size(pf_tiled_collision_objects(&tile)) > 0;
    return turns ? gid : plain;
}

static bool describe_tile(PfTiled *tiled, PfPaint *paint, PfPlace place, GError **error)
{
    PfMap *map = tiled->map;
    PfTiledTile tile;
    if (!pf_tiled_find_tile(tiled->main, paint->id & PF_TILED_GID_MASK, place, &tile, error) ||
        !shape_tile(tiled, &tile, paint->id, &paint->collision, error))
        return false;
    paint->id = tile.id;
    paint->tileset = pf_map_text(map, pf_member_text(tile.tileset, "name"));
    paint->type = pf_map_text(map, pf_tiled_type(tile.details));
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(PfLevelProperty));
    pf_tiled_add_properties(map, list, tile.details);
    if (paint->collision.count > 0)
        pf_map_add_property(map, list, PF_COLLISION_SHAPE, "true");
    return pf_map_keep_properties(map, list, &paint->properties, error);
}

static bool paint_chunk(PfTiled *tiled, Chunk *chunk, GError **error)
{
    PfMap *map = tiled->map;
    g_autofree uint32_t *gids = g_steal_pointer(&chunk->gids);
    if (chunk->layer->tiles == NULL &&
        !pf_layer_allocate(map, chunk->layer, map->width, map->height, error))
        return false;
    for (uint32_t tile = 0; tile < chunk->width * chunk->height; tile++) {
        const uint32_t gid = paint_key(tiled, gids[tile]);
        const int64_t x = (int64_t)chunk->x + tile % chunk->width - map->left;
        const int64_t y = (int64_t)chunk->y + tile / chunk->width - map->top;
        PfPaint *fresh;
        if (gid == 0 || x < 0 || y < 0 || x >= map->width || y >= map->height)
            continue;
        if (!pf_layer_paint(map, chunk->layer, (size_t)(y * map->width + x), gid, &fresh, error) ||
            (fresh != NULL && !describe_tile(tiled, fresh, chunk->place, error)))
            return false;
    }
    return true;
}

static void clear_chunk(void *chunk)
{
    g_free(((Chunk *)chunk)->gids);
}

static bool read_layers(PfTiled *tiled, const json_t *root, GError **error)
{
    g_autoptr(GArray) listed = g_array_new(false, false, sizeof(Listed));
    g_autoptr(GArray) chunks = g_array_new(false, false, sizeof(Chunk));
    g_array_set_clear_func(chunks, clear_chunk);
    if (!list_layers(tiled, listed, root, "", (PfLevelPoint){0}, 0, error) ||
        !read_chunks(tiled, listed, chunks, error) ||
        (tiled->map->is_infinite && !fit_to_tiles(tiled->map, root, chunks, error)))
        return false;
    for (guint i = 0; i < chunks->len; i++)
        if (!paint_chunk(tiled, &g_array_index(chunks, Chunk, i), error))
            return false;

    const Listed *entries = (const Listed *)listed->data;
    for (guint i = 0; i < listed->len; i++)
        pf_tiled_index_objects(tiled, entries[i].layer, entries[i].source);
    for (guint i = 0; i < listed->len; i++)
        if (entries[i].layer->kind == PF_LAYER_OBJECTS &&
            !pf_tiled_read_objects(tiled, entries[i].layer, entries[i].source, error))
            return false;
    return true;
}

bool pf_read_tiled(PfMap *map, const json_t *root, PfInputs *inputs, GError **error)
{
    const PfPlace place = pf_element_place(root, map->place);
    map->format = "tiled";
    map->left = map->top = 0;
    map->is_infinite = pf_member_number(root, "infinite", 0) == 1;
    if (*pf_member_text(root, "orientation") != '\0')
        map->orientation = pf_map_text(map, pf_member_text(root, "orientation"));
    if (!map->is_infinite && !pf_map_set_size(map, pf_member_number(root, "width", 0),
                                              pf_member_number(root, "height", 0), place, error))
        return false;

    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(pf_tiled_free_file);
    g_autoptr(GHashTable) opened = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) objects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    PfTiled tiled = {
        .map = map,
        .inputs = inputs,
        .files = files,
        .opened = opened,
        .objects = objects,
        .tile = {pf_member_number(root, "tilewidth", 0), pf_member_number(root, "tileheight", 0)},
        .is_isometric = strcmp(map->orientation, "isometric") == 0,
    };
    if (!(tiled.tile.x >= 1 && tiled.tile.y >= 1))
        return pf_refuse(error, place, "tilewidth and tileheight must be 1 or more");
    tiled.main = pf_tiled_add_file(&tiled, root, map->place, error);
    return tiled.main != NULL && read_layers(&tiled, root, error);
}
