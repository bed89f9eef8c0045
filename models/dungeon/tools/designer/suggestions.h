/* Rooms that the designer might prefer to her own. */
#pragma once

#include "common/base/error.h"

#include <jansson.h>

/**
 * @request is {document, room, settings, count, seed}, where the settings are those of
 * pf_room_override_fields, as text. With {grid: {x, y, bins}} the answer holds elites. Returns
 * [{tiles, origin, fitness, bin}].
 */
json_t *pf_design_suggest(const json_t *request, const gint *cancelled, GError **error);

/** {settings: [{path, help, min, max}], dimensions: [name]}, for the page's controls. */
json_t *pf_design_controls(void);
