/* What the parts of the Tiled reader share. */
#pragma once

#include "models/level/sim/formats/document.h"
#include "models/level/sim/formats/map.h"

/** The top bits of a gid flip and turn its tile. */
enum { PF_TILED_GID_MASK = 0x0FFFFFFF };
#define PF_TILED_MIRROR_X 0x80000000U
#define PF_TILED_MIRROR_Y 0x40000000U
#define PF_TILED_TRANSPOSE 0x20000000U

/** A map, a tileset or a template. */
typedef struct {
    json_t *root;
    PfPlace place;
    GHashTable *tiles; /* Of a tileset: what it says of each tile, by id. */
    GArray *tilesets;  /* Of a map or a template, sorted by first gid. */
} PfTiledFile;

typedef struct {
    PfMap *map;
    PfInputs *inputs;
    PfTiledFile *main;
    GPtrArray *files;    /* Owns every PfTiledFile. */
    GHashTable *opened;  /* Those that have a file of their own, by PfInput. */
    GHashTable *objects; /* By id, for the properties that refer to them. */
    PfLevelPoint tile;   /* A tile's size in pixels. */
    bool is_isometric;
} PfTiled;

/** A tile that a gid stands for. */
typedef struct {
    uint32_t id;
    const json_t *tileset;
    const json_t *details; /* NULL if the tileset says nothing of it. */
} PfTiledTile;

/** Adds a map or a template, and reads the tilesets that it uses. */
PfTiledFile *pf_tiled_add_file(PfTiled *tiled, const json_t *root, PfPlace place, GError **error);
const PfTiledFile *pf_tiled_open_template(PfTiled *tiled, const char *reference, PfPlace from,
                                          GError **error);
void pf_tiled_free_file(void *file);

bool pf_tiled_find_tile(const PfTiledFile *file, uint32_t gid, PfPlace place, PfTiledTile *tile,
                        GError **error);

/** The size of a tile's picture, in pixels. */
PfLevelPoint pf_tiled_tile_size(const PfTiled *tiled, const PfTiledTile *tile);

/** The objects that the collision editor gave a tile; may be NULL. */
const json_t *pf_tiled_collision_objects(const PfTiledTile *tile);

/** Traces those, in shares of the picture's sides, and turned as the top bits of @gid say. */
bool pf_tiled_trace_collision(PfTiled *tiled, const PfTiledTile *tile, uint32_t gid,
                              PfShapes *shapes, GError **error);

/** Tiled 1.9 wrote `class` where other versions write `type`. */
const char *pf_tiled_type(const json_t *owner);

/** Adds the custom properties of @owner, which may be NULL, to @list. */
void pf_tiled_add_properties(PfMap *map, GArray *list, const json_t *owner);

/** Returns the @count gids in the `data` of @chunk, encoded as @layer says. */
uint32_t *pf_tiled_decode(const json_t *layer, const json_t *chunk, size_t count, PfPlace place,
                          GError **error);

/** Lets objects refer to those of @source, a layer whose corner is set. */
void pf_tiled_index_objects(PfTiled *tiled, const PfLayer *layer, const json_t *source);
bool pf_tiled_read_objects(PfTiled *tiled, PfLayer *layer, const json_t *source, GError **error);
