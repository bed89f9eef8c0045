/* Members of the JSON that the page sends. One that is absent, or of another kind, is empty. */
#pragma once

#include "models/dungeon/sim/room.h"

#include <jansson.h>

static inline const char *pf_asked_text(const json_t *request, const char *key)
{
    return json_string_value(json_object_get(request, key)) ?: "";
}

static inline bool pf_asked_flag(const json_t *request, const char *key)
{
    return json_is_true(json_object_get(request, key));
}

static inline int pf_asked_number(const json_t *request, const char *key, int low, int high)
{
    const json_int_t value = json_integer_value(json_object_get(request, key));
    return (int)CLAMP(value, low, high);
}

/** Reads [x, y]. */
static inline PfRoomSpot pf_asked_spot(const json_t *request, const char *key)
{
    const json_t *pair = json_object_get(request, key);
    const json_int_t x = json_integer_value(json_array_get(pair, 0));
    const json_int_t y = json_integer_value(json_array_get(pair, 1));
    return (PfRoomSpot){(int)CLAMP(x, INT16_MIN, INT16_MAX), (int)CLAMP(y, INT16_MIN, INT16_MAX)};
}
