/* The readers, one for each format. */
#pragma once

#include "models/level/sim/formats/map.h"
#include "models/level/sim/settings.h"

#include <jansson.h>

/** Reads the maps that the settings name, as parts that are yet to be joined. No meshes. */
PfMap *pf_map_open(PfInputs *inputs, const PfLevelSettings *settings, GError **error);

/** Adds the rows of the file that @setting names, if it names one, as objects on no layer. */
bool pf_read_entity_sheet(PfMap *map, const PfLevel *level, PfInputs *inputs, PfAssignment setting,
                          GError **error);

/** Reads a Moving AI map too, which is a text grid below a header. */
bool pf_read_text_grid(PfMap *map, const PfInput *file, PfInputs *inputs,
                       const PfLevelSettings *settings, GError **error);
bool pf_read_dungeon_map(PfMap *map, const PfInput *file, PfInputs *inputs, GError **error);
bool pf_read_png_mask(PfMap *map, const PfInput *file, GError **error);
bool pf_read_tiled(PfMap *map, const json_t *root, PfInputs *inputs, GError **error);
bool pf_read_tiled_world(PfMap *map, const json_t *root, PfInputs *inputs, GError **error);

/** The tile ids of one layer, as Tiled and LDtk export them. */
bool pf_is_tile_csv(const PfInput *file);
bool pf_read_tile_csv(PfMap *map, const PfInput *file, GError **error);

/** @root is one map, or System.json for the maps that @name lists or that the start leads to. */
bool pf_read_rpg_maker(PfMap *map, const json_t *root, PfInputs *inputs, PfAssignment name,
                       GError **error);

/** A file's name without its folder and its ending. */
char *pf_map_name_of(const char *path);

bool pf_read_ldtk(PfMap *map, const json_t *root, PfInputs *inputs, PfAssignment name,
                  GError **error);

/**
 * Marks as @seen the tiles that touch the one at @first and are not empty or, if @alike, hold the
 * same. Returns the centre of the one nearest their middle. @bounds may be NULL.
 */
PfLevelPoint pf_layer_patch(const PfLayer *layer, size_t first, bool alike, bool *seen,
                            PfLevelBox *bounds);
