/*
 * A map as its editor sees it: layers and objects, before anyone has said what they mean.
 * Every format's reader makes one of these. Lengths are in the map's tiles.
 */
#pragma once

#include "models/level/sim/level.h"

enum {
    PF_MAP_MAX_LAYERS = 4096,
    PF_MAP_MAX_LAYER_TILES = 8 * PF_LEVEL_MAX_TILES, /* Of all layers together. */
    PF_MAP_MAX_PAINTS = 1000000,
    PF_MAP_MAX_OBJECTS = 200000,
    PF_MAP_MAX_POINTS = 4000000,
    PF_MAP_MAX_PROPERTIES = 4000000,
    PF_MAP_MAX_DOCUMENT_BYTES = 64 << 20,
    PF_MAP_MAX_DOCUMENT_PARTS = 5000000, /* XML tags, or JSON objects and lists. */
};

typedef struct {
    const PfLevelProperty *items;
    size_t count;
} PfProperties;

typedef struct {
    PfLevelPoint *points;
    size_t count;
    bool is_line; /* Otherwise its last point joins its first. */
} PfShape;

typedef struct {
    PfShape *items;
    size_t count;
} PfShapes;

/** The property of a tile that has shapes in Tiled's collision editor. */
#define PF_COLLISION_SHAPE "collision_shape"

/** What a layer's tile can hold: a tile, an IntGrid value, a character or a colour. */
typedef struct {
    uint32_t id;      /* Within the tileset; or the value, the code point or 0xRRGGBB. */
    const char *name; /* These three may be NULL. */
    const char *tileset;
    const char *type;
    PfProperties properties;
    uint8_t closed_sides; /* A bit for each that cannot be crossed: south, west, east, north. */
    PfShapes collision;   /* From the top left corner of its tile. */
    uint8_t flags;        /* What the format itself says of such a tile, as PfTileFlag bits. */
    uint32_t tiles;       /* How many hold it. */
} PfPaint;

typedef enum {
    PF_LAYER_TILES,
    PF_LAYER_VALUES,
    PF_LAYER_CHARACTERS,
    PF_LAYER_PIXELS,
    PF_LAYER_OBJECTS,
} PfLayerKind;

typedef struct {
    const char *name;
    const char *path; /* The name after those of its groups: "walls/north". */
    PfLayerKind kind;
    bool has_flags; /* Its paints say by themselves what they block. */
    uint32_t width, height;
    double tile_size;
    PfLevelPoint corner;
    uint32_t *tiles; /* 0 for empty, or 1 + an index into @paints. NULL for objects. */
    GArray *paints;  /* Of PfPaint. */
    GHashTable *paint_numbers;
    size_t count; /* Tiles that are not empty, or objects. */
} PfLayer;

typedef struct {
    const char *name; /* These two may be "". */
    const char *type;
    const char *id;   /* By which properties refer to it, or NULL. */
    const char *pair; /* Links that share this lead to each other; NULL to go by the name. */
    uint32_t part;
    bool is_geometry;     /* A node of a mesh that was baked. */
    bool is_off_ground;   /* One that has no ground near it. */
    const PfLayer *layer; /* NULL for a row of the entities file. */
    PfLevelPoint at;
    bool has_area;
    PfLevelBox area;
    PfLevelPoint *outline; /* Of a closed shape. */
    size_t n_outline;
    PfLevelPoint *route;
    size_t n_route;
    PfShape line;       /* Of a polyline. */
    PfShapes collision; /* Of a tile. */
    PfProperties properties;
    PfPlace place;
} PfMapObject;

/** One of the maps of a world. Those that name the same floor are joined where they lie. */
typedef struct {
    const char *name, *floor;
    int64_t x, y;
    uint32_t width, height;
    guint first_layer, first_object;
    uint32_t left, top; /* On the whole map, once the parts are joined. */
    bool wraps[2];      /* Across, and down. */
} PfMapPart;

