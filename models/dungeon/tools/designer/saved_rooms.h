/* Rooms kept for later, in templates.dungeon and pins.dungeon in the working folder. */
#pragma once

#include "common/base/error.h"

#include <jansson.h>

/**
 * @request is {list: templates | pins}, with {add: ROOM, name} or {remove: NAME} to change it.
 * Returns the rooms that are then in that list.
 */
json_t *pf_design_saved_rooms(const json_t *request, GError **error);
