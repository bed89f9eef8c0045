/*
 * A level, whatever format it came in: one grid of tiles, one list of entities and one of links.
 * Several floors or maps lie side by side on that grid with walls between them, so that sight and
 * paths need to know nothing of floors; see floors.h.
 *
 * Positions are in tiles from the top left corner, x to the east and y to the south. Tile (x, y)
 * covers x..x+1 and y..y+1, so its centre is at x + 0.5. Multiply by tile_size for metres.
 */
#pragma once

#include "common/model/setup.h"

enum {
    PF_LEVEL_MAX_SIDE = 16384,
    PF_LEVEL_MAX_TILES = 4096 * 4096,
    PF_LEVEL_MAX_ENTITIES = 100000,
    PF_LEVEL_MAX_FLOORS = 1000,
    PF_LEVEL_MAX_LINKS = 8192,
    PF_LEVEL_SUBDIVISION = 3,
    PF_EDGE_SOUTH_SHIFT = 2,
    PF_ZONING_BUSH = 32,
    PF_ZONING_REGION_SHIFT = 8,
};

typedef enum {
    PF_TILE_BLOCKS_WALKING = 1,
    PF_TILE_BLOCKS_SIGHT = 2,
    PF_TILE_DARK = 4,
    PF_TILE_WALL = PF_TILE_BLOCKS_WALKING | PF_TILE_BLOCKS_SIGHT,
} PfTileFlag;

typedef struct {
    double x, y;
} PfLevelPoint;

typedef struct {
    double left, top, right, bottom;
} PfLevelBox;

/** What sort of thing a type is, which decides how pictures draw it. */
typedef enum {
    PF_ROLE_OTHER,
    PF_ROLE_GOAL,
    PF_ROLE_ITEM,
    PF_ROLE_HEALTH,
    PF_ROLE_ENEMY,
    PF_ROLE_HAZARD,
    PF_ROLE_LANDMARK,
    PF_ROLE_DOOR,
    PF_ROLE_LINK,
} PfLevelRole;

/** An entity type of a model's. Names and aliases match in any letter case. */
typedef struct {
    const char *name;
    const char *aliases; /* Other spellings in level files, separated by blanks; may be NULL. */
    PfLevelRole role;
} PfLevelType;

/** The aliases of a model's type for links, which say what kind of link each is. */
#define PF_LINK_ALIASES                                                                            \
    "stairs stair staircase ladder lift elevator teleporter teleport teleport_source warp portal " \
    "transfer drop"

/** Another column of the entities file, or a custom property of an editor's object. */
typedef struct {
    const char *name;
    const char *text; /* Never empty. A number has a decimal point; a flag is true or false. */
} PfLevelProperty;

typedef struct {
    const char *name;    /* Distinct within the level, and fit to be a label. */
    const char *type;    /* As the model spells it. */
    uint32_t type_index; /* Into the request's types. */
    PfLevelRole role;
    PfLevelPoint at; /* Inside the grid, but perhaps in a wall. */
    bool has_area;
    PfLevelBox area; /* Around @at, and inside the grid. */
    bool always_known;
    const PfLevelPoint *patrol; /* Points to walk through in turn, and then from the first again. */
    size_t n_patrol;
    const PfLevelProperty *properties;
    size_t n_properties;
    PfPlace place;
} PfLevelEntity;

/** A way from one place to another that is not a walk. It leads one way; stairs are two of them. */
typedef struct {
    PfLevelPoint from, to;
    double time;    /* Seconds. */
    int32_t entity; /* That stands at @from; or -1 where ground simply goes on, on another floor. */
} PfLevelLink;

/** A floor of a mesh, or a map of a world. All in tiles. */
typedef struct {
    const char *name;
    uint32_t left, top, width, height;
    uint32_t offset_x, offset_y; /* Of its corner, in the frame that floors above floors share. */
} PfLevelFloor;

/** Which of an engine's axes is height, in a level that was baked from a mesh. */
typedef enum { PF_UP_NONE, PF_UP_Y, PF_UP_Z } PfUpAxis;

typedef struct PfLevel {
    uint32_t width, height;
    uint8_t *tiles;   /* PfTileFlag bits, row by row. The border need not be wall. */
    double tile_size; /* The side of a tile in metres. */

    /*
     * Thin walls. As read, a level has @edges: for each tile what blocks its east side, and shifted
     * by PF_EDGE_SOUTH_SHIFT its south side. For play, they are tiles: see pf_level_subdivide.
     */
    uint8_t *edges;       /* NULL if there are none. */
    uint32_t subdivision; /* Tiles along the side of one of the map's own: 1 or 3. */

    PfLevelEntity *entities;
    size_t n_entities;

    PfLevelLink *links;
    size_t n_links;
    const char *left_out; /* Links that lead nowhere known, as in "3 teleporter"; or NULL. */

    PfLevelFloor *floors; /* At least one. The maps that were joined into floors follow them. */
    uint32_t n_floors, n_joined_maps;
    const uint16_t *floor_of_block; /* For squares of block_side tiles; NULL with one floor. */
    uint32_t block_side;

    const uint16_t
        *zoning; /* RPG Maker's bushes and regions, for each of the map's tiles; or NULL. */

    PfUpAxis up;
    const float *heights; /* Of the ground or what stands on it, by tile; NULL unless baked. */
    float eye_height;

    bool has_start;
    PfLevelPoint start; /* In a tile that can be walked on. */
    double heading;     /* Degrees clockwise from north, the top; NAN if nothing says. */

    /* Where the game engine has the left and the top edge, in metres east and north. */
    double origin_x, origin_z;

    PfPlace place;   /* The map's file. */
    GPtrArray *pool; /* Owns what the entities point to. */
} PfLevel;

/** What a model wants of its level. */
typedef struct {
    const PfLevelType *types; /* With the user's own; an entity of any other type is an error. */
    size_t n_types;
    bool needs_start;
    const char *properties; /* Those that it reads, separated by blanks; may be NULL. */
} PfLevelRequest;

/** Declares every `level.*` parameter, and reads the level that they name from the job's inputs. */
PfLevel *pf_level_read(PfSetup *setup, const PfLevelRequest *request, GError **error);

/** Returns open floor with one-metre tiles and no entities. The sides are within the limits. */
PfLevel *pf_level_new(uint32_t width, uint32_t height);

/** The copy borrows the texts of @level. */
PfLevel *pf_level_copy(const PfLevel *level);

/** The number of edges that block what the tiles beside them do not. */
size_t pf_level_count_edges(const PfLevel *level);

/** Turns the level's edges, if it has any, into walls of smaller tiles. Metres stay as they are. */
void pf_level_subdivide(PfLevel *level);

void pf_level_free(PfLevel *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLevel, pf_level_free)

/** Everything outside the grid is wall. */
static inline uint8_t pf_level_tile(const PfLevel *level, int64_t x, int64_t y)
{
    if (x < 0 || y < 0 || x >= level->width || y >= level->height)
        return PF_TILE_WALL;
    return level->tiles[y * level->width + x];
}

static inline bool pf_level_contains(const PfLevel *level, PfLevelPoint point)
{
    return point.x >= 0 && point.y >= 0 && point.x < level->width && point.y < level->height;
}

/** Metres along the side of one of the map's own tiles, which are what users count in. */
static inline double pf_level_map_tile_size(const PfLevel *level)
{
    return level->tile_size * level->subdivision;
}

/** Returns the text of the property called @name, however it is spelt (see words.h), or NULL. */
const char *pf_level_property(const PfLevelProperty *properties, size_t count, const char *name);