typedef struct {
    const char *format;
    const char *orientation;
    const char *legend; /* Of a text grid. */
    const char *name;   /* Of the level, in a file that may hold several. */
    GPtrArray *levels;  /* The names of them all. */
    uint32_t width, height;
    bool needs_name;  /* The file holds several worlds, and nothing says which is meant. */
    bool knows_walls; /* The paints' flags mean something. */
    bool is_infinite; /* Then tile (0, 0) is the editor's tile (left, top). */
    int64_t left, top;
    GPtrArray *layers; /* Of PfLayer. */
    GArray *objects;   /* Of PfMapObject. */
    GArray *parts;     /* Of PfMapPart. */
    GArray *floors;    /* Of PfLevelFloor: n_floors, and then the parts that they join. */
    uint32_t n_floors;
    PfLevel *baked; /* A mesh's ground, until the level takes it. */
    PfPlace place;

    GPtrArray *pool;
    GStringChunk *strings;
    guint n_ended_layers, n_ended_objects;
    size_t n_layer_tiles, n_paints, n_points, n_properties;
} PfMap;

PfMap *pf_map_new(PfPlace place);
void pf_map_free(PfMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfMap, pf_map_free)

/** Returns a copy of @text that lasts as long as @map. */
const char *pf_map_text(PfMap *map, const char *text);

/** Refuses sides that are not whole, positive and within the limits of a level. */
bool pf_map_check_size(double width, double height, PfPlace place, GError **error);
bool pf_map_set_size(PfMap *map, double width, double height, PfPlace place, GError **error);

/** Adds a layer with no tiles. */
PfLayer *pf_map_add_layer(PfMap *map, PfLayerKind kind, const char *name, GError **error);
bool pf_layer_allocate(PfMap *map, PfLayer *layer, double width, double height, GError **error);

/**
 * Fills the tile at @index with the paint known by @key. If the layer had no such paint, *@fresh
 * points to it, for the caller to describe at once; otherwise it is NULL.
 */
bool pf_layer_paint(PfMap *map, PfLayer *layer, size_t index, uint32_t key, PfPaint **fresh,
                    GError **error);

/** The content of the layer's tile under the centre of the map's tile (x, y). */
uint32_t pf_layer_sample(const PfLayer *layer, uint32_t x, uint32_t y);

/** Copies @object, whose text and arrays must be the map's. @layer may be NULL. */
bool pf_map_add_object(PfMap *map, PfLayer *layer, const PfMapObject *object, GError **error);

/** Returns room for @count points, which the map owns. */
PfLevelPoint *pf_map_points(PfMap *map, size_t count, GError **error);

/** Makes a route of @count points, which turns back at its end unless it is a loop. */
bool pf_map_set_route(PfMap *map, PfMapObject *object, const PfLevelPoint *points, size_t count,
                      bool is_loop, GError **error);

/** Adds to @list, of PfLevelProperty, unless @text is empty. Those added first win. */
void pf_map_add_property(PfMap *map, GArray *list, const char *name, const char *text);
bool pf_map_keep_properties(PfMap *map, const GArray *list, PfProperties *kept, GError **error);

/** Makes a part of what was read since the last one, at the map's present size. */
bool pf_map_end_part(PfMap *map, PfMapPart part, GError **error);

/** Lays the parts out on one grid, and moves their layers and objects there. */
bool pf_map_join_parts(PfMap *map, double tile_size, GError **error);

/** Measures everything anew in the tiles of @layer. */
void pf_map_adopt_grid(PfMap *map, const PfLayer *layer);

const char *pf_layer_kind_name(PfLayerKind kind);

static inline PfPaint *pf_layer_paint_at(const PfLayer *layer, size_t index)
{
    return &g_array_index(layer->paints, PfPaint, index);
}

static inline PfMapObject *pf_map_object_at(const PfMap *map, size_t index)
{
    return &g_array_index(map->objects, PfMapObject, index);
}

static inline const char *pf_properties_get(PfProperties properties, const char *name)
{
    return pf_level_property(properties.items, properties.count, name);
}
