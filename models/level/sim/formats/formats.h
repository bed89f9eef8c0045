/* The readers, one for each format. */
#pragma once

#include "models/level/sim/formats/map.h"
#include "models/level/sim/settings.h"

#include <jansson.h>

/** Reads the file that `level.map` names, telling its format from its name and first bytes. */
PfMap *pf_map_open(PfInputs *inputs, const PfLevelSettings *settings, GError **error);

/** Adds the rows of the file that @setting names, if it names one, as objects on no layer. */
bool pf_read_entity_sheet(PfMap *map, PfInputs *inputs, PfAssignment setting, GError **error);

/** Reads a Moving AI map too, which is a text grid below a header. */
bool pf_read_text_grid(PfMap *map, const PfInput *file, PfInputs *inputs,
                       const PfLevelSettings *settings, GError **error);
bool pf_read_dungeon_map(PfMap *map, const PfInput *file, PfInputs *inputs, GError **error);
bool pf_read_png_mask(PfMap *map, const PfInput *file, GError **error);
bool pf_read_tiled(PfMap *map, const json_t *root, PfInputs *inputs, GError **error);
bool pf_read_ldtk(PfMap *map, const json_t *root, PfInputs *inputs, PfAssignment name,
                  GError **error);

/**
 * Marks as @seen the tiles that touch the one at @first and are not empty or, if @alike, hold the
 * same. Returns the centre of the one nearest their middle. @bounds may be NULL.
 */
PfLevelPoint pf_layer_patch(const PfLayer *layer, size_t first, bool alike, bool *seen,
                            PfLevelBox *bounds);
