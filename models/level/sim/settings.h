/* The `level.*` parameters. Their text belongs to the setup that they were read from. */
#pragma once

#include "models/level/sim/floors.h"

/** Picks tiles of a map. A part whose text is empty narrows nothing. */
typedef struct {
    PfAssignment layer, tiles, values, tileset, property, type;
} PfMapSelector;

/** What objects of one type become. */
typedef struct {
    char *key;    /* "Item" */
    char *detail; /* For "Item/Key", the name or property value that narrows it; or NULL. */
    PfAssignment type, count;
    GArray *properties; /* Of PfLevelProperty, for objects that lack them. */
    PfPlace place;
} PfTypeRule;

/** How a mesh becomes ground. Lengths are metres, once scaled. */
typedef struct {
    double scale;      /* NAN to go by the file. */
    double navigation; /* 1 for a navigation mesh, 0 for geometry, NAN to go by its name. */
    PfUpAxis up;       /* PF_UP_NONE to go by the file. */
    double radius, height, climb, slope;
} PfMeshSettings;

typedef struct {
    PfAssignment map, name, entities, legend, other_properties;
    GArray *characters; /* Of PfAssignment, each with one character for its path. */
    bool map_entities;  /* Whether the map's own objects count. */
    PfMapSelector walls, obstacles, dark;
    GPtrArray *rules;   /* Of PfTypeRule. */
    PfLevelPoint start; /* These are NAN when not set. */
    double start_z, heading, origin_x, origin_z;
    PfAssignment start_floor;
    GArray *floors; /* Of PfAssignment, each with the floor's name for its path. */
    PfMeshSettings mesh;
    PfPlace start_place;
    double tile_size;
    bool has_tile_size; /* Or else a mesh chooses its own. */
} PfLevelSettings;

PfLevelSettings *pf_level_settings_read(PfSetup *setup, GError **error);
void pf_level_settings_free(PfLevelSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLevelSettings, pf_level_settings_free)

static inline bool pf_is_given(PfAssignment setting)
{
    return setting.text != NULL && *setting.text != '\0';
}

static inline bool pf_level_is_given(const PfLevelSettings *settings)
{
    return pf_is_given(settings->map) || settings->floors->len > 0;
}

bool pf_selector_is_given(const PfMapSelector *selector);

/** A whole number that a user typed names a tile, and stands for its centre. */
double pf_level_coordinate(double typed);

/** Likewise, unless the level is a mesh, where every number is exact. */
PfPosition pf_level_typed(const PfLevel *level, PfPosition typed);
